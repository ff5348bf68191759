//! A BERT checkpoint in memory: its shape, weights and tokenizer.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use candle_core::safetensors::MmapedSafetensors;
use candle_core::{DType, Device, Tensor};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::kernels::{MIN_HEAD_SIZE, with_values};
use super::{Source, Tokenizer, pytorch};
use crate::output;

#[derive(Clone)]
pub struct Checkpoint {
    pub config: Config,
    pub weights: Weights,
    pub tokenizer: Tokenizer,
}

/// What the forward passes need of `config.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Config {
    pub hidden_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub max_position_embeddings: usize,
    #[serde(default = "original_epsilon")]
    pub layer_norm_eps: f32,
}

fn original_epsilon() -> f32 {
    1e-12
}

impl Checkpoint {
    pub fn load(source: &Source) -> Result<Self> {
        let load = || -> Result<Self> {
            let config = Config::read(&source.require(&["config.json"])?).context("config.json")?;
            let (tokenizer, weights) = rayon::join(
                || Tokenizer::load(source),
                || Weights::read(&source.require(&["model.safetensors", "pytorch_model.bin"])?),
            );
            Ok(Self { config, weights: weights?, tokenizer: tokenizer? })
        };
        load().with_context(|| format!("cannot load the checkpoint {source}"))
    }

    /// Makes `folder` a checkpoint that `load` reads.
    pub fn write(&self, folder: &Path) -> Result<()> {
        self.weights.write(&folder.join("model.safetensors"))?;
        self.tokenizer.write(folder)?;
        Ok(std::fs::write(folder.join("config.json"), serde_json::to_vec_pretty(&self.config)?)?)
    }
}

impl Config {
    fn read(path: &Path) -> Result<Self> {
        let json: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
        for (key, supported) in
            [("model_type", "bert"), ("hidden_act", "gelu"), ("position_embedding_type", "absolute")]
        {
            let stated = json[key].as_str().unwrap_or(supported);
            ensure!(stated == supported, "its {key} is {stated}, and only {supported} is supported");
        }
        let config: Self = serde_json::from_value(json)?;
        let (hidden, heads) = (config.hidden_size, config.num_attention_heads);
        ensure!(
            hidden.is_multiple_of(heads) && hidden >= MIN_HEAD_SIZE * heads.max(1),
            "{heads} attention heads do not divide a hidden size of {hidden} into parts of {MIN_HEAD_SIZE} or more"
        );
        Ok(config)
    }
}

/// f32 tensors by the names that `BertModel` gives them today, whatever the file calls them.
#[derive(Clone, Default)]
pub struct Weights(pub BTreeMap<String, Tensor>);

impl Weights {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> {
            let is_pickle = path.extension().is_some_and(|extension| extension == "bin");
            let tensors = if is_pickle { pytorch::read(path)? } else { read_safetensors(path)? };
            let renamed = tensors
                .into_iter()
                .filter(|(name, tensor)| tensor.dtype().is_float() && !name.starts_with("cls."))
                .map(|(name, tensor)| {
                    let name = name.trim_start_matches("bert.").replace(".gamma", ".weight").replace(".beta", ".bias");
                    Ok((name, tensor.to_dtype(DType::F32)?.contiguous()?))
                });
            renamed.collect::<Result<_>>().map(Self)
        };
        read().with_context(|| format!("cannot read the weights in {}", path.display()))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let tensors: HashMap<&str, Tensor> = self.0.iter().map(|(name, tensor)| (&**name, tensor.clone())).collect();
        output::replace(path, |draft| candle_core::safetensors::save(&tensors, draft))
    }

    pub fn get(&self, name: &str) -> Result<Tensor> {
        self.0.get(name).cloned().with_context(|| format!("the checkpoint has no tensor {name}"))
    }

    /// The same for the same values, from any file format or folder.
    pub fn digest(&self) -> Result<String> {
        let hash = |(name, tensor): (&String, &Tensor)| {
            with_values(tensor, |values| {
                Sha256::new_with_prefix(name).chain_update(bytemuck::cast_slice(values)).finalize()
            })
        };
        let hashes: Vec<_> = self.0.par_iter().map(hash).collect::<Result<_, _>>()?;
        Ok(hex::encode(hashes.iter().fold(Sha256::new(), Sha256::chain_update).finalize()))
    }
}

#[expect(unsafe_code)]
fn read_safetensors(path: &Path) -> Result<Vec<(String, Tensor)>> {
    // SAFETY: the map lasts only while its tensors are copied, and weight files are replaced whole, never edited.
    let file = unsafe { MmapedSafetensors::new(path) }?;
    file.tensors().into_par_iter().map(|(name, _)| Ok((name.clone(), file.load(&name, &Device::Cpu)?))).collect()
}
