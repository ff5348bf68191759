//! A sentence with its score, as every response shows it.

use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::classifier_outputs;
use crate::document::{Place, Sentence};
use crate::domain::{Class, Goal, Kind, MethodName, Pillar, Theme};
use crate::export::{Table, list, tables};
use crate::method::{GoalScore, Score, Stage, Trace};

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
    class_probabilities: Option<IndexMap<&'static str, f64>>,
}

impl ScoredSentence {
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
            trace: score.and_then(|score| score.trace.as_deref()).map(SentenceTrace::new),
        }
    }

    /// The columns that any method has.
    pub fn common_table<'a>() -> Table<'a, &'a Self> {
        Table::<&Self>::new()
            .column("index", |one| one.index)
            .column("item", |one| one.place.item)
            .column("disclosure", |one| one.disclosure)
            .column("score", |one| one.score)
            .column("class", |one| one.class)
            .column("pillar", |one| one.pillar)
            .column("kind", |one| one.kind)
            .column("goals", |one| tables::goals(&one.goals))
            .column("text", |one| &one.text)
    }

    pub fn table<'a>(method: MethodName) -> Table<'a, &'a Self> {
        let table = match method {
            MethodName::Standard => Self::common_table(),
            MethodName::Paper => Self::common_table().and(|one| one.trace.as_ref(), SentenceTrace::table().optional()),
        };
        table.and(|one| &one.place, tables::place()).column("theme", |one| one.theme)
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

    fn table<'a>() -> Table<'a, &'a Self> {
        Table::<&Self>::new()
            .column("stage", |trace| trace.stage)
            .column("prevailing_goal", |trace| trace.prevailing_goal)
            .column("similarities", |trace| list(trace.similarities.iter().flatten().copied()))
            .each("class_probabilities", classifier_outputs(), |trace, at| {
                Some(trace.class_probabilities.as_ref()?[at])
            })
    }
}
