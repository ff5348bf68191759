//! Teaches a gate to drop what its fine-tuned model would drop.

use anyhow::{Result, ensure};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use super::sentences::Unlabelled;
use crate::method::model::{GATE_WEIGHTS, Gate, MISS_COST, gate_features};
use crate::method::probability::sigmoid;

const EPOCHS: usize = 4;
const LEARNING_RATE: f32 = 1.0;
/// The share of features left out of each update, so that no one word carries a sentence alone.
const FEATURE_DROPOUT: f64 = 0.2;
/// Below this logit of a gate that knows only the labels, a sentence is not worth the model's time.
const PLAINLY_UNWANTED: f32 = -4.0;

pub struct Sentence<'a> {
    pub text: &'a str,
    /// Whether it is wanted, if it is labelled.
    pub label: Option<bool>,
    pub is_held_out: bool,
}

impl<'a> From<&'a Unlabelled> for Sentence<'a> {
    fn from(sentence: &'a Unlabelled) -> Self {
        Self { text: &sentence.text, label: None, is_held_out: sentence.is_held_out }
    }
}

/// On the companies held out.
#[derive(Debug, Serialize)]
pub struct GateReport {
    pub training_sentences: usize,
    pub threshold: f32,
    /// The sentences that the model finds, and the share of them that pass.
    pub wanted: usize,
    pub wanted_kept: f64,
    /// Of the unlabelled sentences, if there are any.
    pub sentences_passed: Option<f64>,
}

/// What a gate may drop of the held-out sentences that its model wants.
pub struct Allowance {
    pub share: f64,
    /// Only those count that a label wants too.
    pub needs_label: bool,
}

struct Row<'a> {
    sentence: &'a Sentence<'a>,
    features: Vec<u32>,
    probability: f32,
}

/// `judge` gives the model's probability that each text is wanted.
pub fn distil(
    sentences: &[Sentence],
    judge: impl FnOnce(&[&str]) -> Result<Vec<f32>>,
    allowance: Allowance,
    seed: u64,
) -> Result<(Gate, GateReport)> {
    let row = |sentence| {
        let &Sentence { text, label, .. } = sentence;
        Row { sentence, features: gate_features(text), probability: f32::from(label == Some(true)) }
    };
    let mut rows: Vec<_> = sentences.par_iter().map(row).collect();
    let is_settled = |row: &Row| row.sentence.label.is_some() && !row.sentence.is_held_out;
    let rough = Gate::new(&fit(&mut Vec::from_iter(rows.iter().filter(|row| is_settled(row))), seed), 0.0);
    let is_doubtful = |row: &Row| row.sentence.label.is_some() || rough.logit(&row.features) >= PLAINLY_UNWANTED;
    let doubtful: Vec<_> = rows.iter_mut().filter(|row| !is_settled(row) && is_doubtful(row)).collect();
    let verdicts = judge(&Vec::from_iter(doubtful.iter().map(|row| row.sentence.text)))?;
    doubtful.into_iter().zip(verdicts).for_each(|(row, verdict)| row.probability = verdict);

    let (held_out, mut training): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.sentence.is_held_out);
    let mut gate = Gate::new(&fit(&mut training, seed), 0.0);
    let logits = |is_taken: &dyn Fn(&Row) -> bool| {
        held_out.iter().filter(|row| is_taken(row)).map(|row| gate.logit(&row.features)).collect()
    };
    let mut of_wanted: Vec<f32> =
        logits(&|row| row.probability >= 0.5 && (!allowance.needs_label || row.sentence.label == Some(true)));
    let of_unlabelled: Vec<f32> = logits(&|row| row.sentence.label.is_none());
    ensure!(!of_wanted.is_empty(), "the model finds nothing among the held-out sentences to set the gate by");
    of_wanted.sort_by(f32::total_cmp);
    // Zero is what unfamiliar text scores, and that must pass.
    gate.threshold = of_wanted[(allowance.share * of_wanted.len() as f64) as usize].min(0.0);

    let passed =
        |logits: &[f32]| logits.iter().filter(|&&logit| logit >= gate.threshold).count() as f64 / logits.len() as f64;
    let report = GateReport {
        training_sentences: training.len(),
        threshold: gate.threshold,
        wanted: of_wanted.len(),
        wanted_kept: passed(&of_wanted),
        sentences_passed: (!of_unlabelled.is_empty()).then(|| passed(&of_unlabelled)),
    };
    Ok((gate, report))
}

/// Logistic regression by AdaGrad.
fn fit(rows: &mut [&Row], seed: u64) -> Vec<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (mut weights, mut squares) = (vec![0.0; GATE_WEIGHTS], vec![1f32; GATE_WEIGHTS]);
    for _ in 0..EPOCHS {
        rows.shuffle(&mut rng);
        for row in rows.iter() {
            let kept: Vec<_> =
                row.features.iter().map(|&at| at as usize).filter(|_| !rng.random_bool(FEATURE_DROPOUT)).collect();
            let scale = (row.features.len().max(1) as f32).sqrt().recip() / (1.0 - FEATURE_DROPOUT as f32);
            let logit = kept.iter().map(|&at| weights[at]).sum::<f32>() * scale;
            let (given, wanted) = (sigmoid(logit), row.probability);
            let gradient = ((1.0 - wanted) * given - MISS_COST * wanted * (1.0 - given)) * scale;
            for at in kept {
                squares[at] += gradient * gradient;
                weights[at] -= LEARNING_RATE * gradient / squares[at].sqrt();
            }
        }
    }
    weights
}
