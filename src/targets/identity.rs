//! When two statements are of the same target.

use std::cmp::Reverse;

use super::amount::PledgedAmount;
use super::statement::Statement;
use super::topic::Topic;

/// How one of the terms of two statements compares.
#[derive(Clone, Copy, PartialEq)]
enum Term {
    Same,
    /// One statement, or both, leaves it out.
    Open,
    Different,
}

impl Term {
    fn of<T>(a: Option<T>, b: Option<T>, equals: impl Fn(T, T) -> bool) -> Self {
        a.zip(b).map_or(Self::Open, |(a, b)| if equals(a, b) { Self::Same } else { Self::Different })
    }
}

/// The figures, and the deadlines.
fn terms(a: &Statement, b: &Statement) -> (Term, Term) {
    let figure = Term::of(a.figure.as_ref(), b.figure.as_ref(), |a, b| a.equals(b));
    (figure, Term::of(a.deadline_year(), b.deadline_year(), |a, b| a == b))
}

/// Null if they cannot be one target; otherwise higher for a likelier match. The less their terms agree, the more
/// their words must.
pub fn affinity(known: &Statement, new: &Statement) -> Option<f32> {
    use Term::{Different, Open, Same};
    let same_topic = known.topic == new.topic;
    let is_vague = known.topic == Topic::Other || new.topic == Topic::Other;
    if !same_topic && !is_vague || known.reach.is_apart_from(&new.reach) {
        return None;
    }
    let (figure, deadline) = terms(known, new);
    let least: f32 = match (figure, deadline) {
        _ if known.topic == Topic::NetZero && same_topic => 0.0,
        (Same, Same) if known.topic == Topic::Emissions => 0.0,
        (Same, Open) if new.is_reference || new.figure.as_ref().is_some_and(PledgedAmount::is_zero) => 0.0,
        (Same, Same) => 0.15,
        (Open, Same) if new.is_reference || known.topic == Topic::Emissions => 0.15,
        (Same, Open) | (Open, Same) => 0.3,
        (Same, Different) | (Different, Same) => 0.45,
        _ => 0.65,
    };
    let is_doubtful = is_vague || !new.is_plain && known.topic != Topic::NetZero;
    let least = least + if is_doubtful { 0.2 } else { 0.0 };
    // A figure with neither a date nor a word of pledging is a fact about today.
    let is_fact = !new.is_plain && deadline != Same && !new.wording.is_some_and(|wording| wording.is_pledge());
    let similarity = known.subject.similarity(&new.subject);
    let agreeing = [figure == Same, deadline == Same, known.reach.scopes == new.reach.scopes];
    let bonus: f32 =
        agreeing.iter().zip([0.6, 0.6, 0.2]).map(|(&agrees, bonus)| if agrees { bonus } else { 0.0 }).sum();
    (similarity >= least && !is_fact).then_some(similarity + bonus)
}

/// Whether the two have nearly the same words, and no amount differs that was not read as their figure.
pub fn is_beyond_doubt(known: &Statement, new: &Statement) -> bool {
    let amounts = |one: &Statement| -> Vec<u32> {
        let numbers = one.clause.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        numbers.filter(|number| !(1990..=2100).contains(number)).collect()
    };
    let has_same_subject = known.subject == new.subject || known.subject.similarity(&new.subject) >= 0.8;
    has_same_subject && (known.figure.is_some() && new.figure.is_some() || amounts(known) == amounts(new))
}

/// One filing's statements by target, each with its fullest statement first.
pub fn group(mut statements: Vec<Statement>) -> Vec<Vec<Statement>> {
    statements.sort_by_key(|one| {
        Reverse((
            one.is_plain,
            one.deadline.is_some(),
            one.figure.is_some(),
            one.wording.is_some_and(|wording| wording.is_pledge()),
        ))
    });
    let mut groups: Vec<Vec<Statement>> = Vec::new();
    for statement in statements {
        let fitting = groups.iter_mut().filter_map(|group| Some((repeats(group, &statement)?, group)));
        match fitting.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, group)) => group.push(statement),
            None => groups.push(vec![statement]),
        }
    }
    groups.sort_by_key(|group| group[0].sentence);
    groups
}

/// Within a filing, another figure or deadline means another target, and so does another clause of one sentence.
fn repeats(group: &[Statement], statement: &Statement) -> Option<f32> {
    let first = &group[0];
    let (figure, deadline) = terms(first, statement);
    let is_sibling = first.sentence == statement.sentence && (statement.deadline.is_some() || figure != Term::Same)
        || first.lead_in.is_some() && first.lead_in == statement.lead_in;
    if figure == Term::Different || deadline == Term::Different || is_sibling {
        return None;
    }
    affinity(first, statement)
}
