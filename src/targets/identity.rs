//! When two statements are of the same target.

use std::cmp::Reverse;

use super::statement::{Statement, is_net_zero};
use super::subject::Likeness;
use crate::domain::{DocumentKind, Pledge, PledgedAmount, Topic};

/// Two clauses with this cosine are one sentence, edited.
const SAME_WORDS: f32 = 0.7;

/// How one of the terms of two statements compares.
#[derive(Clone, Copy, PartialEq)]
pub enum Agreement {
    Same,
    /// One statement, or both, leaves it out.
    Open,
    Different,
}

impl Agreement {
    fn of<T>(a: Option<T>, b: Option<T>, equals: impl Fn(T, T) -> bool) -> Self {
        a.zip(b).map_or(Self::Open, |(a, b)| if equals(a, b) { Self::Same } else { Self::Different })
    }

    pub fn of_figures(a: &Pledge, b: &Pledge) -> Self {
        if is_net_zero(a) && is_net_zero(b) {
            return Self::Same;
        }
        Self::of(a.figure.as_ref(), b.figure.as_ref(), PledgedAmount::equals)
    }
}

/// The figures, and the deadlines.
fn agreements(a: &Statement, b: &Statement) -> (Agreement, Agreement) {
    (Agreement::of_figures(&a.pledge, &b.pledge), Agreement::of(a.pledge.deadline, b.pledge.deadline, |a, b| a == b))
}

pub fn shares_term(a: &Statement, b: &Statement) -> bool {
    matches!(agreements(a, b), (Agreement::Same, _) | (_, Agreement::Same))
}

pub fn is_edited(a: &Statement, b: &Statement) -> bool {
    a.words.similarity(&b.words) >= SAME_WORDS
}

/// `None` if they cannot be one target; otherwise higher for a likelier match. The less their terms agree, the more
/// their subjects must.
pub fn affinity(known: &Statement, new: &Statement) -> Option<f32> {
    use Agreement::{Different, Open, Same};
    let (a, b) = (&known.pledge, &new.pledge);
    let is_other_kind = a.figure.as_ref().zip(b.figure.as_ref()).is_some_and(|(a, b)| !a.is_comparable_with(b));
    let both_net_zero = is_net_zero(a) && is_net_zero(b);
    // A cut of 100% is net zero, and yet one cut among others.
    let are_cuts = [a, b].iter().all(|one| one.topic == Topic::Emissions && one.figure.is_some());
    let only_one_net_zero = is_net_zero(a) != is_net_zero(b) && !(are_cuts && a.deadline == b.deadline);
    if known.reach.is_apart_from(new.reach) || only_one_net_zero || is_other_kind && !both_net_zero {
        return None;
    }
    let (figure, deadline) = agreements(known, new);
    let (likeness, words) = (known.subject.likeness(&new.subject), known.words.similarity(&new.words));
    let same_topic = a.topic == b.topic || both_net_zero;
    // "Women in management" and "veterans in management" overlap, and so do most pledges of those topics.
    let is_particular = !same_topic || matches!(a.topic, Topic::Diversity | Topic::Other);
    let is_climate = same_topic && matches!(a.topic, Topic::Emissions | Topic::NetZero);
    let other_scope = known.scope.likeness(&new.scope) == Likeness::Apart
        && known.reach.scopes.shared_with(new.reach.scopes).is_empty();
    let is_edited = is_edited(known, new);
    let fits = match (figure, deadline) {
        (Same, Same) if is_climate => true,
        (Same, Same) if is_particular => likeness <= Likeness::Fuller || likeness < Likeness::Apart && is_edited,
        (Same, Same) => likeness < Likeness::Apart || words >= 0.3,
        (Same, Open) | (Open, Same) if is_climate => both_net_zero || likeness < Likeness::Apart,
        (Same, Open | Different) if is_distinctive(a) && likeness < Likeness::Apart => true,
        (Same, Open) | (Open, Same) => {
            let is_alike = if is_particular { is_edited && likeness < Likeness::Apart } else { words >= 0.4 };
            let is_near = likeness == Likeness::Fuller || is_alike;
            likeness == Likeness::Same || same_topic && is_near
        }
        _ if other_scope || !same_topic && likeness != Likeness::Same => false,
        (Same, Different) if both_net_zero => likeness <= Likeness::Unknown,
        (Different, Different) => likeness == Likeness::Same && (same_topic || is_edited),
        _ => likeness == Likeness::Same || likeness <= Likeness::Unknown && is_edited && !is_particular,
    };
    let agreeing = [(figure == Same, 1.0), (deadline == Same, 1.0), (known.reach.scopes == new.reach.scopes, 0.3)];
    let bonus: f32 = agreeing.iter().filter(|(agrees, _)| *agrees).map(|(_, bonus)| bonus).sum();
    fits.then(|| bonus + known.subject.similarity(&new.subject) + 0.5 * (words + known.scope.similarity(&new.scope)))
}

