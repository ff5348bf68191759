//! What differs between two statements of a target.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::identity::Agreement;
use super::reach::Reach;
use super::traces::has_whole;
use crate::domain::{DocumentKind, Pledge, Standing, TargetMeasure, Wording, named_enum};
use crate::method::tagger::wording::all as wordings_in;
use crate::pattern::pattern;

named_enum! {
    /// One of a target's terms.
    #[schema(as = TargetTerm)]
    Term, "a term" {
        Figure = "figure",
        Deadline = "deadline",
        Baseline = "baseline",
        Scope = "scope",
        Measure = "measure",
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Revision {
    pub term: Term,
    pub before: Option<String>,
    pub after: Option<String>,
    /// Null where the words do not tell, as for a new baseline.
    pub direction: Option<Direction>,
}

impl Revision {
    /// Whether the company made it, and not the tagger. The sentences, with their lead-ins, are those before and after it.
    pub(super) fn is_news(&self, (earlier, later): (&str, &str), document: DocumentKind) -> bool {
        let has = |sentence: &str, term: &Option<String>| term.as_ref().is_some_and(|term| has_whole(sentence, term));
        let names = |sentence: &str, term: &Option<String>| {
            term.as_ref()
                .and_then(|term| term.parse().ok())
                .is_some_and(|term| wordings_in(sentence).any(|one| one == term))
        };
        match self.term {
            _ if earlier == later => false,
            // Where both sentences have both numbers, only the choice between them has changed.
            Term::Figure | Term::Deadline => !(has(earlier, &self.after) && has(later, &self.before)),
            // A report calls one target a goal on this page and an aim on the next.
            Term::Wording => {
                document == DocumentKind::Annual && !(names(earlier, &self.after) && names(later, &self.before))
            }
            // Scopes that are only others, and neither more nor fewer, are more often two ways to say the same.
            Term::Scope => self.direction.is_some(),
            // A target that was reached is often listed again with no word of that.
            Term::Standing => self.before.as_deref() != Some(Standing::Achieved.as_str()),
            Term::Baseline | Term::Measure => true,
        }
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|term| term.as_deref().unwrap_or("none"));
        write!(f, "{}: {before} -> {after}", self.term)
    }
}

pattern!(
    /// The words just before a figure that is the most allowed.
    CEILING = r"(?:\b(?:reduc|cut|lower|limit|decreas|keep|hold)\w* (?P<object>[^,;]*)\b(?:to|at)|\b(?:below|under|less than|fewer than|",
    r"no more than|at most|maximum of|(?:injury|incident|frequency|leak\w*) rate of|intensity of)|[<≤]) ?(?:about |approximately )?$",
);
pattern!(
    /// In such an object, these show that the figure is a floor or a cut after all.
    NO_CEILING = r"\b(?:increas|rais|grow|reach|up $)"
);
pattern!(AT_MOST = r"^[^,;]{0,20}\bor (?:fewer|less|lower|below)\b");
pattern!(CUT_FROM = r"^ (?:below|under|less|lower)\b");

/// `old` has each term as it was last given. A term that either leaves out has not changed.
pub fn revisions(old: &Pledge, new: &Pledge) -> Vec<Revision> {
    let mut revisions = Vec::new();
    // `growth` is `None` for a change with no direction.
    let mut note = |term, show: fn(&Pledge) -> Option<String>, growth: Option<Ordering>| {
        let direction = growth.map(|growth| if growth.is_lt() { Direction::Weaker } else { Direction::Stronger });
        let (before, after) = (show(old), show(new));
        if before.is_some() && after.is_some() && before != after && growth != Some(Ordering::Equal) {
            revisions.push(Revision { term, before, after, direction });
        }
    };
    let figure = figure_growth(old, new);
    note(Term::Figure, |one| Some(one.figure.as_ref()?.text.clone()), figure);
    let value = |one: &Pledge| one.figure.as_ref().map(|figure| figure.value);
    // More by a later year, or keeping up what was achieved, is the next step and no retreat.
    let is_next_step = old.standing == Standing::Achieved || figure.map_or(value(new) > value(old), Ordering::is_gt);
    let sooner = old.deadline.zip(new.deadline).map(|(old, new)| old.cmp(&new));
    note(
        Term::Deadline,
        |one| Some(one.deadline?.to_string()),
        sooner.filter(|order| !(is_next_step && order.is_lt())),
    );
    note(Term::Baseline, |one| Some(one.baseline?.to_string()), None);
    note(Term::Scope, |one| one.scope.clone().or(one.subject.clone()), Reach::of(new).compare(Reach::of(old)));
    let is_absolute = |one: &Pledge| one.measure.map(|measure| measure == TargetMeasure::Absolute);
    note(Term::Measure, |one| Some(one.measure?.to_string()), is_absolute(new).partial_cmp(&is_absolute(old)));
    let firmness = |one: &Pledge| one.wording.and_then(Wording::firmness);
    let firmer = firmness(new).zip(firmness(old)).map_or(Ordering::Equal, |(new, old)| new.cmp(&old));
    note(Term::Wording, |one| Some(one.wording?.to_string()), Some(firmer));
    let is_withdrawn = new.standing == Standing::Withdrawn;
    note(Term::Standing, |one| Some(one.standing.to_string()), is_withdrawn.then_some(Ordering::Less));
    revisions
}

fn figure_growth(old: &Pledge, new: &Pledge) -> Option<Ordering> {
    if Agreement::of_figures(old, new) == Agreement::Same {
        return Some(Ordering::Equal);
    }
    let (before, after) = old.figure.as_ref().zip(new.figure.as_ref())?;
    let has_other_baseline = old.baseline.zip(new.baseline).is_some_and(|(old, new)| old != new);
    let has_other_measure = old.measure.zip(new.measure).is_some_and(|(old, new)| old != new);
    let is_comparable = before.is_comparable_with(after) && !has_other_baseline && !has_other_measure;
    let has_zero = before.value == 0.0 || after.value == 0.0;
    let growth = after.value.total_cmp(&before.value);
    (is_comparable && !has_zero && is_ceiling(old) == is_ceiling(new))
        .then(|| if is_ceiling(new) { growth.reverse() } else { growth })
}

/// As in "cut our rate to 2%", where the lower figure is the harder one.
fn is_ceiling(pledge: &Pledge) -> bool {
    let Some((before, after)) = pledge.figure.as_ref().and_then(|figure| pledge.text.split_once(&figure.text)) else {
        return false;
    };
    let is_floor = |found: &regex::Captures| found.name("object").is_some_and(|one| NO_CEILING.is_match(one.as_str()));
    CEILING.captures(before).is_some_and(|found| !is_floor(&found)) && !CUT_FROM.is_match(after)
        || AT_MOST.is_match(after)
}
