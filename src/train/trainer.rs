//! Fine-tunes a BERT with a new output layer. The same seed gives the same weights, on any number of threads.

use std::path::Path;

use anyhow::{Result, ensure};
use candle_core::backprop::GradStore;
use candle_core::{DType, Device, Tensor, Var};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use super::Progress;
use super::optimizer::AdamW;
use crate::encoder::plain::{Bert, Hooks, Inference, Linear, dropout};
use crate::encoder::{Batch, Checkpoint, Pooling, Readout, TokenId, Tokenizer, Weights, gpu};

/// A step's examples go through in parts of about `tokens` tokens, which bounds memory.
struct Parts {
    tokens: usize,
    at_once: usize,
}

type BoxedLoss = Box<dyn Loss>;

/// From logits and targets, each with a row an example or a token, to the sum of the examples' losses.
pub trait Loss: Fn(&Tensor, &Tensor) -> candle_core::Result<Tensor> + Send + Sync + 'static {}

impl<F: Fn(&Tensor, &Tensor) -> candle_core::Result<Tensor> + Send + Sync + 'static> Loss for F {}

pub struct Task<L = fn(&Tensor, &Tensor) -> candle_core::Result<Tensor>> {
    pub pooling: Pooling,
    pub window: usize,
    pub outputs: usize,
    pub loss: L,
}

#[derive(Debug, Clone, Serialize)]
pub struct Recipe {
    pub epochs: usize,
    pub batch_size: usize,
    pub learning_rate: f32,
    pub schedule: Schedule,
    pub dropout: f32,
    /// How many layers from the bottom stay as they are. The embeddings count as the first.
    pub frozen_layers: usize,
    pub seed: u64,
    /// In bf16, with the weights themselves kept in f32.
    pub on_gpu: bool,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Schedule {
    Constant,
    /// Up over the first 6% of the steps, then straight down to zero.
    WarmUpAndDecay,
}

#[derive(Clone)]
pub struct Example {
    pub tokens: Vec<TokenId>,
    pub target: Vec<f32>,
}

pub struct Trainer {
    task: Task<BoxedLoss>,
    recipe: Recipe,
    tokenizer: Tokenizer,
    bert: Bert,
    readout: Readout,
    classifier: Linear,
    optimizer: AdamW,
    epochs_done: usize,
}

impl Trainer {
    pub fn new(checkpoint: Checkpoint, task: Task<impl Loss>, recipe: Recipe) -> Result<Self> {
        let Checkpoint { config, mut weights, tokenizer } = checkpoint;
        let window = task.window.min(config.max_position_embeddings);
        let task =
            Task { pooling: task.pooling, window, outputs: task.outputs, loss: Box::new(task.loss) as BoxedLoss };
        let mut rng = ChaCha8Rng::seed_from_u64(recipe.seed);
        let initial = (0..task.outputs * config.hidden_size).map(|_| rng.random_range(-0.035f32..0.035));
        let initial = Tensor::from_iter(initial, &Device::Cpu)?.reshape((task.outputs, ()))?;
        weights.0.insert("classifier.weight".into(), initial);
        weights.0.insert("classifier.bias".into(), Tensor::new(vec![0f32; task.outputs], &Device::Cpu)?);
        if recipe.on_gpu {
            gpu::place(&config, &mut weights, DType::F32)?;
        }

        let mut vars = Vec::new();
        for (name, tensor) in weights.0.iter_mut().filter(|(name, _)| is_trained(name, &task, &recipe)) {
            let var = Var::from_tensor(tensor)?;
            *tensor = var.as_tensor().clone();
            vars.push((name.clone(), var));
        }
        Ok(Self {
            bert: Bert::new(&config, &weights)?,
            readout: Readout::new(&weights, task.pooling)?,
            classifier: Linear::new(&weights, "classifier")?,
            optimizer: AdamW::new(vars)?,
            epochs_done: 0,
            task,
            recipe,
            tokenizer,
        })
    }

    /// Goes on from an output layer that has the first of these outputs.
    pub fn adopt_outputs(&self, earlier: &Linear) -> Result<()> {
        let weights = self.trained()?;
        for (name, earlier) in [("classifier.weight", &earlier.weight), ("classifier.bias", &earlier.bias)] {
            weights.get(name)?.slice_set(earlier, 0, 0)?;
        }
        self.set_weights(&weights)
    }

    pub fn epochs_done(&self) -> usize {
        self.epochs_done
    }

    /// Trains on each example once, and gives their mean loss.
    pub fn epoch(&mut self, examples: &[Example], progress: &dyn Progress) -> Result<f32> {
        ensure!(!examples.is_empty(), "there are no examples to train on");
        let Recipe { epochs, batch_size, seed, .. } = self.recipe;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(1 + self.epochs_done as u64);
        let mut order: Vec<&Example> = examples.iter().collect();
        order.shuffle(&mut rng);

        let steps = examples.len().div_ceil(batch_size);
        progress.begin(&format!("epoch {} of {epochs}", self.epochs_done + 1), steps);
        let mut total_loss = 0.0;
        for (batch, step) in order.chunks_mut(batch_size).zip(self.epochs_done * steps..) {
            let share = (batch.len() as f64).recip();
            let parts: Vec<_> = self.parts(batch).into_iter().map(|part| (part, rng.random())).collect();
            for wave in parts.chunks(self.recipe.parts().at_once) {
                let results: Vec<_> = wave.par_iter().map(|(part, seed)| self.gradients(part, share, *seed)).collect();
                for result in results {
                    let (loss, gradients) = result?;
                    total_loss += loss;
                    self.optimizer.accumulate(gradients)?;
                }
            }
            self.optimizer.step(step + 1, self.recipe.learning_rate_at(step, epochs * steps))?;
            progress.advance(1);
        }
        self.epochs_done += 1;
        Ok(total_loss / examples.len() as f32)
    }

