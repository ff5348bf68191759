//! The parts that losses are made of.

use std::ops::Range;

use candle_core::{Result, Tensor};

pub fn columns(tensor: &Tensor, range: Range<usize>) -> Result<Tensor> {
    tensor.narrow(1, range.start, range.len())
}

/// The summed cross-entropy of a choice among those columns. A row whose targets there are all zero adds nothing.
pub fn one_of(logits: &Tensor, targets: &Tensor, range: Range<usize>) -> Result<Tensor> {
    (candle_nn::ops::log_softmax(&columns(logits, range.clone())?, 1)? * columns(targets, range)?)?.sum_all()?.neg()
}

/// log(1 + exp(x)), in the form that cannot overflow. Less x times the target, it is the loss of a yes or no.
pub fn softplus(logits: &Tensor) -> Result<Tensor> {
    logits.relu()? + (logits.abs()?.neg()?.exp()? + 1.0)?.log()?
}
