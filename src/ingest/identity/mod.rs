//! Which stored filing a file is a copy of, and what it adds. No SQL: `ingest::save` brings the candidates.

mod copy;
pub mod corrected;
pub mod facts;
mod merge;
mod overlap;
mod refusal;
mod relation;

pub use copy::{FilingCopy, Intent, Supplied};
pub use merge::Merge;
pub use overlap::Fingerprint;
pub use refusal::{Refusal, describe};
pub use relation::Candidate;
