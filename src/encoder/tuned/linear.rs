//! A linear layer on 8-bit weights, with a scale for each output, and 8-bit inputs, with a scale for each token.

use std::mem::MaybeUninit;

use anyhow::Result;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix, QuantParams};
use rten_simd::SimdOp;
use rten_vecmath::{ExtendInit, MinMax, Quantize};

use super::calibration::Channels;
use crate::encoder::kernels::{matmul, matrix, vectorized, with_values};
use crate::encoder::plain;

thread_local!(static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new());

pub struct Linear {
    input_offsets: Vec<f32>,
    input_factors: Vec<f32>,
    weights: PackedBMatrix<i8>,
    output_scales: Vec<f32>,
    bias: Vec<f32>,
}

/// Rows of inputs, ready for the layer that quantised them.
#[derive(Default)]
pub struct Quantized {
    values: Vec<u8>,
    scales: Vec<f32>,
    zero_points: Vec<u8>,
    row: Vec<f32>,
}

impl Quantized {
    pub fn clear(&mut self) {
        self.values.clear();
        self.scales.clear();
        self.zero_points.clear();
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
        let (mut weights, mut output_scales, mut bias) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts {
            let part_bias = part.bias.to_vec1()?;
            with_values(&part.weight, |weight| {
                let of_offsets = matmul(matrix(weight, width), matrix(&input.offsets, 1), None);
                bias.extend(of_offsets.iter().zip(part_bias).map(|(of_offsets, bias): (_, f32)| of_offsets + bias));
                for row in weight.chunks_exact(width) {
                    output_scales.push(quantize_weights(row, &input.scales, limit, &mut weights));
                }
            })?;
        }
        Ok(Self {
            input_offsets: input.offsets.clone(),
            input_factors: input.scales.iter().map(|scale| scale.recip()).collect(),
            weights: GEMM.with(|gemm| gemm.prepack_b(matrix(&weights, width).transposed())),
            output_scales,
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
        let Quantized { values, scales, zero_points, row: evened } = into;
        evened.resize(row.len(), 0.0);
        vectorized(
            #[inline(always)]
            || {
                let channels = self.input_offsets.iter().zip(&self.input_factors);
                for ((evened, value), (offset, factor)) in evened.iter_mut().zip(row).zip(channels) {
                    *evened = (value - offset) * factor;
                }
            },
        );
        let (low, high) = MinMax::new(evened).dispatch();
        let scale = ((high.max(0.0) - low.min(0.0)) / 255.0).max(f32::MIN_POSITIVE);
        let zero_point = (0.5 - low / scale) as u8;
        values.reserve(row.len());
        values
            .extend_init(|spare| Quantize::new(evened, &mut spare[..row.len()], scale.recip(), zero_point).dispatch());
        scales.push(scale);
        zero_points.push(zero_point);
    }

    /// Hands `finish` each output row, with its number.
    pub fn apply(&self, input: &Quantized, workspace: &mut Workspace, mut finish: impl FnMut(usize, &mut [f32])) {
        let outputs = self.bias.len();
        let size = input.scales.len() * outputs;
        workspace.sums.resize(size.max(workspace.sums.len()), MaybeUninit::uninit());
        workspace.row.resize(outputs, 0.0);
        let rows = GemmInputA::Unpacked(matrix(&input.values, self.input_offsets.len()));
        let options =
            GemmUninitOptions { a_quant: Some(QuantParams { zero_point: &input.zero_points }), ..Default::default() };
        let sums = &mut workspace.sums[..size];
        let sums = GEMM.with(|gemm| gemm.gemm_uninit(sums, rows, GemmInputB::Packed(&self.weights), options));
        for (at, (sums, &scale)) in sums.expect("the shapes agree").chunks_exact(outputs).zip(&input.scales).enumerate()
        {
            let row = &mut workspace.row[..];
            vectorized(
                #[inline(always)]
                || {
                    let columns = self.output_scales.iter().zip(&self.bias);
                    for ((value, &sum), (output_scale, bias)) in row.iter_mut().zip(sums).zip(columns) {
                        *value = sum as f32 * (scale * output_scale) + bias;
                    }
                },
            );
            finish(at, row);
        }
    }
}

/// Appends one output's weights to `into`, and gives their scale.
fn quantize_weights(row: &[f32], input_scales: &[f32], limit: f32, into: &mut Vec<i8>) -> f32 {
    let scaled: Vec<f32> = row.iter().zip(input_scales).map(|(weight, scale)| weight * scale).collect();
    let (low, high) = MinMax::new(&scaled).dispatch();
    let scale = (high.max(-low) / limit).max(f32::MIN_POSITIVE);
    // The library quantises only to unsigned bytes; flipping the top bit takes their offset of 128 away.
    let mut spare = vec![MaybeUninit::uninit(); row.len()];
    into.extend(
        Quantize::new(&scaled, &mut spare, scale.recip(), 128u8).dispatch().iter().map(|&byte| (byte ^ 0x80) as i8),
    );
    scale
}
