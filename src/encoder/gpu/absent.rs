//! Stands where `driver.rs` would, in a build without CUDA.

use candle_core::{CudaDevice, CudaStorage, DType, Device, Error, Result, Shape};

use super::Launch;

pub(super) fn open() -> Result<Device> {
    Err(Error::msg("this build has no GPU support; build it with the feature `cuda`"))
}

pub(super) fn allocate(_: &Shape, _: DType, _: &CudaDevice) -> Result<CudaStorage> {
    Err(Error::NotCompiledWithCudaSupport)
}

pub(super) fn launch(_: Launch) -> Result<()> {
    Err(Error::NotCompiledWithCudaSupport)
}
