use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::{Matrix, MatrixLayout};

thread_local!(static GEMM: GemmExecutor = GemmExecutor::new());

pub fn matrix<T>(values: &[T], columns: usize) -> Matrix<'_, T> {
    Matrix::from_data([values.len() / columns, columns], values)
}

pub fn strided(values: &[f32], shape: [usize; 2], row_stride: usize) -> Matrix<'_, f32> {
    Matrix::from_slice_with_strides(shape, values, [row_stride, 1]).expect("the slice holds every row")
}

/// `a` times `b`, plus `bias` on each row.
pub fn matmul(a: Matrix<f32>, b: Matrix<f32>, bias: Option<&[f32]>) -> Vec<f32> {
    let mut product = bias.map_or_else(|| vec![0.0; a.rows() * b.cols()], |bias| bias.repeat(a.rows()));
    // A lone unpacked row takes another kernel, which rounds differently from the same row in a batch.
    let packed = (a.rows() == 1).then(|| GEMM.with(|gemm| gemm.prepack_a(a)));
    let a = packed.as_ref().map_or(GemmInputA::Unpacked(a), GemmInputA::Packed);
    let options = GemmOptions { beta: f32::from(bias.is_some()), ..GemmOptions::default() };
    GEMM.with(|gemm| gemm.gemm(&mut product, a, GemmInputB::Unpacked(b), options)).expect("the shapes agree");
    product
}

/// The same, with the factors rounded to bf16 on a CPU where that is faster.
pub fn rounded_matmul(a: Matrix<f32>, b: Matrix<f32>, bias: Option<&[f32]>) -> Vec<f32> {
    #[cfg(target_arch = "x86_64")]
    if let Some(product) = super::rounded::matmul(a, b, bias) {
        return product;
    }
    matmul(a, b, bias)
}
