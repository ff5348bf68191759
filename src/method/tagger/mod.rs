//! Reads pledges and figures, under either method: a cheap gate, then a fine-tuned encoder that marks words.
//!
//! A first pass finds each pledge's *anchor*, the one token that tells it from the sentence's other pledges: its figure
//! or, failing that, its deadline or subject. A further pass for each anchor, with a marker before it, finds the terms
//! that belong to that pledge, and judges the anchor again. So any number of pledges can share a deadline, and none takes another's baseline.

mod amount;
mod figures;
pub mod marks;
pub mod outputs;
mod reader;
pub mod window;
pub mod wording;

use anyhow::{Result, ensure};

pub use reader::Reader;

use super::figures::{Line, Mention};
use super::model::{Gate, Model};
use super::{Passage, model_digest};
use crate::domain::Pledge;
use crate::encoder::plain::Linear;
use crate::encoder::{Encoder, Pooling, Precision, Source, TokenId};

/// Rises whenever the same files would give other pledges or figures.
const REVISION: &str = "3";

pub struct Tagger {
    digest: String,
    gate: Gate,
    reader: Reader,
    encoder: Encoder,
    classifier: Linear,
}

impl Tagger {
    /// `backbone` names another place to find the checkpoint that the model was trained from.
    pub fn load(model: &Model, backbone: Option<&Source>, precision: Precision) -> Result<Self> {
        let checkpoint = model.checkpoint(backbone)?;
        let classifier = Linear::new(&checkpoint.weights, "classifier")?;
        ensure!(
            classifier.bias.dims() == [outputs::COUNT],
            "the tagger has other outputs than this version reads; train it again"
        );
        Ok(Self {
            digest: model_digest(&[REVISION, &model.digest(), precision.as_str()]),
            gate: model.gate()?,
            reader: Reader::new(checkpoint.tokenizer.clone())?,
            classifier,
            encoder: Encoder::new(checkpoint, Pooling::Tokens, window::WINDOW, precision)?,
        })
    }

    pub fn digest(&self) -> &str {
        &self.digest
    }

    /// Each passage's pledges, whatever the other passages are.
    pub fn pledges(&self, passages: &[Passage]) -> Result<Vec<Vec<Pledge>>> {
        let is_passed: Vec<_> = passages.iter().map(|passage| self.gate.drops(passage.text()).is_none()).collect();
        let passed: Vec<_> = passages.iter().zip(&is_passed).filter(|(_, is)| **is).map(|(one, _)| one).collect();
        let mut found = self.reader.pledges(&passed, &|sequences| self.logits(sequences))?.into_iter();
        Ok(is_passed.into_iter().map(|is| is.then(|| found.next()).flatten().unwrap_or_default()).collect())
    }

    /// In the order of the lines.
    pub fn figures(&self, lines: &[Line]) -> Result<Vec<Mention>> {
        let tags = self.reader.figures(&Vec::from_iter(lines), &|sequences| self.logits(sequences))?;
        Ok(lines.iter().zip(tags).flat_map(|(line, tags)| tags.into_iter().filter_map(|tag| line.read(tag))).collect())
    }

    /// Of each passage's surest pledge, or zero, without the gate.
    pub fn probabilities(&self, passages: &[&Passage]) -> Result<Vec<f32>> {
        let found = self.reader.pledges(passages, &|sequences| self.logits(sequences))?;
        Ok(found.iter().map(|pledges| pledges.iter().map(|pledge| pledge.score).fold(0.0, f32::max)).collect())
    }

    fn logits(&self, sequences: &[Vec<TokenId>]) -> Result<Vec<Vec<f32>>> {
        Ok(self.classifier.forward(&self.encoder.encode(sequences.iter().map(Vec::as_slice))?)?.to_vec2()?)
    }
}
