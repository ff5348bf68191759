use std::path::PathBuf;

use crate::domain::Invalid;
use crate::encoder::{Precision, Source};

const ARTICLE_ENCODER: &str = "sentence-transformers/bert-base-nli-mean-tokens";
const ARTICLE_SIMILARITY: f32 = 0.5;
const ARTICLE_CONFIDENCE: f32 = 0.8;

#[derive(Debug, Clone, clap::Args)]
#[group(id = "paper")]
#[command(next_help_heading = "The published method")]
pub struct Settings {
    /// The ESG word list: a word or phrase a line, or a CSV with the column `word` [default: the built-in list]
    #[arg(long, env = "SDGLENS_LEXICON", value_name = "PATH")]
    pub lexicon: Option<PathBuf>,

    /// The classifier's base, on the hub or in a folder [default: the fine-tuned classifier's, or ProsusAI/finbert]
    #[arg(long, env = "SDGLENS_PAPER_BASE", value_name = "CHECKPOINT")]
    pub paper_base: Option<Source>,

    /// The sentence transformer, on the hub or in a folder
    #[arg(long, env = "SDGLENS_PAPER_ENCODER", value_name = "CHECKPOINT", default_value = ARTICLE_ENCODER)]
    pub paper_encoder: Source,

    /// The least cosine of a prevailing goal
    #[arg(long, env = "SDGLENS_SIMILARITY_THRESHOLD", value_name = "COSINE", default_value_t = ARTICLE_SIMILARITY, value_parser = Settings::threshold)]
    pub similarity_threshold: f32,

    /// The least probability of a kept sentence's class
    #[arg(long, env = "SDGLENS_CONFIDENCE_THRESHOLD", value_name = "PROBABILITY", default_value_t = ARTICLE_CONFIDENCE, value_parser = Settings::threshold)]
    pub confidence_threshold: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lexicon: None,
            paper_base: None,
            paper_encoder: Source::new(ARTICLE_ENCODER),
            similarity_threshold: ARTICLE_SIMILARITY,
            confidence_threshold: ARTICLE_CONFIDENCE,
        }
    }
}

impl Settings {
    pub fn threshold(text: &str) -> Result<f32, Invalid> {
        text.parse()
            .ok()
            .filter(|value| (0.0..=1.0).contains(value))
            .ok_or_else(|| Invalid::new(text, "a number from 0 to 1"))
    }

    /// Those that do not bear on which sentences have a prevailing goal.
    pub(super) fn deviations(&self, precision: Precision) -> Vec<String> {
        let confidence = self.confidence_threshold;
        let deviations = [
            (confidence != ARTICLE_CONFIDENCE)
                .then(|| format!("A sentence is kept at a probability of {confidence}, not {ARTICLE_CONFIDENCE}.")),
            (precision != Precision::F32).then(|| format!("The models run in {precision}, not f32.")),
        ];
        deviations.into_iter().flatten().collect()
    }

    pub(super) fn similarity_deviations(&self) -> impl Iterator<Item = String> {
        let Self { paper_encoder: encoder, similarity_threshold: least, .. } = self;
        let deviations = [
            (*encoder != Source::new(ARTICLE_ENCODER))
                .then(|| format!("The sentence transformer is {encoder}, not {ARTICLE_ENCODER} from the hub.")),
            (*least != ARTICLE_SIMILARITY)
                .then(|| format!("A goal prevails at a cosine of {least}, not {ARTICLE_SIMILARITY}.")),
        ];
        deviations.into_iter().flatten()
    }
}
