//! A meaning in 112 bytes.

use bytemuck::{Pod, Zeroable};
use simsimd::SpatialSimilarity;

/// Five million of these fit in 560 MB, which one core reads in some tens of milliseconds. So a search needs no index.
pub const DIMENSIONS: usize = 112;

/// The projection spreads a unit vector evenly, so its values are about 0.09, and this clips only those four times that.
const STEPS: f32 = 350.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Vector([i8; DIMENSIONS]);

impl Vector {
    /// `values` have a length of at most 1.
    pub fn new(values: &[f32]) -> Self {
        Self(std::array::from_fn(|at| (values[at] * STEPS).round() as i8))
    }

    /// The cosine, to within about 0.003.
    pub fn similarity(&self, other: &Self) -> f32 {
        i8::dot(&self.0, &other.0).unwrap_or_default() as f32 * (STEPS * STEPS).recip()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similarity_is_the_cosine() {
        let wave = |phase: f32| {
            let angle = |at: usize| at as f32 * std::f32::consts::TAU / DIMENSIONS as f32 + phase;
            Vector::new(&Vec::from_iter((0..DIMENSIONS).map(|at| angle(at).sin() / (DIMENSIONS as f32 / 2.0).sqrt())))
        };
        for phase in [0.0f32, 0.5, 1.5, 3.0] {
            assert!((wave(0.0).similarity(&wave(phase)) - phase.cos()).abs() < 0.003, "{phase}");
        }
    }
}
