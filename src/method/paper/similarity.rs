//! Which sentences are candidates, and how near each is to the 17 goal statements.

use anyhow::Result;
use candle_core::Tensor;

use super::grammar::Grammar;
use super::lexicon::Lexicon;
use super::{Settings, WINDOW};
use crate::domain::Goal;
use crate::encoder::plain::Linear;
use crate::encoder::{Checkpoint, Encoder, Pooling, Precision};
use crate::method::probability::argmax;
use crate::method::{Candidate, Stage};

const FEWEST_WORDS: usize = 5;

pub struct Similarity {
    lexicon: Lexicon,
    grammar: Grammar,
    encoder: Encoder,
    /// A row a goal statement, of unit length.
    statements: Linear,
    least_cosine: f32,
    digest: String,
    deviations: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
pub struct Similarities {
    pub by_goal: [f32; Goal::COUNT],
    /// `None` is the article's "no relation".
    pub prevailing_goal: Option<Goal>,
}

impl Similarity {
    pub fn load(settings: &Settings, precision: Precision) -> Result<Self> {
        let lexicon = Lexicon::load(settings.lexicon.as_deref())?;
        let checkpoint = Checkpoint::load(&settings.paper_encoder)?;
        let digest = format!("{} {} {}", checkpoint.weights.digest()?, lexicon.digest(), settings.similarity_threshold);

        // In f32 whatever the precision: an error here would shift every sentence's cosine the same way.
        let exact = Encoder::new(checkpoint.clone(), Pooling::Mean, WINDOW, Precision::F32)?;
        let weight = unit_rows(&exact.encode_texts(Goal::all().map(Goal::statement))?)?;
        Ok(Self {
            deviations: lexicon.deviation().into_iter().chain(settings.similarity_deviations()).collect(),
            lexicon,
            grammar: Grammar::load(),
            encoder: Encoder::new(checkpoint, Pooling::Mean, WINDOW, precision)?,
            statements: Linear { bias: Tensor::zeros(Goal::COUNT, weight.dtype(), weight.device())?, weight },
            least_cosine: settings.similarity_threshold,
            digest,
        })
    }

    pub fn precision(&self) -> Precision {
        self.encoder.precision()
    }

    pub fn digest(&self) -> &str {
        &self.digest
    }

    pub fn deviations(&self) -> &[String] {
        &self.deviations
    }

    /// `None` for a candidate.
    pub fn stage_that_drops(&self, sentence: &str) -> Option<Stage> {
        if sentence.split_whitespace().nth(FEWEST_WORDS - 1).is_none() {
            Some(Stage::Length)
        } else if !self.lexicon.matches(sentence) {
            Some(Stage::Lexicon)
        } else {
            (!self.grammar.has_noun_and_verb(sentence)).then_some(Stage::Grammar)
        }
    }

    pub fn candidate(&self, sentence: &str) -> Result<Candidate> {
        Candidate::new(sentence, self.encoder.tokenizer())
    }

    pub fn compare(&self, candidates: &[Candidate]) -> Result<Vec<Similarities>> {
        let vectors = self.encoder.encode(candidates.iter().map(|candidate| &candidate.tokens[..]))?;
        let cosines = self.statements.forward(&unit_rows(&vectors)?)?.flatten_all()?.to_vec1::<f32>()?;
        let similarities = |&by_goal: &[f32; Goal::COUNT]| {
            let nearest = Goal::all().nth(argmax(&by_goal));
            Similarities { by_goal, prevailing_goal: nearest.filter(|goal| by_goal[goal.index()] >= self.least_cosine) }
        };
        Ok(cosines.as_chunks().0.iter().map(similarities).collect())
    }
}

fn unit_rows(rows: &Tensor) -> candle_core::Result<Tensor> {
    rows.broadcast_div(&rows.sqr()?.sum_keepdim(1)?.sqrt()?)
}
