//! The few directions that hold most of a matrix.

use anyhow::Result;
use candle_core::{Device, Tensor};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

const ITERATIONS: usize = 12;

/// An orthonormal basis, a row a direction, of the `rank` dimensions in which the rows of `matrix` reach furthest.
pub fn principal(matrix: &Tensor, rank: usize) -> Result<Tensor> {
    let improve = |basis: Tensor, _| orthonormal(&basis.matmul(&matrix.t()?)?.matmul(matrix)?);
    (0..ITERATIONS).try_fold(random_basis(rank, matrix.dim(1)?)?, improve)
}

/// The same for the same shape.
pub fn random_basis(rows: usize, columns: usize) -> Result<Tensor> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let values = (0..rows * columns).map(|_| rng.random_range(-1f32..1.0));
    orthonormal(&Tensor::from_iter(values, &Device::Cpu)?.reshape((rows, columns))?)
}

/// By Gram and Schmidt. A row that adds no direction becomes zero.
fn orthonormal(matrix: &Tensor) -> Result<Tensor> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let mut basis: Vec<Vec<f32>> = Vec::new();
    for mut row in matrix.to_vec2::<f32>()? {
        let whole = dot(&row, &row).sqrt();
        // Twice, as one pass leaves too much rounding where rows nearly coincide.
        for earlier in basis.iter().chain(&basis) {
            let shared = dot(&row, earlier);
            row.iter_mut().zip(earlier).for_each(|(value, earlier)| *value -= shared * earlier);
        }
        let rest = dot(&row, &row).sqrt();
        basis.push(row.iter().map(|value| if rest > 1e-6 * whole { value / rest } else { 0.0 }).collect());
    }
    Ok(Tensor::new(basis, &Device::Cpu)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_axes_are_found() {
        let matrix = Tensor::new(&[[0f32, 5.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 3.0]], &Device::Cpu).unwrap();
        let held = principal(&matrix, 2).unwrap().sqr().unwrap().sum(0).unwrap().to_vec1::<f32>().unwrap();
        assert!(held.iter().zip([0.0, 1.0, 1.0]).all(|(held, expected)| (held - expected).abs() < 1e-4), "{held:?}");
    }
}
