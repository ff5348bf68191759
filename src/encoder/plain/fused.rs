//! BERT's operations as CPU custom ops with gradients. Candle's own element-wise and broadcast ops are scalar on a
//! CPU, and would take most of the time of training.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};
use std::ops::Range;

use candle_core::{CpuStorage, CustomOp1, CustomOp3, Layout, Result, Shape, Tensor, bail};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{Erf, Exp, Gelu, Softmax};

use super::Ops;
use crate::encoder::Batch;
use crate::encoder::kernels::{self, matmul, matrix, strided, values, vectorized, with_values};

pub(super) struct Fused {
    /// Of the linear layers.
    product: Product,
}

type Product = fn(Matrix<f32>, Matrix<f32>, Option<&[f32]>) -> Vec<f32>;

pub(super) static EXACT: Fused = Fused { product: matmul };
pub(super) static ROUNDED: Fused = Fused { product: kernels::rounded_matmul };

impl Ops for Fused {
    fn linear(&self, input: &Tensor, weight: &Tensor, bias: &Tensor) -> Result<Tensor> {
        let (outputs, inputs) = weight.dims2()?;
        if input.dim(1)? != inputs {
            bail!("a layer of {inputs} inputs was given {}", input.dim(1)?);
        }
        input.contiguous()?.apply_op3(weight, bias, Op(Linear { inputs, outputs, product: self.product }))
    }

    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> Result<Tensor> {
        input.apply_op3(weight, bias, Op(LayerNorm { epsilon }))
    }

    fn gelu(&self, input: &Tensor) -> Result<Tensor> {
        input.apply_op1(GeluOp)
    }

    fn attention(&self, [query, key, value]: [&Tensor; 3], heads: usize, batch: &Batch) -> Result<Tensor> {
        let (head_size, spans) = (query.dim(1)? / heads, batch.spans.clone());
        query.apply_op3(key, value, Op(Attention { heads, head_size, spans }))
    }

    fn dropout(&self, input: &Tensor, rate: f32, seed: u64) -> Result<Tensor> {
        let mut draws = vec![0u16; input.elem_count()];
        ChaCha8Rng::seed_from_u64(seed).fill(&mut draws[..]);
        let cut = (rate * f32::from(u16::MAX)) as u16;
        let mask = draws.iter().map(|&draw| f32::from(draw >= cut) * (1.0 - rate).recip()).collect();
        input * Tensor::from_vec(mask, input.shape(), input.device())?
    }

    fn sequence_sums(&self, input: &Tensor, batch: &Batch) -> Result<Tensor> {
        let zeros = Tensor::zeros((batch.spans.len(), input.dim(1)?), input.dtype(), input.device())?;
        zeros.index_add(&Tensor::from_iter(batch.owners(), input.device())?, input, 0)
    }
}

/// An operation on three tensors, whose result has a row for each row of the first.
trait Kernel {
    const NAME: &'static str;

    fn forward(&self, inputs: [&[f32]; 3]) -> Vec<f32>;

    /// The gradient of each input, given that of the result.
    fn backward(&self, inputs: [&[f32]; 3], gradient: &[f32]) -> [Vec<f32>; 3];
}

struct Op<K>(K);

impl<K: Kernel> CustomOp3 for Op<K> {
    fn name(&self) -> &'static str {
        K::NAME
    }

    fn cpu_fwd(
        &self,
        a: &CpuStorage,
        a_layout: &Layout,
        b: &CpuStorage,
        b_layout: &Layout,
        c: &CpuStorage,
        c_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let result = self.0.forward([values(a, a_layout)?, values(b, b_layout)?, values(c, c_layout)?]);
        let rows = a_layout.dim(0)?;
        let shape = (rows, result.len() / rows).into();
        Ok((CpuStorage::F32(result), shape))
    }

    fn bwd(
        &self,
        a: &Tensor,
        b: &Tensor,
        c: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let [of_a, of_b, of_c] = with_values(a, |a| {
            with_values(b, |b| with_values(c, |c| with_values(gradient, |g| self.0.backward([a, b, c], g))))
        })????;
        let like = |values, input: &Tensor| Tensor::from_vec(values, input.shape(), input.device()).map(Some);
        Ok((like(of_a, a)?, like(of_b, b)?, like(of_c, c)?))
    }
}

struct Linear {
    inputs: usize,
    outputs: usize,
    product: Product,
}

impl Kernel for Linear {
    const NAME: &'static str = "linear";

    fn forward(&self, [input, weight, bias]: [&[f32]; 3]) -> Vec<f32> {
        (self.product)(matrix(input, self.inputs), matrix(weight, self.inputs).transposed(), Some(bias))
    }

    fn backward(&self, [input, weight, _]: [&[f32]; 3], gradient: &[f32]) -> [Vec<f32>; 3] {
        let by_output = matrix(gradient, self.outputs);
        [
            (self.product)(by_output, matrix(weight, self.inputs), None),
            (self.product)(by_output.transposed(), matrix(input, self.inputs), None),
            column_sums(gradient, self.outputs),
        ]
    }
}

fn column_sums(values: &[f32], width: usize) -> Vec<f32> {
    let mut sums = vec![0.0; width];
    for row in values.chunks_exact(width) {
        sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
    }
    sums
}

struct LayerNorm {
    epsilon: f32,
}

