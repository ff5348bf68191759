//! Finds each input channel's offset and spread, which quantising would otherwise spend its 8 bits on.
//!
//! A few of BERT's channels are always many times larger than the rest. Which ones is a matter of the weights and
//! hardly of the text, so a short fixed text finds them, the same for every run.

use anyhow::Result;
use candle_core::Tensor;

use crate::encoder::kernels::with_values;
use crate::encoder::{Batch, Tokenizer, plain};

const TEXTS: [&str; 4] = [
    "We plan to cut the greenhouse gas emissions of our plants by 40% by 2030, and to recycle more water.",
    "The Company's revenue rose $12.5 million, or 8%, because of higher prices (see Note 4).",
    "Changes in laws or regulations could harm our business, results of operations and financial condition.",
    "Our employees receive training on safety, health, diversity and inclusion in the communities they serve.",
];

/// The share of an outlier channel's excess, on a log scale, that moves from the activations into the weights.
const MIGRATION: f32 = 0.5;

/// An input `x` is quantised as `(x - offset) / scale`, channel by channel.
pub struct Channels {
    pub offsets: Vec<f32>,
    pub scales: Vec<f32>,
}

/// Four for each layer, in the order of [`plain::Hooks::observe`].
pub fn measure(bert: &plain::Bert, tokenizer: &Tokenizer, window: usize) -> Result<Vec<Channels>> {
    let mut batch = Batch::default();
    for text in TEXTS {
        batch.push(tokenizer.framed(&tokenizer.tokenize(text)?, window));
    }
    let mut inputs = Inputs(Vec::new());
    bert.forward(&batch, &mut inputs)?;
    inputs
        .0
        .iter()
        .map(|input| Ok(with_values(input, |values| Channels::of(values, values.len() / batch.tokens()))?))
        .collect()
}

struct Inputs(Vec<Tensor>);

impl plain::Hooks for Inputs {
    fn observe(&mut self, input: &Tensor) {
        self.0.push(input.clone());
    }
}

impl Channels {
    fn of(values: &[f32], width: usize) -> Self {
        let rows = (values.len() / width) as f32;
        let (mut offsets, mut spreads) = (vec![0.0; width], vec![0.0f32; width]);
        for row in values.chunks_exact(width) {
            offsets.iter_mut().zip(row).for_each(|(mean, value)| *mean += value / rows);
        }
        for row in values.chunks_exact(width) {
            for ((spread, value), mean) in spreads.iter_mut().zip(row).zip(&offsets) {
                *spread = spread.max((value - mean).abs());
            }
        }
        let usual = spreads.clone().select_nth_unstable_by(width * 9 / 10, f32::total_cmp).1.max(f32::MIN_POSITIVE);
        Self { offsets, scales: spreads.iter().map(|spread| (spread / usual).max(1.0).powf(MIGRATION)).collect() }
    }
}
