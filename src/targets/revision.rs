//! What differs between two statements of a target.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

use super::pattern::pattern;
use super::statement::{Statement, TargetMeasure};
use super::wording::{Standing, Wording};
use crate::domain::named_enum;

named_enum! {
    /// One of a target's terms.
    #[schema(as = TargetTerm)]
    Term, "a term" {
        PledgedAmount = "figure",
        Deadline = "deadline",
        Baseline = "baseline",
        Scope = "scope",
        TargetMeasure = "measure",
        Wording = "wording",
        Standing = "standing",
    }
}

named_enum! {
    /// Whether the company now promises less or more.
    #[schema(as = TargetDirection)]
    Direction, "a direction" {
        Weaker = "weaker",
        Stronger = "stronger",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Revision {
    pub term: Term,
    /// Null if the statement did not give the term.
    pub before: Option<String>,
    pub after: Option<String>,
    /// Null where the words do not tell, as for a new baseline or a term that is left out.
    pub direction: Option<Direction>,
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|term| term.as_deref().unwrap_or("none"));
        write!(f, "{}: {before} -> {after}", self.term)
    }
}

pattern!(
    CEILING = r"\b(?:reduc|cut|lower|limit|decreas)\w* [^;]*\bto (?:\w+ ){0,2}\d|\b(?:below|less than|no more than|or fewer|or less)\b \d"
);

pub fn revisions(old: &Statement, new: &Statement) -> Vec<Revision> {
    let mut revisions = Vec::new();
    let mut note = |term, show: fn(&Statement) -> Option<String>, growth: Option<Ordering>| {
        let direction = growth.and_then(|growth| match growth {
            Ordering::Less => Some(Direction::Weaker),
            Ordering::Equal => None,
            Ordering::Greater => Some(Direction::Stronger),
        });
        let (before, after) = (show(old), show(new));
        revisions.extend((before != after).then_some(Revision { term, before, after, direction }));
    };
    let figures = old.figure.as_ref().zip(new.figure.as_ref());
    if !figures.is_some_and(|(old, new)| old.equals(new)) {
        // For a ceiling, as in "cut our rate to 2%", the lower figure is the harder one.
        let is_comparable =
            old.baseline == new.baseline && !CEILING.is_match(&old.clause) && !CEILING.is_match(&new.clause);
        let figures = figures.filter(|(old, new)| old.unit == new.unit && is_comparable);
        note(
            Term::PledgedAmount,
            |one| Some(one.figure.as_ref()?.text.clone()),
            figures.map(|(old, new)| new.value.total_cmp(&old.value)),
        );
    }
    // More by a later year, or keeping up what was achieved, is the next step and no retreat.
    let is_next_step = old.standing == Standing::Achieved
        || figures.is_some_and(|(old, new)| old.unit == new.unit && new.value > old.value);
    let sooner = old.deadline_year().zip(new.deadline_year()).map(|(old, new)| old.cmp(&new));
    let sooner = sooner.filter(|order| !(is_next_step && order.is_lt()));
    note(Term::Deadline, |one| Some(one.deadline_year()?.to_string()), sooner);
    note(Term::Baseline, |one| Some(one.baseline?.to_string()), None);
    if (old.reach.scopes, old.reach.is_regional) != (new.reach.scopes, new.reach.is_regional) {
        note(Term::Scope, |one| one.reach.text(), new.reach.compare(&old.reach));
    }
    let is_absolute = |one: &Statement| one.measure.map(|measure| measure == TargetMeasure::Absolute);
    note(
        Term::TargetMeasure,
        |one| Some(one.measure?.to_string()),
        is_absolute(new).zip(is_absolute(old)).map(|(new, old)| new.cmp(&old)),
    );
    let firmness = |one: &Statement| one.wording.and_then(Wording::firmness);
    note(
        Term::Wording,
        |one| Some(one.wording?.to_string()),
        firmness(new).zip(firmness(old)).map(|(new, old)| new.cmp(&old)),
    );
    note(
        Term::Standing,
        |one| Some(one.standing.to_string()),
        (new.standing == Standing::Withdrawn).then_some(Ordering::Less),
    );
    revisions
}
