//! GELU by a polynomial, a few times cheaper than through erf, and still far finer than the 8 bits that it goes into.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdUnaryOp};

/// Within ±`REACH`, the normal distribution's Φ(x) is ½ + x P(x²), and beyond it 0 or 1.
const REACH: f32 = 4.0;
const P: [f32; 7] = [2.2614026e-8, -1.5901348e-6, 4.7789556e-5, -8.124326e-4, 8.764858e-3, -6.455693e-2, 3.9787203e-1];

pub struct Gelu;

impl SimdUnaryOp<f32> for Gelu {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let ops = isa.f32();
        let floored = ops.max(x, ops.splat(-REACH));
        let near = ops.min(floored, ops.splat(REACH));
        let square = ops.mul(near, near);
        let mut sum = ops.splat(P[0]);
        for &coefficient in &P[1..] {
            sum = ops.mul_add(sum, square, ops.splat(coefficient));
        }
        ops.mul(floored, ops.mul_add(sum, near, ops.splat(0.5)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_close_to_the_exact_form() {
        let inputs: Vec<f32> = (-3000..3000).map(|at| at as f32 / 100.0).collect();
        let mut outputs = inputs.clone();
        Gelu.map_mut(&mut outputs);
        for (x, given) in inputs.into_iter().zip(outputs) {
            let exact = x * 0.5 * (1.0 + statrs::function::erf::erf(f64::from(x) / 2f64.sqrt()) as f32);
            assert!((given - exact).abs() < 5e-4, "{x}: {given}");
        }
    }
}
