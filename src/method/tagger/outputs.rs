//! What each output of the tagger means. Every token has all of them.

use std::ops::Range;

use super::marks::Term;
use crate::domain::{FigureBasis, Metric, Standing, Topic};

/// In the first pass, whether the token is a pledge's anchor. At a marker, whether the token after it is.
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

/// The least probability, in the first pass, of an anchor that is worth a second.
pub const CANDIDATE: f32 = 0.02;
/// The least probability of an anchor, by the mean of its logits in both passes. On validation sentences, under half of
/// those from 0.5 up to it are right.
pub const THRESHOLD: f32 = 0.95;
/// The least probability of a standing other than pursued.
pub const STANDING_THRESHOLD: f32 = 0.9;
/// The least probability of a figure's metric in a sentence. Likewise, under half of those from 0.5 up to it are right.
pub const FIGURE_THRESHOLD: f32 = 0.9;
/// In a table, whose headings leave less doubt.
pub const CELL_THRESHOLD: f32 = 0.8;
