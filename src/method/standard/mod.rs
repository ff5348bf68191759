//! Our method: a cheap gate, then a fine-tuned sentence transformer that gives relevance, goals, theme and kind.

pub mod outputs;

use anyhow::Result;

use super::model::{Gate, Model};
use super::{Candidate, Disclosure, Method, MethodInfo, Score, Screened, model_digest};
use crate::domain::{Kind, MethodName};
use crate::encoder::plain::Linear;
use crate::encoder::{Encoder, Pooling, Precision, Source, TokenId};
use crate::pattern::pattern;

/// The most tokens that the backbone reads at once.
pub const WINDOW: usize = 256;
/// A longer sentence is read in overlapping pieces, short enough that one statement in a piece still stands out.
const PIECE: usize = 96;
const PIECE_STRIDE: usize = 64;

/// Rises whenever the same files would give other scores.
const REVISION: &str = "2";

pattern!(
    /// A goal that the main clause denies. The encoder weighs its figure and year above the one word that does so.
    DENIED_GOAL = r"^(?:[^ ,;]+ ){1,5}(?:(?:will not|won.t|cannot|can.t|(?:is|are) unlikely to) ",
    r"(?:reach|meet|achieve|attain|hit|be|cut|reduce|lower|halve|commit)|do(?:es)? not (?:aim|plan|expect|intend) to)\b",
);

pub struct Standard {
    info: MethodInfo,
    gate: Gate,
    encoder: Encoder,
    classifier: Linear,
}

impl Standard {
    /// `backbone` names another place to find the checkpoint that the model was trained from.
    pub fn load(model: &Model, backbone: Option<&Source>, precision: Precision) -> Result<Self> {
        let checkpoint = model.checkpoint(backbone)?;
        let info = MethodInfo {
            method: MethodName::Standard,
            model: model_digest(&[REVISION, &model.digest(), precision.as_str()]),
            encoder: model.backbone().to_owned(),
            precision,
            classifier: None,
            deviations: Vec::new(),
            tagger: None,
        };
        let classifier = Linear::new(&checkpoint.weights, "classifier")?;
        let encoder = Encoder::new(checkpoint, Pooling::Mean, WINDOW, precision)?;
        Ok(Self { info, gate: model.gate()?, encoder, classifier })
    }

    pub fn candidate(&self, sentence: &str) -> Result<Candidate> {
        Candidate::new(sentence, self.encoder.tokenizer())
    }

    /// Each candidate's [`outputs`].
    pub fn logits(&self, batch: &[Candidate]) -> Result<Vec<Vec<f32>>> {
        let pieces: Vec<_> = batch.iter().map(|candidate| pieces(&candidate.tokens)).collect();
        let features = self.encoder.encode(pieces.iter().flatten().copied())?;
        let mut rows = self.classifier.forward(&features)?.to_vec2::<f32>()?.into_iter();
        let most_relevant =
            |a: Vec<f32>, b: Vec<f32>| if b[outputs::RELEVANCE] > a[outputs::RELEVANCE] { b } else { a };
        Ok(pieces.iter().filter_map(|pieces| rows.by_ref().take(pieces.len()).reduce(most_relevant)).collect())
    }
}

impl Method for Standard {
    fn info(&self) -> &MethodInfo {
        &self.info
    }

    fn screen(&self, sentence: &str) -> Result<Screened> {
        Ok(match self.gate.drops(sentence) {
            Some(score) => Screened::Dropped(Score { score, ..Score::default() }),
            None => Screened::Passed(self.candidate(sentence)?),
        })
    }

    fn score(&self, batch: &[Candidate]) -> Result<Vec<Score>> {
        let score = |(candidate, logits): (&Candidate, Vec<f32>)| {
            let mut score = outputs::score(&logits);
            if let Some(Disclosure { kind: Some(kind @ Kind::Target), .. }) = &mut score.disclosure
                && DENIED_GOAL.is_match(&candidate.text)
            {
                *kind = Kind::Context;
            }
            score
        };
        Ok(batch.iter().zip(self.logits(batch)?).map(score).collect())
    }
}

fn pieces(tokens: &[TokenId]) -> Vec<&[TokenId]> {
    if tokens.len() + 2 <= WINDOW {
        return vec![tokens];
    }
    let last = tokens.len() - PIECE;
    (0..last).step_by(PIECE_STRIDE).chain([last]).map(|start| &tokens[start..start + PIECE]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_fit_the_window_and_cover_every_token() {
        for length in [0, 1, 254, 255, 288, 289, 1000] {
            let tokens: Vec<TokenId> = (0..length).collect();
            let pieces = pieces(&tokens);
            assert!(!pieces.is_empty() && pieces.iter().all(|piece| piece.len() <= 254));
            let mut seen = pieces.concat();
            seen.sort_unstable();
            seen.dedup();
            assert_eq!(seen, tokens);
        }
    }
}
