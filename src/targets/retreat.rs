//! Where a company came to promise less.

use super::revision::{Direction, Term};
use super::target::{Appearance, Target};
use crate::domain::{Standing, named_enum};

named_enum! {
    /// The gravest first. `no_longer_stated` is silence before the deadline, and no claim of a withdrawal.
    Retreat, "a retreat" {
        Withdrawn = "withdrawn",
        NoLongerStated = "no_longer_stated",
        LowerFigure = "lower_figure",
        LaterDeadline = "later_deadline",
        NarrowerScope = "narrower_scope",
        WeakerMeasure = "weaker_measure",
        SofterWording = "softer_wording",
    }
}

impl Retreat {
    fn of(weaker: Term) -> Option<Self> {
        match weaker {
            Term::Standing => Some(Self::Withdrawn),
            Term::Figure => Some(Self::LowerFigure),
            Term::Deadline => Some(Self::LaterDeadline),
            Term::Scope => Some(Self::NarrowerScope),
            Term::Measure => Some(Self::WeakerMeasure),
            Term::Wording => Some(Self::SofterWording),
            Term::Baseline => None,
        }
    }
}

impl Target {
    /// The gravest that one year's filing brought, as it looked then.
    pub fn retreat_in(&self, at: usize) -> Option<Retreat> {
        match &self.years[at].appearance {
            Appearance::Stated(stated) if at == 0 => {
                (stated.pledge.standing == Standing::Withdrawn).then_some(Retreat::Withdrawn)
            }
            Appearance::Stated(stated) => {
                let weaker = stated.revisions.iter().filter(|revision| revision.direction == Some(Direction::Weaker));
                weaker.filter_map(|revision| Retreat::of(revision.term)).min()
            }
            Appearance::Absent(silence) => {
                let is_new = self.years[at - 1].stated().is_some();
                (is_new && silence.is_loss && silence.moved_to.is_none()).then_some(Retreat::NoLongerStated)
            }
        }
    }

    /// Each with its place among the years, less any silence that a later statement or a move ended.
    pub fn retreats(&self) -> impl Iterator<Item = (usize, Retreat)> {
        let is_heard_of = |appearance: &Appearance| match appearance {
            Appearance::Stated(_) => true,
            Appearance::Absent(silence) => silence.moved_to.is_some(),
        };
        let last_heard_of = self.years.iter().rposition(|year| is_heard_of(&year.appearance));
        let all = (0..self.years.len()).filter_map(|at| Some((at, self.retreat_in(at)?)));
        all.filter(move |&(at, retreat)| retreat != Retreat::NoLongerStated || Some(at) > last_heard_of)
    }
}
