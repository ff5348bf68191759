use std::ops::Range;
use std::sync::OnceLock;

use candle_core::{Device, Result, Tensor};

use super::TokenId;

/// Sequences laid end to end, with no padding.
#[derive(Debug, Clone, Default)]
pub struct Batch {
    pub(super) ids: Vec<TokenId>,
    pub(super) spans: Vec<Range<usize>>,
    spans_of_tokens: OnceLock<Tensor>,
}

impl Batch {
    pub fn push(&mut self, sequence: impl IntoIterator<Item = TokenId>) {
        let start = self.ids.len();
        self.ids.extend(sequence);
        self.spans.push(start..self.ids.len());
        self.spans_of_tokens.take();
    }

    pub fn tokens(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn starts(&self) -> impl Iterator<Item = u32> {
        self.spans.iter().map(|span| span.start as u32)
    }

    /// The start and length of each token's sequence. Every layer needs them, so they go to the device once.
    pub(super) fn spans_of_tokens(&self, device: &Device) -> Result<Tensor> {
        if let Some(made) = self.spans_of_tokens.get() {
            return Ok(made.clone());
        }
        let pairs =
            self.spans.iter().flat_map(|span| span.clone().flat_map(|_| [span.start as u32, span.len() as u32]));
        let made = Tensor::from_iter(pairs, device)?;
        Ok(self.spans_of_tokens.get_or_init(|| made).clone())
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
