//! What the tagger is trained to get right.

use candle_core::Tensor;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::encoder::{Pooling, TokenId};
use crate::method::tagger::outputs::{BASIS, COUNT, METRIC, STANDING, TERMS, TOPIC, YEAR};
use crate::method::tagger::window::WINDOW;
use crate::train::losses::{columns, one_of, softplus};
use crate::train::{Example, Task};

pub const TASK: Task = Task { pooling: Pooling::Tokens, window: WINDOW, outputs: COUNT, loss };

/// The share of tokens that an epoch swaps for others, so that no one word carries a sentence.
const SWAPPED: f64 = 0.05;

/// What one token's outputs should be. One that is not taught may be anything, as a passage is labelled either for
/// pledges or for figures.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Lesson {
    wanted: [f32; COUNT],
    /// Of those that are a yes or no.
    weights: [f32; COUNT],
}

impl Lesson {
    pub const NONE: Self = Self { wanted: [0.0; COUNT], weights: [0.0; COUNT] };

    pub fn answer(&mut self, output: usize, is_yes: bool, weight: f32) {
        (self.wanted[output], self.weights[output]) = (f32::from(is_yes), weight);
    }

    /// For an output that is one of a choice.
    pub fn choose(&mut self, output: usize, weight: f32) {
        self.wanted[output] = weight;
    }
}

pub fn example(tokens: Vec<TokenId>, lessons: &[Lesson]) -> Example {
    let framed = [&[Lesson::NONE], lessons, &[Lesson::NONE]].concat();
    Example { tokens, target: bytemuck::cast_slice(&framed).to_vec() }
}

/// Spares each token that has something to be taught, and the special ones, whose ids come first.
pub fn varied(examples: &[Example], rng: &mut ChaCha8Rng) -> Vec<Example> {
    let is_word = |token: &u32| *token > 999;
    let mut varied = examples.to_vec();
    for Example { tokens, target } in &mut varied {
        for (token, row) in tokens.iter_mut().zip(target.chunks(2 * COUNT).skip(1)) {
            if is_word(token) && row[..COUNT].iter().all(|&wanted| wanted == 0.0) && rng.random_bool(SWAPPED) {
                let other = examples.choose(rng).and_then(|donor| donor.tokens.choose(rng));
                *token = other.copied().filter(is_word).unwrap_or(*token);
            }
        }
    }
    varied
}

fn loss(logits: &Tensor, targets: &Tensor) -> candle_core::Result<Tensor> {
    let yes_or_no = [0..TERMS.end, YEAR..YEAR + 1].map(|outputs| {
        let own = columns(logits, outputs.clone())?;
        let losses = (softplus(&own)? - (own * columns(targets, outputs.clone())?)?)?;
        (losses * columns(targets, COUNT + outputs.start..COUNT + outputs.end)?)?.sum_all()
    });
    let choices = [TOPIC, STANDING, METRIC, BASIS].map(|outputs| one_of(logits, targets, outputs));
    Tensor::stack(&yes_or_no.into_iter().chain(choices).collect::<Result<Vec<_>, _>>()?, 0)?.sum_all()
}
