//! The HTTP service: one file a resource.

mod classify;
mod sentence;

pub use classify::Classification;
pub use sentence::ScoredSentence;
