//! One target's history.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::interim::Interim;
use super::revision::{Direction, Revision};
use crate::domain::{DocumentKind, Pledge, named_enum};
use crate::method::Citation;

named_enum! {
    /// What one filing says of a target. `not_restated` is silence, and no claim that the target was given up.
    TargetStatus, "a status" {
        Stated = "stated",
        Restated = "restated",
        Changed = "changed",
        NotRestated = "not_restated",
    }
}

/// A year's entry rests on no later filing, so the history as it stood at any time is the start of this one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub key: String,
    pub document: DocumentKind,
    /// One for the first filing that states it, and for each later one.
    pub years: Vec<Year>,
    /// How many of the first years were only seen to state it once the next had.
    pub hindsight: usize,
    /// It is surely a target, and nothing in the earlier filings, of which there are some, could be an older form of it.
    pub is_new: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Year {
    /// Of several reports, the longest.
    pub filing: i64,
    pub appearance: Appearance,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Appearance {
    Stated(Box<Stated>),
    Absent(Silence),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stated {
    pub pledge: Pledge,
    pub sentence: Citation,
    pub lead_in: Option<Citation>,
    /// The filing's other sentences that state it.
    pub repeats: Vec<Citation>,
    /// Against each term as it was last given.
    pub revisions: Vec<Revision>,
    /// Only for a net-zero pledge.
    pub interim: Option<Interim>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Silence {
    pub nearest: Option<Citation>,
    /// `None` for a target with no deadline.
    pub deadline_passed: Option<bool>,
    /// It was surely a target, still due, and no sentence here has its terms.
    pub is_loss: bool,
    /// Where a document of another kind states it for the same year.
    pub moved_to: Option<Citation>,
}

impl Year {
    pub fn stated(&self) -> Option<&Stated> {
        match &self.appearance {
            Appearance::Stated(stated) => Some(stated),
            Appearance::Absent(_) => None,
        }
    }

    pub fn is_weakened(&self) -> bool {
        let mut revisions = self.stated().into_iter().flat_map(|stated| &stated.revisions);
        revisions.any(|revision| revision.direction == Some(Direction::Weaker))
    }

    /// Every sentence that it points to.
    fn citations(&self) -> Vec<Citation> {
        match &self.appearance {
            Appearance::Stated(stated) => stated.sentences().chain(stated.lead_in).collect(),
            Appearance::Absent(silence) => silence.nearest.into_iter().chain(silence.moved_to).collect(),
        }
    }
}

impl Stated {
    pub fn sentences(&self) -> impl Iterator<Item = Citation> {
        [self.sentence].into_iter().chain(self.repeats.iter().copied())
    }
}

impl Target {
    pub fn statements(&self) -> impl DoubleEndedIterator<Item = &Stated> {
        self.years.iter().filter_map(Year::stated)
    }

    pub fn citations(&self) -> impl Iterator<Item = Citation> {
        self.years.iter().flat_map(Year::citations)
    }

    pub fn latest(&self) -> &Stated {
        self.statements().next_back().expect("a target's first year states it")
    }

    /// Each term as it was last given, though later statements may leave it out.
    pub fn terms(&self) -> Pledge {
        let mut pledges = self.statements().rev().map(|stated| &stated.pledge);
        pledges.next().map(|latest| pledges.fold(latest.clone(), filled_in)).expect("a target's first year states it")
    }

    pub fn status_in(&self, at: usize) -> TargetStatus {
        match self.years[at].stated() {
            None => TargetStatus::NotRestated,
            Some(_) if at == 0 => TargetStatus::Stated,
            Some(stated) if stated.revisions.is_empty() => TargetStatus::Restated,
            Some(_) => TargetStatus::Changed,
        }
    }

    /// In the latest filing.
    pub fn status(&self) -> TargetStatus {
        self.status_in(self.years.len() - 1)
    }

    pub fn is_weakened(&self) -> bool {
        self.years.iter().any(Year::is_weakened)
    }

    /// The history up to the first filing that `is_known` refuses, if the target had been found by then.
    pub fn until(&self, is_known: impl Fn(i64) -> bool) -> Option<Cow<'_, Self>> {
        let is_whole = |year: &Year| {
            let stated = year.stated().into_iter().flat_map(Stated::sentences);
            stated.map(|sentence| sentence.filing).chain([year.filing]).all(&is_known)
        };
        let length = self.years.iter().take_while(|year| is_whole(year)).count();
        let is_hidden = |citation: &Citation| !is_known(citation.filing);
        let hides = |year: &Year| match &year.appearance {
            Appearance::Absent(silence) => silence.nearest.iter().chain(&silence.moved_to).any(is_hidden),
            Appearance::Stated(_) => false,
        };
        if length <= self.hindsight {
            return None;
        } else if length == self.years.len() && !self.years.iter().any(hides) {
            return Some(Cow::Borrowed(self));
        }
        let mut years = self.years[..length].to_vec();
        for year in &mut years {
            if let Appearance::Absent(Silence { nearest, moved_to, .. }) = &mut year.appearance {
                nearest.take_if(|nearest| is_hidden(nearest));
                moved_to.take_if(|moved_to| is_hidden(moved_to));
            }
        }
        Some(Cow::Owned(Self { key: self.key.clone(), years, ..*self }))
    }
}

/// `later`, with the terms that only `earlier` gives.
pub(super) fn filled_in(later: Pledge, earlier: &Pledge) -> Pledge {
    let firm_wording = later.wording.filter(|wording| wording.firmness().is_some());
    // A mention with no figure often names its subject loosely too.
    let own_subject = later.subject.clone().filter(|_| later.figure.is_some() || earlier.figure.is_none());
    Pledge {
        subject: own_subject.or_else(|| earlier.subject.clone()).or(later.subject),
        figure: later.figure.or_else(|| earlier.figure.clone()),
        deadline: later.deadline.or(earlier.deadline),
        baseline: later.baseline.or(earlier.baseline),
        scope: later.scope.or_else(|| earlier.scope.clone()),
        measure: later.measure.or(earlier.measure),
        wording: firm_wording.or(earlier.wording),
        score: later.score.max(earlier.score),
        ..later
    }
}