impl Kernel for LayerNorm {
    const NAME: &'static str = "layer-norm";

    fn forward(&self, [input, weight, bias]: [&[f32]; 3]) -> Vec<f32> {
        let mut output = input.to_vec();
        output.chunks_exact_mut(weight.len()).for_each(|row| kernels::layer_norm(row, weight, bias, self.epsilon));
        output
    }

    fn backward(&self, [input, weight, _]: [&[f32]; 3], gradient: &[f32]) -> [Vec<f32>; 3] {
        let width = weight.len();
        let (mut of_input, mut of_weight) = (Vec::with_capacity(input.len()), vec![0.0; width]);
        for (row, gradient) in input.chunks_exact(width).zip(gradient.chunks_exact(width)) {
            let (mean, scale) = kernels::moments(row, self.epsilon);
            let normal = || row.iter().map(|value| (value - mean) * scale);
            let scaled = || gradient.iter().zip(weight).map(|(gradient, weight)| gradient * weight);
            let (shift, slope) = scaled().zip(normal()).fold((0.0, 0.0), |(a, b), (g, x)| (a + g, b + g * x));
            of_input.extend(scaled().zip(normal()).map(|(g, x)| scale * (g - (shift + slope * x) / width as f32)));
            of_weight.iter_mut().zip(gradient.iter().zip(normal())).for_each(|(sum, (g, x))| *sum += g * x);
        }
        [of_input, of_weight, column_sums(gradient, width)]
    }
}

struct Attention {
    heads: usize,
    head_size: usize,
    spans: Vec<Range<usize>>,
}

impl Kernel for Attention {
    const NAME: &'static str = "attention";

    fn forward(&self, [queries, keys, values]: [&[f32]; 3]) -> Vec<f32> {
        let Self { heads, head_size, ref spans } = *self;
        let mut context = vec![0.0; queries.len()];
        let stride = heads * head_size;
        kernels::Attention { queries, keys, values, stride, heads, head_size, spans, context: &mut context }.dispatch();
        context
    }

    fn backward(&self, inputs: [&[f32]; 3], gradient: &[f32]) -> [Vec<f32>; 3] {
        let (size, stride) = (self.head_size, self.heads * self.head_size);
        let scale = (size as f32).sqrt().recip();
        let mut gradients = inputs.map(|input| vec![0.0; input.len()]);
        for (span, head) in self.spans.iter().flat_map(|span| (0..self.heads).map(move |head| (span, head))) {
            let (tokens, start) = (span.len(), span.start * stride + head * size);
            let [query, key, value, of_context] =
                [inputs[0], inputs[1], inputs[2], gradient].map(|all| strided(&all[start..], [tokens, size], stride));

            // The weights are cheaper to compute again than to keep.
            let mut weights = matmul(query, key.transposed(), None);
            let mut of_scores = matmul(of_context, value.transposed(), None);
            for (weights, of_scores) in weights.chunks_exact_mut(tokens).zip(of_scores.chunks_exact_mut(tokens)) {
                weights.iter_mut().for_each(|score| *score *= scale);
                Softmax::new_mut(weights).dispatch();
                let expected: f32 = weights.iter().zip(&*of_scores).map(|(weight, g)| weight * g).sum();
                of_scores.iter_mut().zip(weights).for_each(|(g, weight)| *g = (*g - expected) * *weight * scale);
            }

            let (weights, of_scores) = (matrix(&weights, tokens), matrix(&of_scores, tokens));
            let factors = [(of_scores, key), (of_scores.transposed(), query), (weights.transposed(), of_context)];
            for (all, (left, right)) in gradients.iter_mut().zip(factors) {
                for (row, part) in all[start..].chunks_mut(stride).zip(matmul(left, right, None).chunks_exact(size)) {
                    row[..size].copy_from_slice(part);
                }
            }
        }
        gradients
    }
}

struct GeluOp;

impl CustomOp1 for GeluOp {
    fn name(&self) -> &'static str {
        "gelu"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let mut output = values(storage, layout)?.to_vec();
        Gelu {}.map_mut(&mut output);
        Ok((CpuStorage::F32(output), layout.shape().clone()))
    }

    fn bwd(&self, input: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let mut slopes = with_values(input, <[f32]>::to_vec)?;
        GeluSlope.map_mut(&mut slopes);
        with_values(gradient, |gradient| {
            vectorized(
                #[inline(always)]
                || slopes.iter_mut().zip(gradient).for_each(|(slope, gradient)| *slope *= gradient),
            );
        })?;
        Tensor::from_vec(slopes, input.shape(), input.device()).map(Some)
    }
}

/// Φ(x) + x φ(x), for the normal distribution.
struct GeluSlope;

impl SimdUnaryOp<f32> for GeluSlope {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let ops = isa.f32();
        let half = ops.splat(0.5);
        let cumulative = ops.mul_add(Erf::apply(isa, ops.mul(x, ops.splat(FRAC_1_SQRT_2))), half, half);
        // The floor keeps gradients out of the subnormal range, where arithmetic is slow.
        let bell = Exp::apply(isa, ops.max(ops.mul(ops.mul(x, x), ops.splat(-0.5)), ops.splat(-30.0)));
        ops.mul_add(ops.mul(x, ops.splat(FRAC_2_SQRT_PI * FRAC_1_SQRT_2 / 2.0)), bell, cumulative)
    }
}
