//! A trained model's files: the change to the backbone, and the gate.
//!
//! Fine-tuning moves each weight only a little, so the change rounded to a few bits is finer than the 8-bit weights
//! that it ends up in. It is stored so, and compressed: a seventh of the size of f16 weights with their embeddings.

mod gate;

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, Tensor};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

pub use gate::{GATE_WEIGHTS, Gate, MISS_COST, gate_features};

use crate::encoder::{Checkpoint, Source, Weights};
use crate::output;

pub const DEFAULT_BACKBONE: &str = "sentence-transformers/all-MiniLM-L6-v2";

const CHANGE_FILE: &str = "change.safetensors.zst";
const GATE_FILE: &str = "gate.zst";

/// The rounding step of a matrix's change, in root mean squares of that change.
const STEP: f32 = 0.2;
const ZERO: f64 = 128.0;

pub struct Model {
    change: Cow<'static, [u8]>,
    gate: Cow<'static, [u8]>,
    /// `change`, unpacked. A matrix of the backbone is `NAME.steps` and `NAME.step`; any other tensor is whole.
    tensors: HashMap<String, Tensor>,
    backbone: String,
    backbone_digest: String,
}

impl Model {
    /// The model of `standard` that is part of the program.
    pub fn standard() -> Result<Self> {
        let change = include_bytes!("../../../models/standard/change.safetensors.zst");
        Self::unpack(change.into(), include_bytes!("../../../models/standard/gate.zst").into())
    }

    /// The tagger that is part of the program.
    pub fn tagger() -> Result<Self> {
        let change = include_bytes!("../../../models/tagger/change.safetensors.zst");
        Self::unpack(change.into(), include_bytes!("../../../models/tagger/gate.zst").into())
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(CHANGE_FILE).is_file()
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let read = || {
            Self::unpack(std::fs::read(folder.join(CHANGE_FILE))?.into(), std::fs::read(folder.join(GATE_FILE))?.into())
        };
        read().with_context(|| format!("cannot read the model in {}", folder.display()))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        output::replace(&folder.join(GATE_FILE), |draft| std::fs::write(draft, &self.gate))?;
        output::replace(&folder.join(CHANGE_FILE), |draft| std::fs::write(draft, &self.change))
    }

    /// `trained` holds the tensors that training changed or added. The gate passes everything.
    pub fn new(backbone: &Source, original: &Weights, trained: &Weights) -> Result<Self> {
        let mut tensors = Vec::new();
        for (name, tensor) in &trained.0 {
            match original.0.get(name).filter(|tensor| tensor.rank() == 2) {
                Some(original) => {
                    let (change, mut rng) = ((tensor - original)?, ChaCha8Rng::from_seed(Sha256::digest(name).into()));
                    let step = (change.sqr()?.mean_all()?.to_scalar::<f32>()?.sqrt() * STEP).max(f32::MIN_POSITIVE);
                    // Rounding to the nearest step would undo all of a short training that went on from a stored model.
                    let chance =
                        Tensor::from_iter((0..change.elem_count()).map(|_| rng.random::<f32>()), &Device::Cpu)?;
                    let steps = (change.affine(f64::from(step).recip(), ZERO)? + chance.reshape(change.shape())?)?;
                    let steps = steps.floor()?.to_dtype(DType::U8)?;
                    tensors.push((format!("{name}.steps"), steps));
                    tensors.push((format!("{name}.step"), Tensor::new(step, &Device::Cpu)?));
                }
                None => tensors.push((name.clone(), tensor.clone())),
            }
        }
        let about = HashMap::from([("backbone".to_owned(), format!("{} {backbone}", original.digest()?))]);
        let change = safetensors::serialize(tensors, Some(about))?;
        let gate = Gate::new(&vec![0.0; GATE_WEIGHTS], f32::MIN);
        Self::unpack(compress(&change)?.into(), compress(&gate.to_bytes())?.into())
    }

    pub fn with_gate(self, gate: &Gate) -> Result<Self> {
        Ok(Self { gate: compress(&gate.to_bytes())?.into(), ..self })
    }

    fn unpack(change: Cow<'static, [u8]>, gate: Cow<'static, [u8]>) -> Result<Self> {
        let bytes = zstd::decode_all(&*change)?;
        let (_, header) = safetensors::SafeTensors::read_metadata(&bytes)?;
        let about = header.metadata().as_ref().and_then(|about| about.get("backbone")?.split_once(' '));
        let (digest, name) = about.context("it names no backbone")?;
        let tensors = candle_core::safetensors::load_buffer(&bytes, &Device::Cpu)?;
        Ok(Self { change, gate, tensors, backbone: name.to_owned(), backbone_digest: digest.to_owned() })
    }

    pub(super) fn digest(&self) -> String {
        hex::encode(Sha256::new_with_prefix(&self.change).chain_update(&self.gate).finalize())
    }

    pub fn backbone(&self) -> &str {
        &self.backbone
    }

    pub(super) fn gate(&self) -> Result<Gate> {
        Gate::from_bytes(&zstd::decode_all(&*self.gate)?)
    }

    /// The backbone with the change applied.
    pub fn checkpoint(&self, copy: Option<&Source>) -> Result<Checkpoint> {
        let source = copy.cloned().unwrap_or_else(|| Source::new(&self.backbone));
        let mut checkpoint = Checkpoint::load(&source)?;
        ensure!(
            checkpoint.weights.digest()? == self.backbone_digest,
            "the weights of {source} are not those of the {} that the model was trained from; \
             if they are a damaged download, delete them from {}",
            self.backbone,
            hf_hub::resolve_cache_dir().display()
        );
        checkpoint.weights.0.par_iter_mut().try_for_each(|(name, tensor)| -> Result<()> {
            let part = |suffix| self.tensors.get(&format!("{name}.{suffix}"));
            if let Some((steps, step)) = part("steps").zip(part("step")) {
                let step = f64::from(step.to_scalar::<f32>()?);
                *tensor = tensor.add(&steps.to_dtype(DType::F32)?.affine(step, -ZERO * step)?)?;
            }
            Ok(())
        })?;
        let whole = self.tensors.iter().filter(|(name, _)| name.ends_with(".weight") || name.ends_with(".bias"));
        checkpoint.weights.0.extend(whole.map(|(name, tensor)| (name.clone(), tensor.clone())));
        Ok(checkpoint)
    }
}

fn compress(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(1)?;
    // Rounded noise has no repeats worth finding, and chance ones only get in the entropy coder's way.
    compressor.set_parameter(zstd::zstd_safe::CParameter::MinMatch(7))?;
    compressor.include_checksum(true)?;
    Ok(compressor.compress(bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_far_below_one_step_is_kept_on_average() {
        let weights = |value: &dyn Fn(usize) -> f32| {
            let tensor = Tensor::from_vec(Vec::from_iter((0..10_000).map(value)), (100, 100), &Device::Cpu).unwrap();
            Weights([("matrix".to_owned(), tensor)].into_iter().collect())
        };
        // Five steps up or down, and a tenth of a step more.
        let trained = weights(&|at| if at % 2 == 0 { 1.02 } else { -0.98 });
        let model = Model::new(&Source::new(DEFAULT_BACKBONE), &weights(&|_| 0.0), &trained).unwrap();
        let mean = model.tensors["matrix.steps"].to_dtype(DType::F32).unwrap().mean_all().unwrap();
        assert!((mean.to_scalar::<f32>().unwrap() - ZERO as f32 - 0.1).abs() < 0.02, "{mean}");
    }
}
