//! A sentence with its score, as every response shows it.

use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::classifier_outputs;
use crate::document::{Place, Sentence};
use crate::domain::{Class, Goal, Kind, Pillar, Pledge, Theme};
use crate::method::{Citation, GoalScore, Score, Stage, Trace};
use crate::store::{self, Quotes};

#[derive(Debug, Serialize, ToSchema)]
pub struct ScoredSentence {
    /// From 0, in the order of the text.
    pub index: usize,
    /// Only in changes and targets, where a year can have several reports.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filing_id: Option<i64>,
    pub text: String,
    /// In Unicode characters of the submitted text; null for markup, a list of sentences or a stored filing.
    pub start: Option<usize>,
    /// Exclusive.
    pub end: Option<usize>,
    #[serde(flatten)]
    pub place: Place,
    /// Null, like `score`, only while a stored filing waits to be scored.
    pub disclosure: Option<bool>,
    /// The probability of being a disclosure or, under `paper`, of the class.
    pub score: Option<f32>,
    pub class: Option<Class>,
    pub pillar: Option<Pillar>,
    pub kind: Option<Kind>,
    /// Null under `paper`.
    pub theme: Option<Theme>,
    /// The most central first.
    pub goals: Vec<GoalScore>,
    /// The company's own pledges, which a sentence can have without being a disclosure.
    pub targets: Vec<Pledge>,
    #[serde(flatten)]
    pub trace: Option<SentenceTrace>,
}

/// Only under `paper`: how far the sentence got.
#[derive(Debug, Serialize, ToSchema)]
pub struct SentenceTrace {
    /// The stage that dropped the sentence; null for a disclosure.
    pub stage: Option<Stage>,
    /// Cosines to the statements of goals 1 to 17, for a candidate.
    pub similarities: Option<Vec<f32>>,
    pub prevailing_goal: Option<Goal>,
    /// By class, with `None`, for a sentence that has a prevailing goal.
    #[schema(value_type = Option<std::collections::BTreeMap<String, f32>>)]
    pub class_probabilities: Option<IndexMap<&'static str, f64>>,
}

impl ScoredSentence {
    pub fn quote(quotes: &Quotes, citation: Citation) -> store::Result<Self> {
        let (sentence, score) = quotes.get(citation)?;
        Ok(Self { filing_id: Some(citation.filing), ..Self::new(citation.index, sentence.clone(), Some(score)) })
    }

    pub fn new(index: usize, sentence: Sentence, score: Option<&Score>) -> Self {
        let disclosure = score.and_then(|score| score.disclosure.as_ref());
        Self {
            index,
            filing_id: None,
            place: sentence.place(),
            text: sentence.text,
            start: sentence.span.as_ref().map(|span| span.start),
            end: sentence.span.map(|span| span.end),
            disclosure: score.map(|_| disclosure.is_some()),
            score: score.map(|score| score.score),
            class: disclosure.map(|disclosure| disclosure.class),
            pillar: disclosure.map(|disclosure| disclosure.pillar()),
            kind: disclosure.and_then(|disclosure| disclosure.kind),
            theme: disclosure.and_then(|disclosure| disclosure.theme),
            goals: disclosure.map_or_else(Vec::new, |disclosure| disclosure.goals.clone()),
            targets: score.map_or_else(Vec::new, |score| score.targets.clone()),
            trace: score.and_then(|score| score.trace.as_deref()).map(SentenceTrace::new),
        }
    }
}

impl SentenceTrace {
    fn new(trace: &Trace) -> Self {
        let by_class = |row| classifier_outputs().zip(row).map(|(class, p)| (class, f64::from(p))).collect();
        Self {
            stage: trace.stage,
            similarities: trace.similarities.map(Vec::from),
            prevailing_goal: trace.prevailing_goal,
            class_probabilities: trace.class_probabilities.map(by_class),
        }
    }
}
