use rten_simd::{Isa, SimdOp};
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};

/// Compiles plain loops once for each instruction set, and runs the widest that this CPU has.
///
/// Only what is inlined gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    struct Loops<F>(F);

    impl<T, F: FnOnce() -> T> SimdOp for Loops<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }

    Loops(work).dispatch()
}

/// The row's mean, and one over its standard deviation.
pub fn moments(row: &[f32], epsilon: f32) -> (f32, f32) {
    let mean = Sum::new(row).dispatch() / row.len() as f32;
    let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
    (mean, (variance + epsilon).sqrt().recip())
}

pub fn layer_norm(row: &mut [f32], weight: &[f32], bias: &[f32], epsilon: f32) {
    let (mean, scale) = moments(row, epsilon);
    let options = NormalizeOptions {
        pre_scale_bias: mean,
        scale,
        element_scale: Some(weight),
        bias: 0.0,
        element_bias: Some(bias),
    };
    Normalize::new_mut(row, options).dispatch();
}
