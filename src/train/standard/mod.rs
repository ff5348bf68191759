//! Builds a `standard` model: fine-tunes the backbone, calibrates it, and distils the gate from it.

mod corpus;
mod gate;
mod objective;
mod teaching;
mod variations;

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;

pub use corpus::Corpus;
pub use gate::GateReport;

use super::evaluate::Evaluation;
use super::labels::Labelled;
use super::{Progress, Recipe, Schedule, Trainer, write_json};
use crate::encoder::{Checkpoint, Precision, Source};
use crate::method::standard::{GATE_WEIGHTS, Gate, Model, Standard, outputs};

pub const RECIPE: Recipe = Recipe {
    epochs: 3,
    batch_size: 32,
    learning_rate: 1.5e-4,
    schedule: Schedule::WarmUpAndDecay,
    dropout: 0.1,
    frozen_layers: 1,
    seed: 0,
    on_gpu: false,
};

/// Saved beside the model.
#[derive(Debug, Serialize)]
pub struct FineTuning {
    pub recipe: Recipe,
    pub training_sentences: usize,
    /// The mean loss of each epoch.
    pub losses: Vec<f32>,
    /// On the companies held out, without the gate.
    pub validation: Evaluation,
}

/// Leaves a model in `folder`, with a gate that passes everything until [`distil_gate`] replaces it.
pub fn fine_tune(
    backbone: &Source,
    corpus: &Corpus,
    teacher: Option<Standard>,
    recipe: Recipe,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<FineTuning> {
    let (held_out, training): (Vec<_>, Vec<_>) = corpus.labelled.iter().partition(|row| corpus.holds_out(row));
    let has_both =
        |rows: &[&Labelled]| [true, false].iter().all(|&is| rows.iter().any(|row| row.label.is_disclosure() == is));
    ensure!(
        has_both(&training) && has_both(&held_out),
        "{} labels are too few: training and validation each need disclosures and other sentences",
        corpus.labelled.len()
    );
    // A stratified sample restores natural shares, which rows chosen for being hard would distort.
    let sample: Vec<_> = held_out.iter().copied().filter(|row| row.label.weight.is_some()).collect();
    let validation = if has_both(&sample) { sample } else { held_out };

    // A student has too much to learn to overfit, and dropout would only skew its probabilities.
    let recipe = if teacher.is_some() { Recipe { dropout: 0.0, ..recipe } } else { recipe };
    let checkpoint = Checkpoint::load(backbone)?;
    let tokenizer = &checkpoint.tokenizer;
    let training = match teacher {
        Some(teacher) => teaching::from_teacher(&teacher, &training, corpus, (tokenizer, recipe.seed), progress)?,
        None => teaching::from_labels(&training, tokenizer)?,
    };
    let validation_examples = teaching::from_labels(&validation, tokenizer)?;
    let evaluate = |logits: &[Vec<f32>]| {
        let scores: Vec<_> = logits.iter().map(|logits| outputs::score(logits)).collect();
        Evaluation::new(validation.iter().map(|row| &row.label).zip(&scores))
    };

    let mut trainer = Trainer::new(checkpoint.clone(), objective::TASK, recipe.clone())?;
    let (mut losses, mut logits) = (Vec::new(), Vec::new());
    for epoch in 1..=recipe.epochs {
        let loss = trainer.epoch(&training, progress)?;
        logits = trainer.predict(&validation_examples)?;
        let Evaluation { disclosure, first_goal, kind, .. } = evaluate(&logits);
        tracing::info!(
            epoch,
            loss,
            disclosure.precision,
            disclosure.recall,
            disclosure.f1,
            first_goal,
            kind,
            "validated"
        );
        losses.push(loss);
    }

    let calibration = objective::Calibration::fit(validation.iter().map(|row| &row.label).zip(&logits));
    logits.iter_mut().for_each(|logits| calibration.apply(logits));
    let trained = calibration.fold_into(trainer.trained()?)?;
    let open_gate = Gate::new(&vec![0.0; GATE_WEIGHTS], f32::MIN);
    Model::new(backbone, &checkpoint.weights, &trained, &open_gate)?.write(folder)?;
    let report = FineTuning { recipe, training_sentences: training.len(), losses, validation: evaluate(&logits) };
    write_json(&folder.join("fine-tuning.json"), &report)?;
    Ok(report)
}

/// Gives the model in `folder` a gate that has learnt from it.
pub fn distil_gate(
    corpus: &Corpus,
    precision: Precision,
    seed: u64,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<GateReport> {
    let model = Model::read(folder)?;
    let teacher = Standard::load(&model, None, precision)?;
    let (gate, report) = gate::distil(&gate::teach(&teacher, corpus, progress)?, seed)?;
    model.with_gate(&gate)?.write(folder)?;
    write_json(&folder.join("gate.json"), &report)?;
    Ok(report)
}