    /// Each example's logits.
    pub fn predict(&self, examples: &[Example]) -> Result<Vec<Vec<f32>>> {
        let predict = |part: &[Example]| Ok(self.logits(part.iter(), &mut Inference)?.to_vec2()?);
        let logits: Result<Vec<_>> = if self.recipe.on_gpu {
            examples.chunks(128).map(predict).collect()
        } else {
            examples.par_chunks(8).map(predict).collect()
        };
        Ok(logits?.concat())
    }

    /// The tensors that training changes or adds.
    pub fn trained(&self) -> Result<Weights> {
        self.optimizer.weights()
    }

    pub fn set_weights(&self, trained: &Weights) -> Result<()> {
        self.optimizer.set_weights(trained)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        self.optimizer.state().write(path)
    }

    /// Carries on from what `save` wrote after `epochs_done` epochs, as if there had been no break.
    pub fn resume(&mut self, path: &Path, epochs_done: usize) -> Result<()> {
        self.epochs_done = epochs_done;
        self.optimizer.restore(&Weights::read(path)?)
    }

    /// Deals the examples, longest first, into whole waves of parts with about as many tokens each.
    fn parts<'a>(&self, batch: &mut [&'a Example]) -> Vec<Vec<&'a Example>> {
        let length = |example: &Example| self.task.window.min(example.tokens.len() + 2);
        let tokens: usize = batch.iter().map(|example| length(example)).sum();
        let Parts { tokens: part_tokens, at_once } = self.recipe.parts();
        let count = tokens.div_ceil(part_tokens).next_multiple_of(at_once).min(batch.len());
        let mut parts = vec![(0, Vec::new()); count];
        batch.sort_by_key(|example| std::cmp::Reverse(length(example)));
        for &example in &*batch {
            if let Some((tokens, part)) = parts.iter_mut().min_by_key(|(tokens, _)| *tokens) {
                *tokens += length(example);
                part.push(example);
            }
        }
        parts.into_iter().map(|(_, part)| part).collect()
    }

    /// The part's summed loss, and the gradient of `share` of it.
    fn gradients(&self, part: &[&Example], share: f64, seed: u64) -> Result<(f32, GradStore)> {
        let mut hooks = Dropout { rate: self.recipe.dropout, rng: ChaCha8Rng::seed_from_u64(seed) };
        let logits = self.logits(part.iter().copied(), &mut hooks)?;
        let targets = Tensor::from_iter(part.iter().flat_map(|example| example.target.clone()), logits.device())?;
        let loss = (self.task.loss)(&logits, &targets.reshape((logits.dim(0)?, ()))?)?;
        Ok((loss.to_scalar()?, (loss * share)?.backward()?))
    }

    fn logits<'a>(&self, examples: impl Iterator<Item = &'a Example>, hooks: &mut impl Hooks) -> Result<Tensor> {
        let mut batch = Batch::default();
        examples.for_each(|example| batch.push(self.tokenizer.framed(&example.tokens, self.task.window)));
        let features = self.readout.forward(&self.bert.forward(&batch, hooks)?, &batch)?;
        Ok(self.classifier.forward(&hooks.dropout(features)?)?)
    }
}

fn is_trained(name: &str, task: &Task<BoxedLoss>, recipe: &Recipe) -> bool {
    match name.split('.').collect::<Vec<_>>()[..] {
        ["embeddings", ..] => recipe.frozen_layers == 0,
        ["encoder", "layer", index, ..] => index.parse().is_ok_and(|index: usize| index + 1 >= recipe.frozen_layers),
        ["pooler", ..] => task.pooling == Pooling::Pooler,
        _ => name.starts_with("classifier."),
    }
}

impl Recipe {
    fn parts(&self) -> Parts {
        if self.on_gpu { Parts { tokens: 14_000, at_once: 1 } } else { Parts { tokens: 900, at_once: 2 } }
    }

    fn learning_rate_at(&self, step: usize, steps: usize) -> f32 {
        let done = (step as f32 + 0.5) / steps as f32;
        match self.schedule {
            Schedule::Constant => self.learning_rate,
            Schedule::WarmUpAndDecay => self.learning_rate * (done / 0.06).min((1.0 - done) / 0.94),
        }
    }
}

struct Dropout {
    rate: f32,
    rng: ChaCha8Rng,
}

impl Hooks for Dropout {
    const ROUNDS: bool = true;

    fn dropout(&mut self, activations: Tensor) -> candle_core::Result<Tensor> {
        if self.rate > 0.0 { dropout(&activations, self.rate, self.rng.random()) } else { Ok(activations) }
    }
}
