use super::{goals, place};
use crate::analytics::{ScoredSentence, SentenceTrace, classifier_outputs};
use crate::domain::MethodName;
use crate::export::table::Table;
use crate::export::value::list;

/// The columns that any method has.
#[rustfmt::skip]
pub(super) fn any_sentence<'a>() -> Table<'a, &'a ScoredSentence> {
    Table::<&ScoredSentence>::new()
        .described("index", "The sentence's place in its filing, from 0", |one| one.index)
        .described("item", "Its Item, if known", |one| one.place.item)
        .described("disclosure", "Whether it is a disclosure", |one| one.disclosure)
        .described("score", "The probability of being one; under paper, of the class", |one| one.score)
        .described("class", "E, S, G, ES, EG, SG or ESG", |one| one.class)
        .described("pillar", "environment, social or governance", |one| one.pillar)
        .described("kind", "risk, context, aspiration, action, target or result; empty under paper", |one| one.kind)
        .described("goals", "All of its goals, separated by semicolons", |one| goals(&one.goals))
        .described("text", "The sentence", |one| &one.text)
}

pub fn sentence<'a>(method: MethodName) -> Table<'a, &'a ScoredSentence> {
    let table = match method {
        MethodName::Standard => any_sentence(),
        MethodName::Paper => any_sentence().and(|one| one.trace.as_ref(), trace().optional()),
    };
    table
        .and(|one| &one.place, place())
        .column("theme", |one| one.theme)
        .column("targets", |one| list(one.targets.iter().map(|pledge| pledge.title())))
}

fn trace<'a>() -> Table<'a, &'a SentenceTrace> {
    Table::<&SentenceTrace>::new()
        .column("stage", |trace| trace.stage)
        .column("prevailing_goal", |trace| trace.prevailing_goal)
        .column("similarities", |trace| list(trace.similarities.iter().flatten().copied()))
        .each("class_probabilities", classifier_outputs(), |trace, at| Some(trace.class_probabilities.as_ref()?[at]))
}
