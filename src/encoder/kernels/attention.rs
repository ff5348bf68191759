//! Self-attention over packed sequences.
//!
//! Sentences are too short for a general matrix product to repay its packing. Here each lane of a vector is one
//! query, so keys and values are read where they lie and the softmax needs no sum across lanes.

use std::array::from_fn;
use std::ops::Range;

use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, Simd, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

/// Independent sums in flight: enough to hide the latency of a fused multiply-add.
const TILE: usize = 8;
pub const MIN_HEAD_SIZE: usize = TILE;

pub struct Attention<'a> {
    /// A row a token, `stride` apart, with the heads side by side.
    pub queries: &'a [f32],
    pub keys: &'a [f32],
    pub values: &'a [f32],
    pub stride: usize,
    pub heads: usize,
    pub head_size: usize,
    pub spans: &'a [Range<usize>],
    /// A row a token, with no gaps.
    pub context: &'a mut [f32],
}

impl SimdOp for Attention<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self { queries, keys, values, stride, heads, head_size, spans, context } = self;
        let ops = isa.f32();
        let lanes = ops.len();
        let scale = ops.splat((head_size as f32).sqrt().recip());
        let longest = spans.iter().map(Range::len).max().unwrap_or(0);
        let mut weights = vec![ops.zero(); longest.next_multiple_of(TILE)];
        // One block of queries, and then of results, transposed.
        let mut block = vec![0.0; head_size * lanes];

        for span in spans {
            for column in (0..heads).map(|head| head * head_size) {
                for first in span.clone().step_by(lanes) {
                    let tokens = first..span.end.min(first + lanes);
                    for (lane, token) in tokens.clone().enumerate() {
                        let query = &queries[token * stride + column..][..head_size];
                        block.chunks_exact_mut(lanes).zip(query).for_each(|(row, &value)| row[lane] = value);
                    }

                    for (tile, key) in weights.chunks_exact_mut(TILE).zip(span.clone().step_by(TILE)) {
                        let rows: [&[f32]; TILE] =
                            from_fn(|i| &keys[(key + i).min(span.end - 1) * stride + column..][..head_size]);
                        let mut sums = [ops.zero(); TILE];
                        for (at, query) in (0..head_size).zip(block.chunks_exact(lanes)) {
                            let query = ops.load(query);
                            for i in 0..TILE {
                                sums[i] = ops.mul_add(ops.splat(rows[i][at]), query, sums[i]);
                            }
                        }
                        tile.copy_from_slice(&sums);
                    }

                    let weights = &mut weights[..span.len()];
                    let (mut largest, mut total) = (weights[0], ops.zero());
                    for &weight in &*weights {
                        largest = ops.max(largest, weight);
                    }
                    for weight in &mut *weights {
                        // The floor keeps the products below out of the subnormal range, where they are slow.
                        *weight = Exp::apply(isa, ops.max(ops.mul(ops.sub(*weight, largest), scale), ops.splat(-40.0)));
                        total = ops.add(total, *weight);
                    }
                    let share = ops.div(ops.one(), total);

                    for at in (0..head_size).step_by(TILE).map(|at| at.min(head_size - TILE)) {
                        let mut sums = [ops.zero(); TILE];
                        for (&weight, token) in weights.iter().zip(span.clone()) {
                            let value = &values[token * stride + column + at..][..TILE];
                            for i in 0..TILE {
                                sums[i] = ops.mul_add(ops.splat(value[i]), weight, sums[i]);
                            }
                        }
                        for (row, sum) in block[at * lanes..].chunks_exact_mut(lanes).zip(sums) {
                            row.copy_from_slice(ops.mul(sum, share).to_array().as_ref());
                        }
                    }

                    for (lane, token) in tokens.enumerate() {
                        let result = &mut context[token * heads * head_size + column..][..head_size];
                        result.iter_mut().zip(block.chunks_exact(lanes)).for_each(|(value, row)| *value = row[lane]);
                    }
                }
            }
        }
    }
}
