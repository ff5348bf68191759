//! The CUDA driver: opens the GPU, and launches `kernels.cu` on tensors.
#![expect(unsafe_code)]

use candle_core::backend::BackendDevice;
use candle_core::cuda::CudaStorageSlice;
use candle_core::cuda::WrapErr;
use candle_core::cuda::cudarc::driver::{DevicePtr, LaunchConfig, PushKernelArg, result, sys};
use candle_core::cuda::cudarc::nvrtc::{CompileOptions, compile_ptx_with_opts};
use candle_core::{CudaDevice, CudaStorage, DType, Device, Error, Result, Shape, Storage, Tensor, bail};

use super::Launch;

const MODULE: &str = "sdglens";
/// As `kernels.cu` assumes.
const BLOCK: usize = 256;

pub(super) fn open() -> Result<Device> {
    let device = Device::new_cuda_with_stream(0)?;
    let gpu = device.as_cuda_device()?;
    let mut never = u64::MAX;
    // SAFETY: all work goes to this one stream, which keeps it in order, and the attribute is a u64.
    unsafe {
        gpu.disable_event_tracking();
        // Otherwise each wait for a result hands all free memory back, and the next batch asks for it again.
        let pool = result::device::get_default_mem_pool(gpu.cuda_stream().context().cu_device()).w()?;
        let threshold = sys::CUmemPool_attribute::CU_MEMPOOL_ATTR_RELEASE_THRESHOLD;
        result::mem_pool::set_attribute(pool, threshold, (&raw mut never).cast()).w()?;
    }
    let options = CompileOptions { arch: Some("compute_80"), ..CompileOptions::default() };
    let ptx = compile_ptx_with_opts(include_str!("kernels.cu"), options).map_err(Error::wrap)?;
    gpu.get_or_load_custom_func("gelu", MODULE, &ptx.to_src())?;
    Ok(device)
}

/// For a kernel to fill.
pub(super) fn allocate(shape: &Shape, dtype: DType, gpu: &CudaDevice) -> Result<CudaStorage> {
    // SAFETY: any bits are a valid float, and only the GPU reads them before a kernel has written them.
    unsafe { gpu.alloc_uninit(shape, dtype) }
}

pub(super) fn launch(Launch { kernel, threads, tensors, integers, reals }: Launch) -> Result<()> {
    let gpu = tensors[0].device().as_cuda_device()?;
    let addresses = tensors.iter().map(|tensor| address(tensor, gpu)).collect::<Result<Vec<_>>>()?;
    let integers: Vec<u32> = integers.iter().map(|&integer| integer as u32).collect();
    let function = gpu.get_or_load_custom_func(kernel, MODULE, "")?;
    let mut builder = function.builder();
    addresses.iter().for_each(|address| _ = builder.arg(address));
    integers.iter().for_each(|integer| _ = builder.arg(integer));
    reals.iter().for_each(|real| _ = builder.arg(real));
    let grid_dim = (threads[0].div_ceil(BLOCK) as u32, threads[1] as u32, 1);
    // SAFETY: the callers in this module pass what the kernel declares, in the shapes that they have checked. Memory is
    // freed in stream order, so it outlasts the kernel.
    unsafe { builder.launch(LaunchConfig { grid_dim, block_dim: (BLOCK as u32, 1, 1), shared_mem_bytes: 0 }) }.w()?;
    Ok(())
}

fn address(tensor: &Tensor, gpu: &CudaDevice) -> Result<u64> {
    let (storage, layout) = tensor.storage_and_layout();
    let (Storage::Cuda(storage), true) = (&*storage, layout.is_contiguous()) else {
        bail!("a kernel was given a tensor that is not contiguous on the GPU")
    };
    let stream = gpu.cuda_stream();
    let start = match &storage.slice {
        CudaStorageSlice::BF16(slice) => slice.device_ptr(&stream).0,
        CudaStorageSlice::F32(slice) => slice.device_ptr(&stream).0,
        CudaStorageSlice::U32(slice) => slice.device_ptr(&stream).0,
        _ => bail!("no kernel takes {:?}", tensor.dtype()),
    };
    Ok(start + (layout.start_offset() * tensor.dtype().size_in_bytes()) as u64)
}
