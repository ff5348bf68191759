//! Teaches the gate to drop what the fine-tuned model would drop.

use anyhow::{Result, ensure};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use super::corpus::{Corpus, is_held_out};
use super::teaching;
use crate::method::probability::sigmoid;
use crate::method::standard::outputs::{RELEVANCE, THRESHOLD};
use crate::method::standard::{GATE_WEIGHTS, Gate, MISS_COST, Standard, gate_features};
use crate::train::Progress;

const EPOCHS: usize = 4;
const LEARNING_RATE: f32 = 1.0;
/// The share of features left out of each update, so that no one word carries a disclosure alone.
const FEATURE_DROPOUT: f64 = 0.2;
/// The most of the held-out disclosures that the gate may lose.
const LOSS: f64 = 0.008;

/// On the companies held out.
#[derive(Debug, Serialize)]
pub struct GateReport {
    pub training_sentences: usize,
    pub threshold: f32,
    pub disclosures: usize,
    pub disclosures_kept: f64,
    /// Of the unlabelled sentences, if there are any.
    pub sentences_passed: Option<f64>,
}

pub(super) struct Row {
    features: Vec<u32>,
    /// The teacher's.
    probability: f32,
    is_held_out: bool,
    is_labelled: bool,
}

/// Every sentence of the corpus, with the teacher's score.
pub(super) fn teach(teacher: &Standard, corpus: &Corpus, progress: &dyn Progress) -> Result<Vec<Row>> {
    let labelled = corpus.labelled.iter().map(|row| (&row.text, corpus.holds_out(row), true));
    let unlabelled = corpus.unlabelled.iter().map(|(file, text)| (text, is_held_out(file), false));
    let sentences: Vec<_> = labelled.chain(unlabelled).collect();
    let texts: Vec<&str> = sentences.iter().map(|(text, ..)| text.as_str()).collect();
    let verdicts = teaching::logits(teacher, &texts, "scoring sentences for the gate", progress)?;
    let row = |((text, is_held_out, is_labelled), logits): ((&String, bool, bool), Vec<f32>)| Row {
        features: gate_features(text),
        probability: sigmoid(logits[RELEVANCE]),
        is_held_out,
        is_labelled,
    };
    Ok(sentences.into_par_iter().zip(verdicts).map(row).collect())
}

pub(super) fn distil(rows: &[Row], seed: u64) -> Result<(Gate, GateReport)> {
    let (held_out, mut training): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.is_held_out);
    let mut gate = Gate::new(&fit(&mut training, seed), 0.0);

    let logits = |wanted: fn(&Row) -> bool| {
        held_out.iter().filter(|row| wanted(row)).map(|row| gate.logit(&row.features)).collect()
    };
    let mut of_disclosures: Vec<f32> = logits(|row| row.probability >= THRESHOLD);
    let of_unlabelled: Vec<f32> = logits(|row| !row.is_labelled);
    ensure!(!of_disclosures.is_empty(), "no disclosure is held out to set the gate's threshold by");
    of_disclosures.sort_by(f32::total_cmp);
    // Zero is what unfamiliar text scores, and that must pass.
    gate.threshold = of_disclosures[(LOSS * of_disclosures.len() as f64) as usize].min(0.0);

    let passed =
        |logits: &[f32]| logits.iter().filter(|&&logit| logit >= gate.threshold).count() as f64 / logits.len() as f64;
    let report = GateReport {
        training_sentences: training.len(),
        threshold: gate.threshold,
        disclosures: of_disclosures.len(),
        disclosures_kept: passed(&of_disclosures),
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
