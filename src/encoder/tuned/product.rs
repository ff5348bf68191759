//! The product of 8-bit inputs and weights, by the fastest kernel that this CPU has.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};

use super::scales::{Scales, TokenRange};
use crate::encoder::kernels::{matrix, vectorized};

thread_local!(static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new());

pub enum Packed {
    #[cfg(target_arch = "x86_64")]
    Vnni(super::vnni::Panels),
    Portable(PackedBMatrix<i8>),
}

/// Without VNNI, x86 adds two products in 16 bits, which only 7-bit weights cannot overflow.
pub fn largest_weight() -> f32 {
    if GEMM.with(GemmExecutor::may_saturate) { 63.0 } else { 127.0 }
}

impl Packed {
    /// `weights` has a row an output.
    pub fn new(weights: &[i8], inputs: usize) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(panels) = super::vnni::Panels::new(weights, inputs) {
            return Self::Vnni(panels);
        }
        Self::portable(weights, inputs)
    }

    fn portable(weights: &[i8], inputs: usize) -> Self {
        Self::Portable(GEMM.with(|gemm| gemm.prepack_b(matrix(weights, inputs).transposed())))
    }

    /// Fills `output` with a row for each row of `bytes`.
    pub fn multiply(&self, bytes: &[u8], ranges: &[TokenRange], scales: &Scales, output: &mut [f32]) {
        let weights = match self {
            #[cfg(target_arch = "x86_64")]
            Self::Vnni(panels) => return panels.multiply(bytes, ranges, scales, output),
            Self::Portable(weights) => GemmInputB::Packed(weights),
        };
        let rows = GemmInputA::Unpacked(matrix(bytes, bytes.len() / ranges.len()));
        let sums = bytemuck::cast_slice_mut::<f32, i32>(output);
        GEMM.with(|gemm| gemm.gemm(sums, rows, weights, GemmOptions::default())).expect("the shapes agree");
        for (row, &TokenRange { low, step }) in output.chunks_exact_mut(scales.bias.len()).zip(ranges) {
            let columns = scales.steps.iter().zip(&scales.totals).zip(&scales.bias);
            vectorized(
                #[inline(always)]
                || {
                    for (value, ((weight_step, total), bias)) in row.iter_mut().zip(columns) {
                        *value =
                            (value.to_bits() as i32 as f32).mul_add(step * weight_step, low.mul_add(*total, *bias));
                    }
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn each_kernel_gives_the_product_for_any_shape() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let limit = largest_weight() as i8;
        for (rows, inputs, outputs) in (1..15).flat_map(|rows| [(rows, 4, 64), (rows, 384, 192), (rows, 26, 19)]) {
            let weights: Vec<i8> = (0..outputs * inputs).map(|_| rng.random_range(-limit..=limit)).collect();
            let bytes: Vec<u8> = (0..rows * inputs).map(|_| rng.random()).collect();
            let mut reals = |count| (0..count).map(|_| rng.random_range(-1f32..1.0)).collect::<Vec<_>>();
            let scales = Scales { steps: reals(outputs), totals: reals(outputs), bias: reals(outputs) };
            let ranges: Vec<_> =
                reals(2 * rows).chunks(2).map(|pair| TokenRange { low: pair[0], step: pair[1] }).collect();
            for packed in [Packed::new(&weights, inputs), Packed::portable(&weights, inputs)] {
                let mut output = vec![f32::NAN; rows * outputs];
                packed.multiply(&bytes, &ranges, &scales, &mut output);
                for (at, value) in output.into_iter().enumerate() {
                    let (row, column) = (at / outputs, at % outputs);
                    let pairs = bytes[row * inputs..][..inputs].iter().zip(&weights[column * inputs..]);
                    let sum: i32 = pairs.map(|(&byte, &weight)| i32::from(byte) * i32::from(weight)).sum();
                    let TokenRange { low, step } = ranges[row];
                    let expected =
                        sum as f32 * step * scales.steps[column] + low * scales.totals[column] + scales.bias[column];
                    assert!((value - expected).abs() <= 1e-5 * expected.abs().max(1.0), "{rows} {inputs} {outputs}");
                }
            }
        }
    }
}
