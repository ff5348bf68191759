//! What each output of the tagger means. Every token has all of them.

use std::ops::Range;

use super::marks::Term;
use crate::domain::{FigureBasis, Metric, Standing, Topic};

/// In the first pass: whether the token is a pledge's anchor.
pub const ANCHOR: usize = 0;
/// In a pass with a marker: for each term, whether the token is part of it.
pub const TERMS: Range<usize> = 1..1 + Term::ALL.len();
/// These two are read at the marker.
pub const TOPIC: Range<usize> = TERMS.end..TERMS.end + Topic::ALL.len();
pub const STANDING: Range<usize> = TOPIC.end..TOPIC.end + Standing::ALL.len();
/// In the first pass, at a number's first token: what it measures, and on which basis. The first of each is none.
pub const METRIC: Range<usize> = STANDING.end..STANDING.end + 1 + Metric::ALL.len();
pub const BASIS: Range<usize> = METRIC.end..METRIC.end + 1 + FigureBasis::ALL.len();
/// In a pass with a marker before a figure: whether the token is part of its year.
pub const YEAR: usize = BASIS.end;
pub const COUNT: usize = YEAR + 1;

/// The least probability of an anchor. On validation sentences, only about half of those from 0.5 up to it are right.
pub const THRESHOLD: f32 = 0.9;
/// The least probability of a figure's metric in a sentence. Likewise, only about half of those from 0.8 up to it are right.
pub const FIGURE_THRESHOLD: f32 = 0.95;
/// In a table, whose headings leave less doubt.
pub const CELL_THRESHOLD: f32 = 0.8;
