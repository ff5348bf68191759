//! A linear layer on 8-bit weights, with a scale for each output, and 8-bit inputs, with a range for each token.

use std::mem::MaybeUninit;

use anyhow::Result;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_vecmath::MinMax;

use super::calibration::Channels;
use crate::encoder::kernels::{matmul, matrix, vectorized, with_values};
use crate::encoder::plain;

thread_local!(static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new());

pub struct Linear {
    input_offsets: Vec<f32>,
    input_factors: Vec<f32>,
    weights: PackedBMatrix<i8>,
    weight_steps: Vec<f32>,
    /// Each output's sum of weights, by which a token's `low` reaches it.
    weight_sums: Vec<f32>,
    bias: Vec<f32>,
}

/// Rows of inputs, ready for the layer that quantised them.
#[derive(Default)]
pub struct Quantized {
    bytes: Vec<u8>,
    ranges: Vec<TokenRange>,
    row: Vec<f32>,
}

/// A byte `b` of a token's row stands for `low + b * step`.
#[derive(Clone, Copy)]
struct TokenRange {
    low: f32,
    step: f32,
}

impl Quantized {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ranges.clear();
    }
}

#[derive(Default)]
pub struct Workspace {
    sums: Vec<MaybeUninit<i32>>,
    row: Vec<f32>,
}

impl Linear {
    /// One layer with the outputs of all `parts`, side by side.
    pub fn new(parts: &[&plain::Linear], input: &Channels) -> Result<Self> {
        // Without VNNI, x86 adds two products in 16 bits, which only 7-bit weights cannot overflow.
        let limit = if GEMM.with(GemmExecutor::may_saturate) { 63.0 } else { 127.0 };
        let width = input.scales.len();
        let (mut weights, mut weight_steps, mut bias) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts {
            let part_bias = part.bias.to_vec1()?;
            with_values(&part.weight, |weight| {
                bias.extend(matmul(
                    matrix(&input.offsets, width),
                    matrix(weight, width).transposed(),
                    Some(&part_bias),
                ));
                let rows = weight.chunks_exact(width);
                weight_steps.extend(rows.map(|row| quantize_weights(row, &input.scales, limit, &mut weights)));
            })?;
        }
        let sums = weights.chunks_exact(width).map(|row| row.iter().map(|&weight| i32::from(weight)).sum::<i32>());
        Ok(Self {
            input_offsets: input.offsets.clone(),
            input_factors: input.scales.iter().map(|scale| scale.recip()).collect(),
            weights: GEMM.with(|gemm| gemm.prepack_b(matrix(&weights, width).transposed())),
            weight_sums: sums.zip(&weight_steps).map(|(sum, step)| sum as f32 * step).collect(),
            weight_steps,
            bias,
        })
    }

    /// Replaces what `into` holds.
    pub fn quantize_rows(&self, rows: &[f32], into: &mut Quantized) {
        into.clear();
        rows.chunks_exact(self.input_offsets.len()).for_each(|row| self.quantize_row(row, into));
    }

    /// Adds to what `into` holds.
    pub fn quantize_row(&self, row: &[f32], into: &mut Quantized) {
        let Quantized { bytes, ranges, row: evened } = into;
        evened.resize(row.len(), 0.0);
        let start = bytes.len();
        bytes.resize(start + row.len(), 0);
        let channels = self.input_offsets.iter().zip(&self.input_factors);
        vectorized(
            #[inline(always)]
            || {
                for ((evened, value), (offset, factor)) in evened.iter_mut().zip(row).zip(channels) {
                    *evened = (value - offset) * factor;
                }
                let (low, high) = MinMax::new(evened).dispatch();
                let step = ((high - low) / 255.0).max(f32::MIN_POSITIVE);
                let factor = step.recip();
                for (byte, value) in bytes[start..].iter_mut().zip(evened) {
                    *byte = nearest_byte((*value - low) * factor);
                }
                ranges.push(TokenRange { low, step });
            },
        );
    }

    /// Hands `finish` each output row, with its number.
    pub fn apply(&self, input: &Quantized, workspace: &mut Workspace, mut finish: impl FnMut(usize, &mut [f32])) {
        let outputs = self.bias.len();
        let size = input.ranges.len() * outputs;
        workspace.sums.resize(size.max(workspace.sums.len()), MaybeUninit::uninit());
        workspace.row.resize(outputs, 0.0);
        let rows = GemmInputA::Unpacked(matrix(&input.bytes, self.input_offsets.len()));
        let (sums, weights) = (&mut workspace.sums[..size], GemmInputB::Packed(&self.weights));
        let sums = GEMM.with(|gemm| gemm.gemm_uninit(sums, rows, weights, GemmUninitOptions::default()));
        let sums = sums.expect("the shapes agree").chunks_exact(outputs);
        for (at, (sums, &TokenRange { low, step })) in sums.zip(&input.ranges).enumerate() {
            let row = &mut workspace.row[..outputs];
            let [steps, totals, bias] = [&self.weight_steps, &self.weight_sums, &self.bias].map(|all| &all[..outputs]);
            vectorized(
                #[inline(always)]
                || {
                    let columns = steps.iter().zip(totals).zip(bias);
                    for ((value, &sum), ((weight_step, total), bias)) in row.iter_mut().zip(sums).zip(columns) {
                        *value = sum as f32 * (step * weight_step) + (low * total + bias);
                    }
                },
            );
            finish(at, row);
        }
    }
}

/// Appends one output's weights to `into`, and gives their step.
fn quantize_weights(row: &[f32], input_scales: &[f32], limit: f32, into: &mut Vec<i8>) -> f32 {
    let scaled: Vec<f32> = row.iter().zip(input_scales).map(|(weight, scale)| weight * scale).collect();
    let (low, high) = MinMax::new(&scaled).dispatch();
    let step = (high.max(-low) / limit).max(f32::MIN_POSITIVE);
    into.extend(scaled.iter().map(|weight| nearest_byte(weight / step) as i8));
    step
}

/// The low byte of the nearest whole number. Adding 1.5 × 2²³ leaves that number in a float's last bits, and unlike
/// a cast, which must saturate, that compiles to vector instructions.
#[inline(always)]
fn nearest_byte(value: f32) -> u8 {
    (value + 12_582_912.0).to_bits() as u8
}
