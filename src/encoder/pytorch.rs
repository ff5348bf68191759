//! `pytorch_model.bin`, the only weights that older checkpoints have.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use candle_core::pickle::{self, Object, Stack, TensorInfo};
use candle_core::{Device, Tensor};

/// The pickled number that files from before PyTorch 1.6 start with. Later ones are zip archives.
const OLD_FORMAT: &[u8] = b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.";

/// Candle only parses the pickles, so nothing in the file is run.
pub(super) fn read(path: &Path) -> Result<Vec<(String, Tensor)>> {
    let mut file = BufReader::new(File::open(path)?);
    if !file.fill_buf()?.starts_with(OLD_FORMAT) {
        return Ok(pickle::read_all(path)?);
    }
    file.consume(OLD_FORMAT.len());
    let mut unpickle = || {
        let mut stack = Stack::empty();
        stack.read_loop(&mut file).and_then(|()| stack.finalize())
    };
    let (_version, _system, tensors, keys) = (unpickle()?, unpickle()?, unpickle()?, unpickle()?);
    let (Object::Dict(tensors), Object::List(keys)) = (tensors, keys) else {
        anyhow::bail!("it is no state dictionary")
    };

    let mut by_storage = HashMap::<String, Vec<TensorInfo>>::new();
    for (name, tensor) in tensors {
        if let Some(info) = tensor.into_tensor_info(name, Path::new(""))? {
            by_storage.entry(info.path.trim_start_matches('/').to_owned()).or_default().push(info);
        }
    }
    // The storages follow in the order of their keys, each after its number of elements.
    let mut tensors = Vec::new();
    for key in keys {
        let views = key.unicode().ok().and_then(|key| by_storage.remove(&key)).context("a storage has no tensor")?;
        let size = 8 + views[0].storage_size * views[0].dtype.size_in_bytes();
        let mut storage = Vec::new();
        ensure!(file.by_ref().take(size as u64).read_to_end(&mut storage)? == size, "it is cut short");
        for view in views.into_iter().filter(|view| view.dtype.is_float()) {
            tensors.push((view.name.clone(), tensor(&view, &storage[8..]).with_context(|| view.name)?));
        }
    }
    Ok(tensors)
}

fn tensor(TensorInfo { dtype, layout, .. }: &TensorInfo, storage: &[u8]) -> Result<Tensor> {
    // Candle gives this offset in bytes.
    let bytes = storage
        .get(layout.start_offset()..)
        .and_then(|rest| rest.get(..layout.shape().elem_count() * dtype.size_in_bytes()));
    let with_shape = |shape: &[usize]| {
        anyhow::Ok(Tensor::from_raw_buffer(bytes.context("it overruns its storage")?, *dtype, shape, &Device::Cpu)?)
    };
    match *layout.dims() {
        _ if layout.is_contiguous() => with_shape(layout.dims()),
        // As matrices converted from TensorFlow are.
        [rows, columns] if layout.is_fortran_contiguous() => Ok(with_shape(&[columns, rows])?.t()?),
        _ => anyhow::bail!("it is not contiguous"),
    }
}
