//! From logits to probabilities.

use rten_simd::SimdOp;
use rten_vecmath::Softmax;

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn softmax(logits: &[f32]) -> Vec<f32> {
    let mut probabilities = logits.to_vec();
    Softmax::new_mut(&mut probabilities).dispatch();
    probabilities
}

/// The place of the largest value; the first of equals.
pub fn argmax(values: &[f32]) -> usize {
    (1..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}
