//! What a model learns from: labels, and the verdicts of a larger model that has learnt from them first.

use anyhow::Result;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::corpus::Corpus;
use super::objective;
use super::variations::variation;
use crate::encoder::Tokenizer;
use crate::method::Method;
use crate::method::probability::sigmoid;
use crate::method::standard::Standard;
use crate::method::standard::outputs::{RELEVANCE, THEME};
use crate::train::labels::Labelled;
use crate::train::{Example, Progress, read_all};

/// Below this probability a sentence is plainly no disclosure. Most are, and teach little, so few of them are kept.
const PLAIN: f32 = 0.005;
const PLAIN_KEPT: f64 = 0.25;
/// For each sentence that is not plain.
const VARIATIONS: usize = 3;

/// A rehearsed sentence is in one epoch of this many, unless the model is less sure of it than this.
const REHEARSAL_CYCLE: usize = 4;
const SURE: f32 = 0.96;

/// What each epoch is drawn from.
#[derive(Default)]
pub(super) struct Lessons {
    pub always: Vec<Example>,
    pub in_turn: Vec<Example>,
}

impl Lessons {
    /// Rows that `model` has learnt, with its verdicts, which keep what its teacher taught it.
    pub fn add_rehearsal(&mut self, model: &Standard, rows: &[&Labelled], progress: &dyn Progress) -> Result<()> {
        let texts: Vec<&str> = rows.iter().map(|row| &*row.text).collect();
        for (row, verdict) in rows.iter().zip(logits(model, &texts, "asking the model to start from", progress)?) {
            let is_new = row.label.theme.is_some() && verdict.get(THEME).is_none();
            let is_sure = sigmoid(verdict[RELEVANCE].abs()) >= SURE;
            let target = objective::target(Some(&row.label), Some(&verdict));
            let example = Example { tokens: model.candidate(&row.text)?.tokens, target };
            if is_sure && !is_new { &mut self.in_turn } else { &mut self.always }.push(example);
        }
        Ok(())
    }

    pub fn of_epoch(&self, epoch: usize) -> Vec<Example> {
        let turn = self.in_turn.iter().skip(epoch % REHEARSAL_CYCLE).step_by(REHEARSAL_CYCLE);
        self.always.iter().chain(turn).cloned().collect()
    }
}

pub(super) fn from_labels(rows: &[&Labelled], tokenizer: &Tokenizer) -> Result<Vec<Example>> {
    let example = |row: &&Labelled| {
        Ok(Example { tokens: tokenizer.tokenize(&row.text)?, target: objective::target(Some(&row.label), None) })
    };
    rows.par_iter().map(example).collect()
}

/// The labelled `rows`, the unlabelled sentences that are not held out, and variations on both.
pub(super) fn from_teacher(
    teacher: &Standard,
    rows: &[&Labelled],
    corpus: &Corpus,
    (tokenizer, seed): (&Tokenizer, u64),
    progress: &dyn Progress,
) -> Result<Vec<Example>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let unlabelled = corpus.unlabelled.iter().filter(|row| !row.is_held_out);
    let real: Vec<&str> = rows.iter().map(|row| &*row.text).chain(unlabelled.map(|row| &*row.text)).collect();
    let verdicts = logits(teacher, &real, "asking the teacher", progress)?;
    let is_plain = |verdict: &[f32]| sigmoid(verdict[RELEVANCE]) < PLAIN;

    let telling: Vec<_> = real.iter().zip(&verdicts).filter(|(_, of)| !is_plain(of)).map(|(text, _)| *text).collect();
    let varied: Vec<_> = (0..VARIATIONS * telling.len()).map(|_| variation(&telling, &real, &mut rng)).collect();
    let varied: Vec<&str> = varied.iter().map(String::as_str).collect();
    let of_varied = logits(teacher, &varied, "asking the teacher about variations", progress)?;

    let labels = rows.iter().map(|row| Some(&row.label)).chain(std::iter::repeat(None));
    let lessons = real.iter().chain(&varied).zip(labels).zip(verdicts.iter().chain(&of_varied));
    let kept: Vec<_> =
        lessons.filter(|((_, label), of)| label.is_some() || !is_plain(of) || rng.random_bool(PLAIN_KEPT)).collect();
    let example = |((text, label), verdict): ((&&str, _), &Vec<f32>)| {
        Ok(Example { tokens: tokenizer.tokenize(text)?, target: objective::target(label, Some(verdict)) })
    };
    kept.into_par_iter().map(example).collect()
}

/// What `model` says of each text, without its gate.
pub(super) fn logits(model: &Standard, texts: &[&str], stage: &str, progress: &dyn Progress) -> Result<Vec<Vec<f32>>> {
    read_all(texts, (model.info().precision, progress), stage, |part| {
        model.logits(&part.iter().map(|text| model.candidate(text)).collect::<Result<Vec<_>>>()?)
    })
}
