use std::ops::Range;

use super::TokenId;

/// Sequences laid end to end, with no padding.
#[derive(Debug, Clone, Default)]
pub struct Batch {
    pub(super) ids: Vec<TokenId>,
    pub(super) spans: Vec<Range<usize>>,
}

impl Batch {
    pub fn push(&mut self, sequence: impl IntoIterator<Item = TokenId>) {
        let start = self.ids.len();
        self.ids.extend(sequence);
        self.spans.push(start..self.ids.len());
    }

    pub fn tokens(&self) -> usize {
        self.ids.len()
    }

    /// Each token's place in its sequence.
    pub(super) fn positions(&self) -> impl Iterator<Item = u32> {
        self.spans.iter().flat_map(|span| 0..span.len() as u32)
    }

    /// Which sequence each token belongs to.
    pub(super) fn owners(&self) -> impl Iterator<Item = u32> {
        self.spans.iter().zip(0..).flat_map(|(span, owner)| span.clone().map(move |_| owner))
    }
}
