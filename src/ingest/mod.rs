//! Extract, score, store: the one way in for filings.

mod known_scores;
mod sources;

pub use known_scores::KnownScores;
pub use sources::read_filing_bytes;
