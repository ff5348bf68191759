//! What 8-bit inputs and sums stand for.

/// For each output, what turns a sum of bytes times weights into its value.
pub struct Scales {
    pub steps: Vec<f32>,
    /// The sum of its weights, by which a token's `low` reaches it.
    pub totals: Vec<f32>,
    pub bias: Vec<f32>,
}

/// A byte `b` of a token's row stands for `low + b * step`.
#[derive(Clone, Copy)]
pub struct TokenRange {
    pub low: f32,
    pub step: f32,
}
