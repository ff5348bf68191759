//! Builds the model of search by meaning: fits the projection of sentences, and trains the encoder of queries.

mod objective;
mod questions;
mod subspace;

use anyhow::{Result, ensure};
use candle_core::{Device, Tensor};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde::Serialize;

pub use questions::{Question, Questions};

use super::{Example, Progress, Recipe, Schedule, Task, Trainer, read_all};
use crate::encoder::plain::Linear;
use crate::encoder::{Checkpoint, Encoder, Pooling, Precision, Weights};
use crate::method::meaning::{DIMENSIONS, PROJECTION, SearchModel, project, unit_rows};
use crate::method::standard::WINDOW;
use objective::Objective;

pub const RECIPE: Recipe = Recipe {
    epochs: 6,
    batch_size: 64,
    learning_rate: 1e-4,
    schedule: Schedule::WarmUpAndDecay,
    dropout: 0.1,
    frozen_layers: 1,
    seed: 0,
    on_gpu: false,
};

/// Of each matrix's change. It keeps the file at 2 MB.
const RANK: usize = 20;
/// People search for topics more often than for one sentence.
const TOPIC_REPEATS: usize = 2;
/// One question in this many is random letters.
const NONSENSE_ONE_IN: usize = 50;

#[derive(Debug, Serialize)]
pub struct Training {
    pub recipe: Recipe,
    pub sentences: usize,
    pub examples: usize,
    /// The mean loss of each epoch.
    pub losses: Vec<f32>,
}

/// Each of `sentences` is there once.
pub fn train(
    backbone: Checkpoint,
    (sentences, questions): (&[String], Questions),
    recipe: Recipe,
    (precision, progress): (Precision, &dyn Progress),
) -> Result<(SearchModel, Training)> {
    ensure!(sentences.len() > DIMENSIONS, "it needs over {DIMENSIONS} stored disclosures; import some filings first");
    let encoder = Encoder::new(backbone.clone(), Pooling::Mean, WINDOW, precision)?;
    let texts: Vec<_> = sentences.iter().map(String::as_str).collect();
    let encode = |texts: &[&str]| Ok(encoder.encode_texts(texts.iter().copied())?.to_vec2::<f32>()?);
    let pooled = Tensor::new(read_all(&texts, (precision, progress), "encoding disclosures", encode)?, &Device::Cpu)?;
    let projection = fit_projection(&pooled)?;

    let mut rng = ChaCha8Rng::seed_from_u64(recipe.seed);
    let mut asked = questions.of_sentences;
    (0..TOPIC_REPEATS).for_each(|_| asked.extend_from_slice(&questions.of_topics));
    asked.extend((0..asked.len() / NONSENSE_ONE_IN).map(|_| Question::nonsense(&mut rng)));
    let objective = Objective { sentences: project(&projection, &pooled)?, questions: asked.clone() };
    let loss = move |outputs: &Tensor, targets: &Tensor| objective.loss(outputs, targets);
    let task = Task { pooling: Pooling::Mean, window: WINDOW, outputs: DIMENSIONS + 1, loss };
    let mut trainer = Trainer::new(backbone.clone(), task, recipe.clone())?;
    // Queries start where the backbone puts them. The last output starts off zero, where it would have no gradient.
    let bias = Tensor::from_iter((0..=DIMENSIONS).map(|at| f32::from(at == DIMENSIONS)), &Device::Cpu)?;
    trainer.adopt_outputs(&Linear { weight: projection.weight.clone(), bias })?;

    let mut model = SearchModel { tensors: Weights::default(), backbone_digest: backbone.weights.digest()? };
    let mut losses = Vec::new();
    for _ in 0..recipe.epochs {
        let example = |(at, question): (usize, &Question)| {
            Ok(Example { tokens: backbone.tokenizer.tokenize(&question.varied(&mut rng))?, target: vec![at as f32] })
        };
        let examples = asked.iter().enumerate().map(example).collect::<Result<Vec<_>>>()?;
        losses.push(trainer.epoch(&examples, progress)?);
        // Cut after every epoch, so that the next makes up for what the cut lost.
        model.tensors = thin_change(&backbone.weights, trainer.trained()?)?;
        trainer.set_weights(&model.applied_to(&backbone.weights)?)?;
    }
    model.tensors.0.insert(format!("{PROJECTION}.weight"), projection.weight);
    model.tensors.0.insert(format!("{PROJECTION}.bias"), projection.bias);
    Ok((model, Training { recipe, sentences: sentences.len(), examples: asked.len(), losses }))
}

/// Onto the principal components, turned at random so that each dimension needs the same range of 8 bits.
fn fit_projection(pooled: &Tensor) -> Result<Linear> {
    let units = unit_rows(pooled)?;
    let mean = units.mean_keepdim(0)?;
    let components = subspace::principal(&units.broadcast_sub(&mean)?, DIMENSIONS)?;
    let weight = subspace::random_basis(DIMENSIONS, DIMENSIONS)?.matmul(&components)?;
    Ok(Linear { bias: mean.matmul(&weight.t()?)?.neg()?.flatten_all()?, weight })
}

/// The tensors of a [`SearchModel`].
fn thin_change(original: &Weights, trained: Weights) -> Result<Weights> {
    let mut thin = Weights::default();
    for (name, tensor) in trained.0 {
        let Some(original) = original.0.get(&name).filter(|original| original.rank() == 2) else {
            thin.0.insert(name, tensor);
            continue;
        };
        let change = (tensor - original)?;
        let right = subspace::principal(&change, RANK)?;
        thin.0.insert(format!("{name}.left"), change.matmul(&right.t()?)?);
        thin.0.insert(format!("{name}.right"), right);
    }
    Ok(thin)
}
