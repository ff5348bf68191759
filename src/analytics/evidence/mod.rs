//! The sentences behind a count, and those that a search finds.

mod find;
mod quote;

pub use find::{EvidenceKey, Found, Wanted};
pub use quote::Evidence;
