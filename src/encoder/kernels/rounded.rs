//! A product of factors rounded to bf16, for CPUs with AVX-512 BF16. It takes half the time of an exact one, and
//! training, which is mostly products, does not feel the rounding.
#![expect(unsafe_code)]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use rten_tensor::{Layout, Matrix, MatrixLayout};

const LANES: usize = 16;
/// A tile's 24 sums, 4 vectors of one factor and one of the other fill the 32 registers.
const TILE_ROWS: usize = 6;
const TILE_VECTORS: usize = 4;
const TILE_COLUMNS: usize = TILE_VECTORS * LANES;

/// Two bf16 values that follow each other along the depth of the product.
type Pair = u32;

/// `a` times `b`, plus `bias` on each row. `None` on another CPU, or for a factor with gaps.
pub fn matmul(a: Matrix<f32>, b: Matrix<f32>, bias: Option<&[f32]>) -> Option<Vec<f32>> {
    let is_supported = is_x86_feature_detected!("avx512bf16") && is_x86_feature_detected!("avx512f");
    // SAFETY: the CPU has these features.
    is_supported.then(|| unsafe { multiply(a, b, bias) })?
}

#[target_feature(enable = "avx512f,avx512bf16")]
fn multiply(a: Matrix<f32>, b: Matrix<f32>, bias: Option<&[f32]>) -> Option<Vec<f32>> {
    let (rows, columns, depth) = (a.rows(), b.cols(), a.cols().div_ceil(2));
    let (left, right) = (panels::<TILE_ROWS>(a)?, panels::<TILE_COLUMNS>(b.transposed())?);
    let mut product = bias.map_or_else(|| vec![0.0; rows * columns], |bias| bias.repeat(rows));
    for (right, column) in right.chunks_exact(depth).zip((0..).step_by(TILE_COLUMNS)) {
        for (left, rows) in left.chunks_exact(depth).zip(product.chunks_mut(TILE_ROWS * columns)) {
            for (row, sums) in rows.chunks_exact_mut(columns).zip(&tile(left, right)) {
                row[column..].iter_mut().zip(sums).for_each(|(value, sum)| *value += sum);
            }
        }
    }
    Some(product)
}

#[target_feature(enable = "avx512f,avx512bf16")]
#[inline(never)]
fn tile(left: &[[Pair; TILE_ROWS]], right: &[[Pair; TILE_COLUMNS]]) -> [[f32; TILE_COLUMNS]; TILE_ROWS] {
    let mut sums = [[_mm512_setzero_ps(); TILE_VECTORS]; TILE_ROWS];
    for (left, right) in left.iter().zip(right) {
        // SAFETY: both are 256 bytes of plain numbers.
        let right = unsafe { transmute::<[Pair; TILE_COLUMNS], [__m512bh; TILE_VECTORS]>(*right) };
        for (sums, &pair) in sums.iter_mut().zip(left) {
            // SAFETY: both are 64 bytes of plain numbers.
            let left = unsafe { transmute::<__m512i, __m512bh>(_mm512_set1_epi32(pair.cast_signed())) };
            for (sum, &right) in sums.iter_mut().zip(&right) {
                *sum = _mm512_dpbf16_ps(*sum, left, right);
            }
        }
    }
    // SAFETY: both are as many floats.
    unsafe { transmute(sums) }
}

/// For each `WIDTH` rows of the factor, their pairs side by side, from the first columns to the last.
#[target_feature(enable = "avx512f")]
fn panels<const WIDTH: usize>(factor: Matrix<f32>) -> Option<Vec<[Pair; WIDTH]>> {
    let [rows, columns] = factor.shape();
    let depth = columns.div_ceil(2);
    let mut panels = vec![[0; WIDTH]; rows.div_ceil(WIDTH) * depth];
    if let Some(values) = factor.data() {
        let mut pairs = vec![0; WIDTH * depth];
        for (panel, rows) in panels.chunks_exact_mut(depth).zip(values.chunks(WIDTH * columns)) {
            for (pairs, row) in pairs.chunks_exact_mut(depth).zip(rows.chunks_exact(columns)) {
                let (whole, odd) = row.as_chunks();
                pairs.iter_mut().zip(whole).for_each(|(place, &[first, second])| *place = pair(first, second));
                odd.iter().for_each(|&last| pairs[depth - 1] = pair(last, 0.0));
            }
            let rows: [_; WIDTH] = from_fn(|row| &pairs[row * depth..][..depth]);
            panel.iter_mut().enumerate().for_each(|(at, step)| *step = from_fn(|row| rows[row][at]));
        }
    } else {
        let (zeros, mut pairs) = (vec![0.0; rows], vec![0; rows.next_multiple_of(WIDTH)]);
        for (at, columns) in factor.transposed().data()?.chunks(2 * rows).enumerate() {
            let (first, second) = columns.split_at(rows);
            let second = if second.is_empty() { &zeros } else { second };
            pairs.iter_mut().zip(first.iter().zip(second)).for_each(|(place, (&a, &b))| *place = pair(a, b));
            panels.chunks_exact_mut(depth).zip(pairs.as_chunks().0).for_each(|(panel, step)| panel[at] = *step);
        }
    }
    Some(panels)
}

#[inline(always)]
fn pair(first: f32, second: f32) -> Pair {
    let rounded = |value: f32| value.to_bits().wrapping_add(0x8000);
    rounded(first) >> 16 | rounded(second) & 0xffff_0000
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use crate::encoder::kernels::{matmul, matrix, rounded_matmul};

    #[test]
    fn whole_numbers_that_bf16_holds_give_the_exact_product_in_any_shape_and_order() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for (rows, depth, columns) in (1..15).flat_map(|rows| [(rows, 1, 3), (rows, 27, 64), (rows, 384, 130)]) {
            let mut draw = |count| (0..count).map(|_| rng.random_range(-99..99) as f32).collect::<Vec<_>>();
            let (a, b, bias) = (draw(rows * depth), draw(depth * columns), draw(columns));
            for a in [matrix(&a, depth), matrix(&a, rows).transposed()] {
                for b in [matrix(&b, columns), matrix(&b, depth).transposed()] {
                    assert_eq!(rounded_matmul(a, b, Some(&bias)), matmul(a, b, Some(&bias)));
                }
            }
        }
    }
}
