//! A linear layer on 8-bit weights, with a scale for each output, and 8-bit inputs, with a range for each token.

use anyhow::Result;
use rten_simd::SimdOp;
use rten_vecmath::MinMax;

use super::calibration::Channels;
use super::product::{Packed, largest_weight};
use super::scales::{Scales, TokenRange};
use crate::encoder::kernels::{matmul, matrix, vectorized, with_values};
use crate::encoder::plain;

pub struct Linear {
    input_offsets: Vec<f32>,
    input_factors: Vec<f32>,
    weights: Packed,
    scales: Scales,
}

/// Rows of inputs, ready for the layer that quantised them.
#[derive(Default)]
pub struct Quantized {
    bytes: Vec<u8>,
    ranges: Vec<TokenRange>,
    row: Vec<f32>,
}

impl Quantized {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ranges.clear();
    }
}

impl Linear {
    /// One layer with the outputs of all `parts`, side by side.
    pub fn new(parts: &[&plain::Linear], input: &Channels) -> Result<Self> {
        let limit = largest_weight();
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
        let totals = sums.zip(&weight_steps).map(|(sum, step)| sum as f32 * step).collect();
        Ok(Self {
            input_offsets: input.offsets.clone(),
            input_factors: input.scales.iter().map(|scale| scale.recip()).collect(),
            weights: Packed::new(&weights, width),
            scales: Scales { steps: weight_steps, totals, bias },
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

    /// The output rows, in the start of `room`.
    pub fn apply<'a>(&self, input: &Quantized, room: &'a mut [f32]) -> std::slice::ChunksExactMut<'a, f32> {
        let output = &mut room[..input.ranges.len() * self.outputs()];
        self.weights.multiply(&input.bytes, &input.ranges, &self.scales, output);
        output.chunks_exact_mut(self.outputs())
    }

    pub fn outputs(&self) -> usize {
        self.scales.bias.len()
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
