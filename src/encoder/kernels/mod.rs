//! CPU kernels on slices, which both forward passes wrap as Candle custom ops.
//!
//! Each output row is computed from its own sequence in a fixed order, so no result depends on the batch.

mod attention;
mod matmul;
#[cfg(target_arch = "x86_64")]
mod rounded;
mod rows;

use candle_core::{CpuStorage, Layout, Result, Storage, Tensor, bail};

pub use attention::{Attention, MIN_HEAD_SIZE};
pub use matmul::{matmul, matrix, rounded_matmul, strided};
pub use rows::{layer_norm, moments, vectorized};

/// The values that a custom op is handed.
pub fn values<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [f32]> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("the tensor is not contiguous") };
    Ok(&storage.as_slice()?[start..end])
}

/// Reads a tensor's values without a copy.
pub fn with_values<T>(tensor: &Tensor, read: impl FnOnce(&[f32]) -> T) -> Result<T> {
    let tensor = tensor.contiguous()?;
    let (storage, layout) = tensor.storage_and_layout();
    let Storage::Cpu(storage) = &*storage else { bail!("the tensor is not on the CPU") };
    Ok(read(values(storage, layout)?))
}
