//! Counting: which filings count, which disclosures pass the filters, and their sums.

pub mod csv;
mod filter;
mod tally;

pub use filter::Filter;
pub use tally::{Means, Summary, Tally, classifier_outputs};
