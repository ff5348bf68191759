//! Stretches of a text, or of a row.

use std::ops::Range;

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}
