//! Search by meaning: every disclosure in scope is compared with the query, and those that have its words are lifted.

mod matches;
mod rank;
mod scan;
mod vectors;
mod words;

pub use matches::{CompanyMatches, Match, Ranking};
pub use rank::Asked;
pub use vectors::Vectors;
pub use words::Words;
