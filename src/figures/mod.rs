//! What companies report: from a document's measurements to its figures, from documents to a series, and from a series
//! and a target to progress.

mod comparable;
mod document;
mod indicator;
mod progress;
mod series;
#[cfg(test)]
mod tests;

pub use document::{Covered, Dating, Figure, settle};
pub use indicator::{Indicator, Indicators};
pub use progress::{Compared, Missing, compare};
pub use series::{Point, Reported, series};

/// So that no noise of the arithmetic shows.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}
