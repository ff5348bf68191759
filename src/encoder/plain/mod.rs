//! The plain forward pass: f32, differentiable, and the reference for the tuned one.

mod composed;
mod fused;

use std::ops::Range;

use anyhow::{Result, ensure};
use candle_core::Tensor;

use super::{Batch, Config, Weights};

/// What a caller may do to the activations on their way.
pub trait Hooks {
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
        self.layers.iter().try_fold(embedded, |hidden, layer| layer.forward(&hidden, &batch.spans, hooks))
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

    fn forward(&self, input: &Tensor, spans: &[Range<usize>], hooks: &mut impl Hooks) -> candle_core::Result<Tensor> {
        let ops = ops_for(input);
        hooks.observe(input);
        let (query, key, value) = (self.query.forward(input)?, self.key.forward(input)?, self.value.forward(input)?);
        let context = ops.attention([&query, &key, &value], self.heads, spans)?;
        hooks.observe(&context);
        let attended = hooks.dropout(self.attention_output.forward(&context)?)?;
        let attended = self.attention_norm.forward(&(attended + input)?)?;
        hooks.observe(&attended);
        let expanded = ops.gelu(&self.expand.forward(&attended)?)?;
        hooks.observe(&expanded);
        self.output_norm.forward(&(hooks.dropout(self.contract.forward(&expanded)?)? + attended)?)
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

/// BERT's four operations, each with a gradient. candle-nn's fused ones have none, and silently stop training.
trait Ops {
    fn linear(&self, input: &Tensor, weight: &Tensor, bias: &Tensor) -> candle_core::Result<Tensor>;
    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> candle_core::Result<Tensor>;
    fn gelu(&self, input: &Tensor) -> candle_core::Result<Tensor>;
    fn attention(&self, qkv: [&Tensor; 3], heads: usize, spans: &[Range<usize>]) -> candle_core::Result<Tensor>;
}

fn ops_for(tensor: &Tensor) -> &'static dyn Ops {
    if tensor.device().is_cpu() { &fused::Fused } else { &composed::Composed }
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Var};
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn random(rng: &mut ChaCha8Rng, shape: &[usize]) -> Tensor {
        let values: Vec<f32> = (0..shape.iter().product()).map(|_| rng.random_range(-2.0..2.0)).collect();
        Tensor::from_vec(values, shape, &Device::Cpu).unwrap()
    }

    /// Checks the result, and the gradient of a random weighting of it with respect to each input.
    fn assert_agree(shapes: &[&[usize]], op: impl Fn(&dyn Ops, &[&Tensor]) -> candle_core::Result<Tensor>) {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let vars: Vec<_> = shapes.iter().map(|shape| Var::from_tensor(&random(&mut rng, shape)).unwrap()).collect();
        let inputs: Vec<_> = vars.iter().map(Var::as_tensor).collect();
        let results = [op(&fused::Fused, &inputs).unwrap(), op(&composed::Composed, &inputs).unwrap()];
        let weighting = random(&mut rng, results[0].dims());
        let [fused, composed] = results.map(|result| {
            let gradients = (&result * &weighting).unwrap().sum_all().unwrap().backward().unwrap();
            inputs.iter().map(|input| gradients.get(input).unwrap().clone()).chain([result]).collect::<Vec<_>>()
        });
        let largest = |tensor: &Tensor| tensor.abs().unwrap().max_all().unwrap().to_scalar::<f32>().unwrap();
        for (at, (fused, composed)) in fused.iter().zip(&composed).enumerate() {
            let gap = largest(&(fused - composed).unwrap());
            assert!(gap <= 1e-4 * largest(composed).max(1.0), "tensor {at} of {shapes:?} is off by {gap}");
        }
    }

    #[test]
    fn fused_ops_give_the_values_and_gradients_of_composed_ones() {
        for (rows, width) in [(1, 8), (7, 26), (33, 384)] {
            assert_agree(&[&[rows, width], &[19, width], &[19]], |ops, x| ops.linear(x[0], x[1], x[2]));
            assert_agree(&[&[rows, width], &[width], &[width]], |ops, x| ops.layer_norm(x[0], x[1], x[2], 1e-12));
            assert_agree(&[&[rows, width]], |ops, x| ops.gelu(x[0]));
        }
    }

    #[test]
    fn fused_attention_agrees_for_any_head_size_and_length() {
        for (heads, head_size) in [(1, 8), (3, 26), (2, 32), (2, 64)] {
            let (spans, shape) = ([0..1, 1..4, 4..20, 20..37, 37..90], [90, heads * head_size]);
            assert_agree(&[&shape[..]; 3], |ops, x| ops.attention([x[0], x[1], x[2]], heads, &spans));
        }
    }
}
