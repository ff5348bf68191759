//! A sentence with its score, as every response shows it.

use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::analytics::classifier_outputs;
use crate::analytics::csv::Columns;
use crate::document::Sentence;
use crate::domain::{Class, Goal, Item, Kind, MethodName, Pillar};
use crate::method::{GoalScore, Score, Stage, Trace};

#[derive(Debug, Serialize, ToSchema)]
pub struct ScoredSentence {
    /// From 0, in the order of the text.
    pub index: usize,
    pub text: String,
    /// In Unicode characters of the submitted text; null for markup, a list of sentences or a stored filing.
    pub start: Option<usize>,
    /// Exclusive.
    pub end: Option<usize>,
    pub item: Option<Item>,
    /// Null, like `score`, only while a stored filing waits to be scored.
    pub disclosure: Option<bool>,
    /// The probability of being a disclosure or, under `paper`, of the class.
    pub score: Option<f32>,
    pub class: Option<Class>,
    pub pillar: Option<Pillar>,
    pub kind: Option<Kind>,
    /// The most central first.
    pub goals: Vec<GoalScore>,
    #[serde(flatten)]
    pub trace: Option<SentenceTrace>,
}

/// Only under `paper`: how far the sentence got.
#[derive(Debug, Serialize, ToSchema)]
pub struct SentenceTrace {
    /// The stage that dropped the sentence; null for a disclosure.
    stage: Option<Stage>,
    /// Cosines to the statements of goals 1 to 17, for a candidate.
    similarities: Option<Vec<f32>>,
    prevailing_goal: Option<Goal>,
    /// By class, with `None`, for a sentence that has a prevailing goal.
    #[schema(value_type = Option<std::collections::BTreeMap<String, f32>>)]
    class_probabilities: Option<Map<String, Value>>,
}

impl ScoredSentence {
    /// Those that CSV shows under any method.
    pub const FIELDS: [&str; 9] = ["index", "item", "disclosure", "score", "class", "pillar", "kind", "goals", "text"];

    pub fn new(index: usize, sentence: Sentence, score: Option<&Score>) -> Self {
        let disclosure = score.and_then(|score| score.disclosure.as_ref());
        Self {
            index,
            text: sentence.text,
            start: sentence.span.as_ref().map(|span| span.start),
            end: sentence.span.map(|span| span.end),
            item: sentence.item,
            disclosure: score.map(|_| disclosure.is_some()),
            score: score.map(|score| score.score),
            class: disclosure.map(|disclosure| disclosure.class),
            pillar: disclosure.map(|disclosure| disclosure.pillar()),
            kind: disclosure.and_then(|disclosure| disclosure.kind),
            goals: disclosure.map_or_else(Vec::new, |disclosure| disclosure.goals.clone()),
            trace: score.and_then(|score| score.trace.as_deref()).map(SentenceTrace::new),
        }
    }

    pub fn columns(method: MethodName) -> Columns {
        let columns = Columns::new(Self::FIELDS);
        match method {
            MethodName::Standard => columns,
            MethodName::Paper => columns
                .and(Columns::new(["stage", "prevailing_goal", "similarities"]))
                .and(Columns::new(classifier_outputs().map(|class| format!("class_probabilities/{class}")))),
        }
    }
}

impl SentenceTrace {
    fn new(trace: &Trace) -> Self {
        let by_class =
            |row| classifier_outputs().zip(row).map(|(class, p)| (class.to_owned(), Value::from(p))).collect();
        Self {
            stage: trace.stage,
            similarities: trace.similarities.map(Vec::from),
            prevailing_goal: trace.prevailing_goal,
            class_probabilities: trace.class_probabilities.map(by_class),
        }
    }
}
