//! BERT's operations from Candle's own differentiable ones, for any device.

use std::ops::Range;

use candle_core::{D, Result, Tensor};

use super::Ops;

pub(super) struct Composed;

impl Ops for Composed {
    fn linear(&self, input: &Tensor, weight: &Tensor, bias: &Tensor) -> Result<Tensor> {
        input.matmul(&weight.t()?)?.broadcast_add(bias)
    }

    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> Result<Tensor> {
        candle_nn::ops::layer_norm_slow(input, weight, bias, epsilon)
    }

    fn gelu(&self, input: &Tensor) -> Result<Tensor> {
        input.gelu_erf()
    }

    fn attention(&self, qkv: [&Tensor; 3], heads: usize, spans: &[Range<usize>]) -> Result<Tensor> {
        let attend = |span: &Range<usize>| {
            let by_head = |x: &Tensor| {
                x.narrow(0, span.start, span.len())?.reshape((span.len(), heads, ()))?.transpose(0, 1)?.contiguous()
            };
            let (query, key, value) = (by_head(qkv[0])?, by_head(qkv[1])?, by_head(qkv[2])?);
            let scores = (query.matmul(&key.t()?)? / (query.dim(2)? as f64).sqrt())?;
            candle_nn::ops::softmax(&scores, D::Minus1)?.matmul(&value)?.transpose(0, 1)?.flatten_from(1)
        };
        Tensor::cat(&spans.iter().map(attend).collect::<Result<Vec<_>>>()?, 0)
    }
}
