//! The method of Kim, Lee and Yoo (2024): a word list, cosines to the goal statements, and an eight-class FinBERT.

mod classifier;
mod grammar;
mod lexicon;
mod settings;
mod similarity;
mod starter;

use std::path::Path;

use anyhow::Result;

pub use classifier::{NoBase, Provenance, load_base};
pub use settings::Settings;
pub use similarity::{Similarities, Similarity};
pub use starter::targets;

use super::probability::argmax;
use super::{
    CLASSIFIER_OUTPUTS, Candidate, Disclosure, GoalScore, Method, MethodInfo, Score, Screened, Stage, Trace,
    model_digest,
};
use crate::domain::{Class, Goal, MethodName};
use crate::encoder::Precision;
use classifier::Classifier;

/// Both models read this many tokens of a sentence, as the article's do.
pub const WINDOW: usize = 128;

/// Rises whenever the same files and settings would give other scores.
const REVISION: &str = "2";

pub struct Paper {
    info: MethodInfo,
    similarity: Similarity,
    classifier: Classifier,
    least_confidence: f32,
}

impl Paper {
    /// `folder` holds the fine-tuned classifier, if there is one, and is where a starter is kept.
    pub fn load(settings: &Settings, folder: &Path, precision: Precision) -> Result<Self> {
        // The classifier first: its base is the likelier to be refused, and then nothing else need be fetched.
        let classifier = Classifier::load(settings.paper_base.as_ref(), folder, precision)?;
        let similarity = Similarity::load(settings, precision)?;
        let confidence = settings.confidence_threshold.to_string();
        let info = MethodInfo {
            method: MethodName::Paper,
            model: model_digest(&[REVISION, similarity.digest(), &classifier.digest, &confidence, precision.as_str()]),
            encoder: settings.paper_encoder.to_string(),
            precision,
            classifier: Some(classifier.info.clone()),
            deviations: [similarity.deviations(), &classifier.deviations, &settings.deviations(precision)].concat(),
            tagger: None,
        };
        Ok(Self { info, similarity, classifier, least_confidence: settings.confidence_threshold })
    }

    fn judge(&self, cosines: Similarities, class_probabilities: Option<[f32; CLASSIFIER_OUTPUTS]>) -> Score {
        let prevailing_goal = cosines.prevailing_goal;
        let likeliest =
            class_probabilities.and_then(|all| Class::ALL.get(argmax(&all)).map(|&class| (class, all[class as usize])));
        let (stage, disclosure) = match (prevailing_goal, likeliest) {
            (None, _) => (Some(Stage::Similarity), None),
            (_, None) => (Some(Stage::Class), None),
            (_, Some((_, probability))) if probability < self.least_confidence => (Some(Stage::Confidence), None),
            (Some(goal), Some((class, _))) => {
                let goals = vec![GoalScore { goal, score: cosines.by_goal[goal.index()] }];
                (None, Some(Disclosure { class, goals, kind: None, theme: None }))
            }
        };
        let trace = Trace { stage, similarities: Some(cosines.by_goal), prevailing_goal, class_probabilities };
        Score {
            score: likeliest.map_or(0.0, |(_, probability)| probability),
            disclosure,
            trace: Some(Box::new(trace)),
            ..Score::default()
        }
    }
}

impl Method for Paper {
    fn info(&self) -> &MethodInfo {
        &self.info
    }

    fn screen(&self, sentence: &str) -> Result<Screened> {
        let Some(stage) = self.similarity.stage_that_drops(sentence) else {
            return Ok(Screened::Passed(self.similarity.candidate(sentence)?));
        };
        let trace = Trace { stage: Some(stage), similarities: None, prevailing_goal: None, class_probabilities: None };
        Ok(Screened::Dropped(Score { score: 0.0, trace: Some(Box::new(trace)), ..Score::default() }))
    }

    fn score(&self, batch: &[Candidate]) -> Result<Vec<Score>> {
        let cosines = self.similarity.compare(batch)?;
        let related = batch.iter().zip(&cosines).filter(|(_, cosines)| cosines.prevailing_goal.is_some());
        let mut probabilities =
            self.classifier.probabilities(related.map(|(candidate, _)| &*candidate.text))?.into_iter();
        let judge =
            |cosines: Similarities| self.judge(cosines, cosines.prevailing_goal.and_then(|_| probabilities.next()));
        Ok(cosines.into_iter().map(judge).collect())
    }
}

/// The classifier's output that stands for a goal's class, or for "None".
pub fn class_output(goal: Option<Goal>) -> usize {
    goal.map_or(Class::ALL.len(), |goal| goal.class() as usize)
}
