//! Builds a `standard` model: fine-tunes the backbone, calibrates it, and distils the gate from it.

mod corpus;
mod objective;
mod teaching;
mod variations;

use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;

pub use corpus::Corpus;

use super::evaluate::Evaluation;
use super::labels::Labelled;
use super::{GateReport, Progress, Recipe, Schedule, Start, Trainer, gate, write_json};
use crate::encoder::Precision;
use crate::encoder::plain::Linear;
use crate::method::model::Model;
use crate::method::probability::sigmoid;
use crate::method::standard::{Standard, outputs};
use teaching::Lessons;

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

const GATE_LOSS: gate::Allowance = gate::Allowance { share: 0.008, needs_label: false };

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
    start: &Start,
    corpus: &Corpus,
    teacher: Option<Standard>,
    recipe: Recipe,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<FineTuning> {
    let (held_out, training): (Vec<_>, Vec<_>) = corpus.all_labelled().partition(|row| row.is_held_out());
    let has_both =
        |rows: &[&Labelled]| [true, false].iter().all(|&is| rows.iter().any(|row| row.label.is_disclosure() == is));
    ensure!(
        has_both(&training) && has_both(&held_out),
        "{} labels are too few: training and validation each need disclosures and other sentences",
        corpus.all_labelled().count()
    );
    // A stratified sample restores natural shares, which rows chosen for being hard would distort.
    let sample: Vec<_> = held_out.iter().copied().filter(|row| row.label.weight.is_some()).collect();
    let validation = if has_both(&sample) { sample } else { held_out };

    // A student has too much to learn to overfit, and dropout would only skew its probabilities.
    let recipe = if teacher.is_some() { Recipe { dropout: 0.0, ..recipe } } else { recipe };
    let lessons = lessons(start, corpus, teacher, &recipe, progress)?;
    let validation_examples = teaching::from_labels(&validation, &start.checkpoint.tokenizer)?;
    let evaluate = |logits: &[Vec<f32>]| {
        let scores: Vec<_> = logits.iter().map(|logits| outputs::score(logits)).collect();
        Evaluation::new(validation.iter().map(|row| &row.label).zip(&scores))
    };

    let mut trainer = Trainer::new(start.checkpoint.clone(), objective::TASK, recipe.clone())?;
    if start.model.is_some() {
        trainer.adopt_outputs(&Linear::new(&start.checkpoint.weights, "classifier")?)?;
    }
    let (mut losses, mut logits) = (Vec::new(), Vec::new());
    for epoch in 1..=recipe.epochs {
        let loss = trainer.epoch(&lessons.of_epoch(epoch), progress)?;
        logits = trainer.predict(&validation_examples)?;
        let Evaluation { disclosure, first_goal, kind, theme, .. } = evaluate(&logits);
        tracing::info!(
            epoch,
            loss,
            disclosure.precision,
            disclosure.recall,
            disclosure.f1,
            first_goal,
            kind,
            theme,
            "validated"
        );
        losses.push(loss);
    }

    let calibration = objective::Calibration::fit(validation.iter().map(|row| &row.label).zip(&logits));
    logits.iter_mut().for_each(|logits| calibration.apply(logits));
    let mut trained = calibration.fold_into(trainer.trained()?)?;
    let examples = || lessons.always.iter().chain(&lessons.in_turn);
    if !examples().any(|example| example.target[outputs::THEME].iter().any(|&share| share > 0.0)) {
        objective::drop_themes(&mut trained)?;
    }
    start.finish(trained)?.write(folder)?;
    let report = FineTuning { recipe, training_sentences: examples().count(), losses, validation: evaluate(&logits) };
    write_json(&folder.join("fine-tuning.json"), &report)?;
    Ok(report)
}

fn lessons(
    start: &Start,
    corpus: &Corpus,
    teacher: Option<Standard>,
    recipe: &Recipe,
    progress: &dyn Progress,
) -> Result<Lessons> {
    let [new, rehearsed] = [&corpus.labelled, &corpus.rehearsed]
        .map(|rows| rows.iter().filter(|row| !row.is_held_out()).collect::<Vec<_>>());
    let tokenizer = &start.checkpoint.tokenizer;
    let always = match teacher {
        Some(teacher) => teaching::from_teacher(&teacher, &new, corpus, (tokenizer, recipe.seed), progress)?,
        None => teaching::from_labels(&new, tokenizer)?,
    };
    let mut lessons = Lessons { always, ..Lessons::default() };
    if let Some(model) = &start.model {
        let precision = if recipe.on_gpu { Precision::Bf16 } else { Precision::Int8 };
        lessons.add_rehearsal(&Standard::load(model, None, precision)?, &rehearsed, progress)?;
    }
    Ok(lessons)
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
    let labelled = corpus.all_labelled().map(|row| gate::Sentence {
        text: &row.text,
        label: Some(row.label.is_disclosure()),
        is_held_out: row.is_held_out(),
    });
    let sentences: Vec<_> = labelled.chain(corpus.unlabelled.iter().map(gate::Sentence::from)).collect();
    let judge = |texts: &[&str]| {
        let logits = teaching::logits(&teacher, texts, "scoring sentences for the gate", progress)?;
        Ok(logits.iter().map(|logits| sigmoid(logits[outputs::RELEVANCE])).collect())
    };
    let (gate, report) = gate::distil(&sentences, judge, GATE_LOSS, seed)?;
    model.with_gate(&gate)?.write(folder)?;
    write_json(&folder.join("gate.json"), &report)?;
    Ok(report)
}
