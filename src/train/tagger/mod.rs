//! Builds the tagger: fine-tunes the backbone on pledges and figures, and distils the gate of pledges from it.

mod figure_examples;
mod objective;
mod pledge_examples;

use std::path::Path;

use anyhow::{Result, ensure};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::evaluate::Figures;
use super::figures::labels::LabelledLine;
use super::pledges::evaluate::PledgeEvaluation;
use super::pledges::labels::Marked;
use super::sentences::Unlabelled;
use super::{Example, GateReport, Progress, Recipe, Start, Trainer, figures, gate, read_all, write_json};
use crate::encoder::plain::Linear;
use crate::encoder::{Precision, TokenId};
use crate::method::Passage;
use crate::method::model::Model;
use crate::method::tagger::{Reader, Tagger, outputs};

pub const RECIPE: Recipe = Recipe { epochs: 6, batch_size: 48, learning_rate: 3e-4, ..super::standard::RECIPE };

/// Pledges are so rare that what the tagger finds far from any is mostly its error, which the gate should drop.
const GATE_LOSS: gate::Allowance = gate::Allowance { share: 0.01, needs_label: true };

/// Most rows of tables have no figure, and are long. An epoch takes this share of those.
const PLAIN_ROW_SHARE: f64 = 0.5;

/// Saved beside the model.
#[derive(Debug, Serialize)]
pub struct FineTuning {
    pub recipe: Recipe,
    pub training_sentences: usize,
    /// The mean loss of each epoch.
    pub losses: Vec<f32>,
    pub validation: Validation,
}

/// On the passages held out, without the gate: the real ones, if there are any.
#[derive(Debug, Serialize)]
pub struct Validation {
    #[serde(flatten)]
    pub pledges: PledgeEvaluation,
    pub figures: Figures,
}

/// Leaves a model in `folder`, with a gate that passes everything until [`distil_gate`] replaces it.
pub fn fine_tune(
    start: &Start,
    (marked, lines): (&[Marked], &[LabelledLine]),
    recipe: Recipe,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<FineTuning> {
    let (mut held_out, training): (Vec<_>, Vec<_>) = marked.iter().partition(|one| one.is_held_out);
    let (mut held_out_lines, training_lines): (Vec<_>, Vec<_>) = lines.iter().partition(|one| one.is_held_out);
    let has_pledges = |rows: &[&Marked]| rows.iter().any(|one| !one.pledges.is_empty());
    ensure!(
        has_pledges(&training) && has_pledges(&held_out),
        "{} labelled sentences are too few: training and validation each need pledges",
        marked.len()
    );
    if held_out.iter().any(|one| one.is_real && !one.pledges.is_empty()) {
        held_out.retain(|one| one.is_real);
    }
    if held_out_lines.iter().any(|one| one.is_real && !one.tags.is_empty()) {
        held_out_lines.retain(|one| one.is_real);
    }
    let reader = Reader::new(start.checkpoint.tokenizer.clone())?;
    let mut trainer = Trainer::new(start.checkpoint.clone(), objective::TASK, recipe.clone())?;
    let earlier = Linear::new(&start.checkpoint.weights, "classifier").ok();
    // A tagger of pledges alone has the first of the outputs.
    let is_taggers = |earlier: &Linear| [outputs::METRIC.start, outputs::COUNT].contains(&earlier.bias.elem_count());
    if let Some(earlier) = earlier.filter(is_taggers) {
        trainer.adopt_outputs(&earlier)?;
    }
    let (mut losses, mut rng) = (Vec::new(), ChaCha8Rng::seed_from_u64(recipe.seed));
    let validation = loop {
        let loss = trainer.epoch(&examples(&reader, &training, &training_lines, &mut rng)?, progress)?;
        losses.push(loss);
        let validation = validate(&trainer, &reader, &held_out, &held_out_lines)?;
        let (pledges, figures) = (validation.pledges.pledges, validation.figures);
        tracing::info!(
            epoch = losses.len(),
            loss,
            pledges.precision,
            pledges.recall,
            figures.precision,
            figures.recall,
            "validated"
        );
        if losses.len() >= recipe.epochs {
            break validation;
        }
    };
    start.finish(trainer.trained()?)?.write(folder)?;
    let report = FineTuning { recipe, training_sentences: training.len() + training_lines.len(), losses, validation };
    write_json(&folder.join("fine-tuning.json"), &report)?;
    Ok(report)
}

/// An epoch's.
fn examples(reader: &Reader, rows: &[&Marked], lines: &[&LabelledLine], rng: &mut ChaCha8Rng) -> Result<Vec<Example>> {
    let is_drawn = |one: &&&LabelledLine| {
        !one.tags.is_empty() || one.line.numbers[0].cell.is_none() || rng.random_bool(PLAIN_ROW_SHARE)
    };
    let lines = Vec::from_iter(lines.iter().filter(is_drawn));
    let of_pledges = rows.iter().map(|one| pledge_examples::examples(reader, one, rng));
    let of_figures = lines.iter().map(|one| figure_examples::examples(reader, one));
    let examples = of_pledges.chain(of_figures).collect::<Result<Vec<_>>>()?;
    Ok(objective::varied(&Vec::from_iter(examples.into_iter().flatten()), rng))
}

fn validate(trainer: &Trainer, reader: &Reader, rows: &[&Marked], lines: &[&LabelledLine]) -> Result<Validation> {
    let logits = |sequences: &[Vec<TokenId>]| {
        let example = |tokens: &Vec<TokenId>| Example { tokens: tokens.clone(), target: Vec::new() };
        trainer.predict(&Vec::from_iter(sequences.iter().map(example)))
    };
    let pledges = reader.pledges(&Vec::from_iter(rows.iter().map(|one| &one.passage)), &logits)?;
    let tags = reader.figures(&Vec::from_iter(lines.iter().map(|one| &one.line)), &logits)?;
    Ok(Validation {
        pledges: PledgeEvaluation::new(rows.iter().zip(&pledges).map(|(one, found)| (&one.truths[..], &found[..]))),
        figures: figures::evaluate::of_lines(lines, &tags),
    })
}

/// Gives the model in `folder` a gate that has learnt from it.
pub fn distil_gate(
    (marked, unlabelled): (&[Marked], &[Unlabelled]),
    precision: Precision,
    seed: u64,
    folder: &Path,
    progress: &dyn Progress,
) -> Result<GateReport> {
    let model = Model::read(folder)?;
    let teacher = Tagger::load(&model, None, precision)?;
    let labelled = marked.iter().map(|one| gate::Sentence {
        text: one.passage.text(),
        label: Some(!one.pledges.is_empty()),
        is_held_out: one.is_held_out,
    });
    let sentences: Vec<_> = labelled.chain(unlabelled.iter().map(gate::Sentence::from)).collect();
    let judge = |texts: &[&str]| {
        read_all(texts, (precision, progress), "tagging sentences for the gate", |part| {
            let passages: Vec<_> = part.iter().map(|text| Passage::from_text(text)).collect();
            teacher.probabilities(&Vec::from_iter(&passages))
        })
    };
    let (gate, report) = gate::distil(&sentences, judge, GATE_LOSS, seed)?;
    model.with_gate(&gate)?.write(folder)?;
    write_json(&folder.join("gate.json"), &report)?;
    Ok(report)
}
