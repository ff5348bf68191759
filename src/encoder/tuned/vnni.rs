//! The 8-bit product for CPUs with AVX-512 VNNI. Unlike a general one, it reads the inputs where they lie, and scales
//! its sums before they leave their registers.
#![expect(unsafe_code)]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::scales::{Scales, TokenRange};

const LANES: usize = 16;
/// A tile's 24 sums, 4 vectors of weights and one input fill the 32 registers.
const TILE_ROWS: usize = 6;
const TILE_VECTORS: usize = 4;
const PANEL: usize = TILE_VECTORS * LANES;
/// The products that one instruction adds to each sum.
const DEPTH: usize = 4;

/// Four weights each of a panel's outputs.
type Step = [__m512i; TILE_VECTORS];

/// Exists only on a CPU that can multiply by it.
pub struct Panels {
    steps: Vec<Step>,
    inputs: usize,
}

impl Panels {
    /// `weights` has a row an output. `None` on another CPU, or for sizes that whole tiles do not cover.
    pub fn new(weights: &[i8], inputs: usize) -> Option<Self> {
        let fits = inputs.is_multiple_of(DEPTH) && weights.len().is_multiple_of(PANEL * inputs);
        (fits && is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512f")).then(|| {
            let steps_of = |panel: &[i8], at: usize| {
                let quads: [[i8; DEPTH]; PANEL] = from_fn(|output| from_fn(|i| panel[output * inputs + at + i]));
                // SAFETY: both are 256 bytes of plain integers.
                unsafe { transmute::<[[i8; DEPTH]; PANEL], Step>(quads) }
            };
            let panels = weights.chunks_exact(PANEL * inputs);
            let steps = panels.flat_map(|panel| (0..inputs).step_by(DEPTH).map(move |at| steps_of(panel, at)));
            Self { steps: steps.collect(), inputs }
        })
    }

    /// Fills `output` with a row for each row of `bytes`.
    pub fn multiply(&self, bytes: &[u8], ranges: &[TokenRange], scales: &Scales, output: &mut [f32]) {
        // SAFETY: `new` found these features.
        unsafe { self.multiply_in_tiles(bytes, ranges, scales, output) }
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    fn multiply_in_tiles(&self, bytes: &[u8], ranges: &[TokenRange], scales: &Scales, output: &mut [f32]) {
        let outputs = scales.bias.len();
        for (panel, column) in self.steps.chunks_exact(self.inputs / DEPTH).zip((0..).step_by(PANEL)) {
            let [steps, totals, bias] = [&scales.steps, &scales.totals, &scales.bias]
                .map(|all| from_fn::<_, TILE_VECTORS, _>(|i| vector(all[column..].as_chunks().0[i])));
            let tiles = bytes.chunks(TILE_ROWS * self.inputs).zip(ranges.chunks(TILE_ROWS));
            for (number, ((rows, ranges), output)) in tiles.zip(output.chunks_mut(TILE_ROWS * outputs)).enumerate() {
                // Each of the first tiles fetches a share of the next panel, which is otherwise waited for.
                let ahead =
                    panel.as_ptr_range().end.cast::<__m512i>().wrapping_add(number.min(TILE_VECTORS - 1) * panel.len());
                let mut finish = |sums: &[Step]| {
                    for ((sums, range), row) in sums.iter().zip(ranges).zip(output.chunks_exact_mut(outputs)) {
                        let (low, step) = (_mm512_set1_ps(range.low), _mm512_set1_ps(range.step));
                        for (i, values) in row[column..][..PANEL].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                            let (scale, shift) =
                                (_mm512_mul_ps(step, steps[i]), _mm512_fmadd_ps(low, totals[i], bias[i]));
                            *values = lanes(_mm512_fmadd_ps(_mm512_cvtepi32_ps(sums[i]), scale, shift));
                        }
                    }
                };
                match ranges.len() {
                    1..=2 => finish(&tile::<2>(rows, panel, ahead)),
                    3..=4 => finish(&tile::<4>(rows, panel, ahead)),
                    _ => finish(&tile::<TILE_ROWS>(rows, panel, ahead)),
                }
            }
        }
    }
}

/// The sums for `ROWS` rows. If `bytes` has fewer, its last is repeated.
#[target_feature(enable = "avx512f,avx512vnni")]
#[inline(never)]
fn tile<const ROWS: usize>(bytes: &[u8], panel: &[Step], ahead: *const __m512i) -> [Step; ROWS] {
    let quads = bytes.as_chunks::<DEPTH>().0;
    let rows: [_; ROWS] = from_fn(|row| &quads[(row * panel.len()).min(quads.len() - panel.len())..][..panel.len()]);
    let mut sums = [[_mm512_setzero_si512(); TILE_VECTORS]; ROWS];
    for (at, weights) in panel.iter().enumerate() {
        _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(at).cast());
        for (sums, row) in sums.iter_mut().zip(rows) {
            let input = _mm512_set1_epi32(i32::from_le_bytes(row[at]));
            for (sum, &weights) in sums.iter_mut().zip(weights) {
                *sum = _mm512_dpbusd_epi32(*sum, input, weights);
            }
        }
    }
    sums
}

fn vector(lanes: [f32; LANES]) -> __m512 {
    // SAFETY: both are 16 floats.
    unsafe { transmute(lanes) }
}

fn lanes(vector: __m512) -> [f32; LANES] {
    // SAFETY: both are 16 floats.
    unsafe { transmute(vector) }
}
