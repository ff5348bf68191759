//! The plain forward pass: differentiable, in f32 on a CPU and bf16 on a GPU, and the reference for the tuned one.

mod fused;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use candle_core::Tensor;

use super::gpu::Gpu;
use super::{Batch, Config, Weights};

/// What a caller may do to the activations on their way.
pub trait Hooks {
    /// Whether the layers' products may be of factors rounded to bf16, as they are on a GPU.
    const ROUNDS: bool = false;

    /// Called where BERT applies dropout in training.
    fn dropout(&mut self, activations: Tensor) -> candle_core::Result<Tensor> {
        Ok(activations)
    }

    /// Called four times a layer, with the input of: query, key and value; the attention's output; and the two
    /// feed-forward layers.
    fn observe(&mut self, _input: &Tensor) {}
}

pub struct Inference;

impl Hooks for Inference {}

pub struct Bert {
    pub(super) embeddings: Embeddings,
    pub(super) layers: Vec<Layer>,
}

impl Bert {
    pub fn new(config: &Config, weights: &Weights) -> Result<Self> {
        let layers = (0..config.num_hidden_layers).map(|index| Layer::new(config, weights, index));
        Ok(Self { embeddings: Embeddings::new(config, weights)?, layers: layers.collect::<Result<_>>()? })
    }

    /// A row a token.
    pub fn forward(&self, batch: &Batch, hooks: &mut impl Hooks) -> candle_core::Result<Tensor> {
        let embedded = hooks.dropout(self.embeddings.forward(batch)?)?;
        self.layers.iter().try_fold(embedded, |hidden, layer| layer.forward(&hidden, batch, hooks))
    }
}

pub(super) struct Embeddings {
    words: Tensor,
    positions: Tensor,
    segments: Tensor,
    norm: Norm,
}

impl Embeddings {
    fn new(config: &Config, weights: &Weights) -> Result<Self> {
        let table = |name| weights.get(&format!("embeddings.{name}_embeddings.weight"));
        let norm = Norm::new(config, weights, "embeddings.LayerNorm")?;
        Ok(Self { words: table("word")?, positions: table("position")?, segments: table("token_type")?, norm })
    }

    pub fn forward(&self, batch: &Batch) -> candle_core::Result<Tensor> {
        let device = self.words.device();
        let words = self.words.index_select(&Tensor::new(&batch.ids[..], device)?, 0)?;
        let positions = self.positions.index_select(&Tensor::from_iter(batch.positions(), device)?, 0)?;
        let segments = self.segments.index_select(&Tensor::new(vec![0u32; batch.tokens()], device)?, 0)?;
        self.norm.forward(&((words + positions)? + segments)?)
    }
}

pub(super) struct Layer {
    pub heads: usize,
    pub query: Linear,
    pub key: Linear,
    pub value: Linear,
    pub attention_output: Linear,
    pub attention_norm: Norm,
    pub expand: Linear,
    pub contract: Linear,
    pub output_norm: Norm,
}

impl Layer {
    fn new(config: &Config, weights: &Weights, index: usize) -> Result<Self> {
        let linear = |name| Linear::new(weights, &format!("encoder.layer.{index}.{name}"));
        let norm = |name| Norm::new(config, weights, &format!("encoder.layer.{index}.{name}.LayerNorm"));
        Ok(Self {
            heads: config.num_attention_heads,
            query: linear("attention.self.query")?,
            key: linear("attention.self.key")?,
            value: linear("attention.self.value")?,
            attention_output: linear("attention.output.dense")?,
            attention_norm: norm("attention.output")?,
            expand: linear("intermediate.dense")?,
            contract: linear("output.dense")?,
            output_norm: norm("output")?,
        })
    }

    fn forward<H: Hooks>(&self, input: &Tensor, batch: &Batch, hooks: &mut H) -> candle_core::Result<Tensor> {
        let ops = if H::ROUNDS && input.device().is_cpu() { &fused::ROUNDED } else { ops_for(input) };
        let apply = |layer: &Linear, input: &Tensor| ops.linear(input, &layer.weight, &layer.bias);
        hooks.observe(input);
        let (query, key, value) = (apply(&self.query, input)?, apply(&self.key, input)?, apply(&self.value, input)?);
        let context = ops.attention([&query, &key, &value], self.heads, batch)?;
        hooks.observe(&context);
        let attended = hooks.dropout(apply(&self.attention_output, &context)?)?;
        let attended = self.attention_norm.forward(&(attended + input)?)?;
        hooks.observe(&attended);
        let expanded = ops.gelu(&apply(&self.expand, &attended)?)?;
        hooks.observe(&expanded);
        self.output_norm.forward(&(hooks.dropout(apply(&self.contract, &expanded)?)? + attended)?)
    }
}

pub struct Linear {
    /// A row an output.
    pub weight: Tensor,
    pub bias: Tensor,
}

impl Linear {
    pub fn new(weights: &Weights, name: &str) -> Result<Self> {
        let (weight, bias) = (weights.get(&format!("{name}.weight"))?, weights.get(&format!("{name}.bias"))?);
        ensure!(weight.dims2()?.0 == bias.dims1()?, "the weight and bias of {name} differ in size");
        Ok(Self { weight, bias })
    }

    pub fn forward(&self, input: &Tensor) -> candle_core::Result<Tensor> {
        ops_for(input).linear(input, &self.weight, &self.bias)
    }
}

pub(super) struct Norm {
    pub weight: Tensor,
    pub bias: Tensor,
    pub epsilon: f32,
}

impl Norm {
    fn new(config: &Config, weights: &Weights, name: &str) -> Result<Self> {
        let (weight, bias) = (weights.get(&format!("{name}.weight"))?, weights.get(&format!("{name}.bias"))?);
        ensure!([weight.dims1()?, bias.dims1()?] == [config.hidden_size; 2], "{name} is not of the hidden size");
        Ok(Self { weight, bias, epsilon: config.layer_norm_eps })
    }

    fn forward(&self, input: &Tensor) -> candle_core::Result<Tensor> {
        ops_for(input).layer_norm(input, &self.weight, &self.bias, self.epsilon)
    }
}

/// Zeroes a share `rate` of the values, which `seed` picks, and scales up the rest. Candle's own takes no seed on a CPU.
pub fn dropout(input: &Tensor, rate: f32, seed: u64) -> candle_core::Result<Tensor> {
    ops_for(input).dropout(input, rate, seed)
}

/// BERT's operations, each with a gradient. candle-nn's fused ones have none, and silently stop training.
pub(super) trait Ops {
    fn linear(&self, input: &Tensor, weight: &Tensor, bias: &Tensor) -> candle_core::Result<Tensor>;
    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> candle_core::Result<Tensor>;
    fn gelu(&self, input: &Tensor) -> candle_core::Result<Tensor>;
    fn dropout(&self, input: &Tensor, rate: f32, seed: u64) -> candle_core::Result<Tensor>;
    fn attention(&self, qkv: [&Tensor; 3], heads: usize, batch: &Batch) -> candle_core::Result<Tensor>;
    /// A row a sequence, in f32 on the CPU.
    fn sequence_sums(&self, input: &Tensor, batch: &Batch) -> candle_core::Result<Tensor>;
}

pub(super) fn ops_for(tensor: &Tensor) -> &'static dyn Ops {
    if tensor.device().is_cpu() { &fused::EXACT } else { &Gpu }
}
