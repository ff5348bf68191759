//! The search model's file.
//!
//! It holds the projection of sentences, and the change that makes the backbone an encoder of queries. A matrix's change
//! is the product of two thin ones, `NAME.left` and `NAME.right`. Any other tensor is whole. All are in f16.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device};

use crate::encoder::{Checkpoint, Source, Weights};
use crate::method::model::DEFAULT_BACKBONE;
use crate::method::model_digest;
use crate::output;

pub const PROJECTION: &str = "projection";
/// As the trainer names an output layer.
pub const QUERY_OUTPUT: &str = "classifier";

const FILE: &str = "search.safetensors";
/// Rises whenever the same file would give other vectors.
const REVISION: &str = "1";

pub struct SearchModel {
    pub tensors: Weights,
    pub backbone_digest: String,
}

impl SearchModel {
    pub fn built_in() -> Result<Self> {
        Self::unpack(include_bytes!("../../../models/search/search.safetensors"))
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE).is_file()
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let read = || Self::unpack(&std::fs::read(folder.join(FILE))?);
        read().with_context(|| format!("cannot read the model in {}", folder.display()))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let halves = self.tensors.0.iter().map(|(name, tensor)| Ok((name, tensor.to_dtype(DType::F16)?)));
        let about = HashMap::from([("backbone".to_owned(), self.backbone_digest.clone())]);
        let bytes = safetensors::serialize(halves.collect::<Result<Vec<_>>>()?, Some(about))?;
        output::replace(&folder.join(FILE), |draft| std::fs::write(draft, bytes))
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        let (_, header) = safetensors::SafeTensors::read_metadata(bytes)?;
        let digest = header.metadata().as_ref().and_then(|about| about.get("backbone"));
        let tensors = candle_core::safetensors::load_buffer(bytes, &Device::Cpu)?.into_iter();
        let tensors = tensors.map(|(name, tensor)| Ok((name, tensor.to_dtype(DType::F32)?))).collect::<Result<_>>()?;
        Ok(Self { tensors: Weights(tensors), backbone_digest: digest.context("it names no backbone")?.clone() })
    }

    pub(super) fn space(&self) -> Result<String> {
        let mut projection = self.tensors.clone();
        projection.0.retain(|name, _| name.starts_with(PROJECTION));
        Ok(model_digest(&[REVISION, &self.backbone_digest, &projection.digest()?]))
    }

    /// The backbone as it is, and with the change applied. They share the tensors that are the same.
    pub(super) fn checkpoints(&self, copy: Option<&Source>) -> Result<(Checkpoint, Checkpoint)> {
        let source = copy.cloned().unwrap_or_else(|| Source::new(DEFAULT_BACKBONE));
        let original = Checkpoint::load(&source)?;
        ensure!(original.weights.digest()? == self.backbone_digest, "it was not trained from the weights of {source}");
        let weights = self.applied_to(&original.weights)?;
        Ok((original.clone(), Checkpoint { weights, ..original }))
    }

    pub fn applied_to(&self, original: &Weights) -> Result<Weights> {
        let mut weights = original.clone();
        for (name, tensor) in &self.tensors.0 {
            if let Some(name) = name.strip_suffix(".left") {
                let change = tensor.matmul(&self.tensors.get(&format!("{name}.right"))?)?;
                weights.0.insert(name.into(), (original.get(name)? + change)?);
            } else if !name.ends_with(".right") {
                weights.0.insert(name.clone(), tensor.clone());
            }
        }
        Ok(weights)
    }
}
