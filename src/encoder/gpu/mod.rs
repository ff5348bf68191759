//! The plain forward pass on an NVIDIA GPU, in bf16. Candle does the matrix products, and `kernels.cu` the rest.

#[cfg_attr(not(feature = "cuda"), path = "absent.rs")]
mod driver;
mod ops;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow, ensure};
use candle_core::op::BackpropOp;
use candle_core::{DType, Device, Shape, Storage, Tensor};

pub(super) use ops::Gpu;

use super::{Config, Weights};

/// A kernel's name, how many threads it needs on each axis, and its arguments.
#[cfg_attr(not(feature = "cuda"), expect(dead_code))]
struct Launch<'a> {
    kernel: &'static str,
    threads: [usize; 2],
    tensors: &'a [&'a Tensor],
    integers: &'a [usize],
    reals: &'a [f32],
}

pub(super) fn device() -> Result<&'static Device> {
    static DEVICE: LazyLock<candle_core::Result<Device>> = LazyLock::new(driver::open);
    DEVICE.as_ref().map_err(|error| anyhow!("bf16 needs an NVIDIA GPU from Ampere on, unlike int8: {error}"))
}

/// Held through a forward pass: the threads share one cuBLAS handle, and with it one workspace.
pub(super) fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Moves BERT's own tensors to the GPU, with the layers' matrices as `matrices`. Output layers stay on the CPU.
pub fn place(config: &Config, weights: &mut Weights, matrices: DType) -> Result<()> {
    let (device, head_size) = (device()?, config.hidden_size / config.num_attention_heads);
    ensure!([16, 32, 64, 128].contains(&head_size), "on a GPU, attention heads cannot be {head_size} wide");
    for (name, tensor) in &mut weights.0 {
        if name.starts_with("encoder.") && tensor.rank() == 2 {
            *tensor = tensor.to_device(device)?.to_dtype(matrices)?;
        } else if name.starts_with("encoder.") || name.starts_with("embeddings.") {
            *tensor = tensor.to_device(device)?;
        }
    }
    Ok(())
}

/// For a kernel to fill.
fn blank(shape: impl Into<Shape>, dtype: DType, device: &Device) -> candle_core::Result<Tensor> {
    let shape = shape.into();
    let storage = Storage::Cuda(driver::allocate(&shape, dtype, device.as_cuda_device()?)?);
    Ok(Tensor::from_storage(storage, shape, BackpropOp::none(), false))
}

/// Over all the f32 `tensors`, with one wait for the GPU.
pub fn square_sum(tensors: &[&Tensor]) -> candle_core::Result<f32> {
    const WARPS: usize = 2048;
    let Some(first) = tensors.first() else { return Ok(0.0) };
    let sums = blank((tensors.len(), WARPS), DType::F32, first.device())?;
    for (at, tensor) in tensors.iter().enumerate() {
        let (tensors, integers) = (&[*tensor, &sums.get(at)?], &[tensor.elem_count()]);
        driver::launch(Launch { kernel: "square_sums", threads: [32 * WARPS, 1], tensors, integers, reals: &[] })?;
    }
    sums.sum(1)?.sum_all()?.to_scalar()
}

/// One step of AdamW in place, on f32 weights, their gradient, and a pair of moments for each.
pub fn adam(tensors: [&Tensor; 3], coefficients: [f32; 7]) -> candle_core::Result<()> {
    let count = tensors[0].elem_count();
    if tensors.map(Tensor::elem_count) != [count, count, 2 * count] {
        candle_core::bail!("the optimizer's state does not fit its weights");
    }
    let (tensors, reals) = (&tensors, &coefficients);
    driver::launch(Launch { kernel: "adam", threads: [count, 1], tensors, integers: &[count], reals })
}