/// Shares and years recur by chance, but hardly a sum or a count.
fn is_distinctive(pledge: &Pledge) -> bool {
    pledge.figure.as_ref().is_some_and(|figure| figure.value > 100.0)
}

/// Whether their words show that they are of different things, as against being other words for one.
fn are_apart(a: &Statement, b: &Statement) -> bool {
    let both_on = |topic| a.pledge.topic == topic && b.pledge.topic == topic;
    a.reach.is_apart_from(b.reach)
        || both_on(Topic::Diversity) && a.facets.are_of_other_people(b.facets)
        || both_on(Topic::Emissions) && a.facets.are_of_other_sources(b.facets)
        || both_on(Topic::Energy) && a.facets.is_on_clean_power != b.facets.is_on_clean_power
}

/// Whether a statement that goes on with no other target is this one in other words. A company seldom drops a target
/// and sets a like one on the same topic and terms in one year.
pub fn is_reworded(known: &Statement, new: &Statement, document: DocumentKind) -> bool {
    use Agreement::{Different, Same};
    let (a, b) = (&known.pledge, &new.pledge);
    // Half of a report's many targets are to have all of something, or none.
    let is_telling = document == DocumentKind::Annual || a.figure.as_ref().is_some_and(|one| one.value % 100.0 != 0.0);
    let is_one_cut = [a.topic, b.topic] == [Topic::Emissions; 2]
        && a.figure.as_ref().zip(b.figure.as_ref()).is_some_and(|(a, b)| a.is_comparable_with(b))
        && (known.reach.scopes, a.measure) == (new.reach.scopes, b.measure)
        && known.subject.likeness(&new.subject) <= Likeness::Fuller
        && known.scope.is_empty() == new.scope.is_empty();
    // These topics have few subjects, and the others many.
    let is_alike = matches!(a.topic, Topic::Fleet | Topic::Fuel | Topic::Emissions | Topic::Energy)
        || known.facets.share_people(new.facets)
        || known.subject.share_in(&new.words) > 0.0
        || new.subject.share_in(&known.words) > 0.0;
    !are_apart(known, new)
        && match agreements(known, new) {
            (Same, Same) => {
                is_alike && (is_distinctive(a) || is_telling && a.topic == b.topic && a.topic != Topic::Other)
            }
            (Same, Different) | (Different, Same) => is_one_cut,
            _ => false,
        }
}

/// Whether a target that goes, and one that comes, could be one by their terms and topics, though not surely.
pub fn may_be_reworded(known: &Statement, new: &Statement) -> bool {
    use Topic::{Emissions, Energy, Fleet, Fuel, Investment, Nature, Other, Packaging, Suppliers, Waste};
    let are_akin = match (known.pledge.topic, new.pledge.topic) {
        (Emissions | Energy | Fuel | Fleet, Emissions | Energy | Fuel | Fleet) => true,
        (Waste | Packaging | Nature, Waste | Packaging | Nature) => true,
        (a, b) => [a, b].iter().any(|topic| matches!(topic, Other | Investment | Suppliers)),
    };
    let is_near = match agreements(known, new) {
        _ if known.pledge.topic == new.pledge.topic => shares_term(known, new),
        agreements => (are_akin || is_distinctive(&known.pledge)) && agreements == (Agreement::Same, Agreement::Same),
    };
    is_near && !are_apart(known, new)
}

/// Too unlike to be joined, yet so near that one may have taken the other's place.
pub fn may_succeed(known: &Statement, new: &Statement) -> bool {
    let is_on_subject = known.subject.likeness(&new.subject) <= Likeness::Fuller;
    let is_same_kind = is_net_zero(&known.pledge) == is_net_zero(&new.pledge) && !known.reach.is_apart_from(new.reach);
    is_same_kind && (is_on_subject || is_edited(known, new))
}

/// One filing's statements by target, each with its fullest statement first.
pub fn group(mut statements: Vec<Statement>) -> Vec<Vec<Statement>> {
    statements.sort_by_key(|Statement { pledge, .. }| {
        Reverse((
            pledge.deadline.is_some() && pledge.figure.is_some(),
            pledge.subject.is_some(),
            pledge.baseline.is_some(),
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

/// Within a filing, another figure or deadline means another target, and so does another subject in one sentence.
fn repeats(group: &[Statement], statement: &Statement) -> Option<f32> {
    let first = &group[0];
    let (figure, deadline) = agreements(first, statement);
    let is_sibling = |other: &Statement| {
        let differs = other.subject.likeness(&statement.subject) > Likeness::Unknown
            || other.scope.likeness(&statement.scope) > Likeness::Unknown;
        other.sentence == statement.sentence && differs
    };
    let is_other = figure == Agreement::Different || deadline == Agreement::Different || group.iter().any(is_sibling);
    affinity(first, statement).filter(|_| !is_other)
}
