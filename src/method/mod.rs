//! The methods: sentences in, scores out.

pub mod figures;
pub mod meaning;
pub mod model;
mod numerals;
pub mod paper;
mod passage;
pub mod probability;
mod score;
mod scored_text;
pub mod standard;
pub mod tagger;
pub mod year;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

pub use passage::{Passage, lead_ins};
pub use score::{CLASSIFIER_OUTPUTS, Disclosure, GoalScore, Score, Stage, Trace};
pub use scored_text::{Citation, Parts, ScoredText};

use crate::domain::{MethodName, named_enum};
use crate::encoder::{Precision, TokenId, Tokenizer};

/// Scoring comes in two steps, so that the engine can fill each batch with only the sentences that need the encoder.
pub trait Method: Send + Sync {
    fn info(&self) -> &MethodInfo;

    /// The cheap step.
    fn screen(&self, sentence: &str) -> Result<Screened>;

    /// The costly step: a score for each of the sentences that `screen` passed, whatever the others are.
    fn score(&self, batch: &[Candidate]) -> Result<Vec<Score>>;
}

pub enum Screened {
    Dropped(Score),
    Passed(Candidate),
}

pub struct Candidate {
    pub text: String,
    /// Without the special tokens, and not cut to any window.
    pub tokens: Vec<TokenId>,
}

impl Candidate {
    fn new(sentence: &str, tokenizer: &Tokenizer) -> Result<Self> {
        Ok(Self { text: sentence.to_owned(), tokens: tokenizer.tokenize(sentence)? })
    }
}

/// A model's name, from all that decides its scores.
fn model_digest(parts: &[&str]) -> String {
    hex::encode(&Sha256::digest(parts.join("\0"))[..4])
}

/// A loaded method, and all that decides its scores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MethodInfo {
    pub method: MethodName,
    /// The digest of the weights, word list, thresholds, precision and tagger.
    #[schema(example = "9f2c41d0")]
    pub model: String,
    /// The sentence transformer.
    pub encoder: String,
    pub precision: Precision,
    /// Only under `paper`.
    pub classifier: Option<ClassifierInfo>,
    /// How `paper` differs from the article under the settings in force.
    pub deviations: Vec<String>,
    /// The digest of the model that reads targets; null in scores that an earlier release stored.
    #[serde(default)]
    pub tagger: Option<String>,
}

impl MethodInfo {
    /// Targets are stored with the scores, so their model is part of the scores' own.
    pub fn with_tagger(&self, tagger: &tagger::Tagger) -> Self {
        let model = model_digest(&[&self.model, tagger.digest()]);
        Self { model, tagger: Some(tagger.digest().to_owned()), ..self.clone() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ClassifierInfo {
    pub kind: ClassifierKind,
    /// The checkpoint that it was built on.
    pub base: String,
}

named_enum! {
    /// A starter has only its output layer fitted; `sdglens train paper` makes a fine-tuned classifier.
    ClassifierKind, "a classifier" { Starter = "starter", FineTuned = "fine_tuned" }
}
