//! What a target's history comes to.

use std::collections::BTreeSet;

use super::history::{Appearance, Target};
use super::revision::Direction;
use crate::domain::{Goal, named_enum};
use crate::method::ScoredText;

named_enum! {
    /// What one filing says of a target. `not_restated` is silence, and no claim that the target was given up.
    TargetStatus, "a status" {
        Stated = "stated",
        Restated = "restated",
        Changed = "changed",
        NotRestated = "not_restated",
    }
}

impl Target {
    /// One for each of its `years`.
    pub fn statuses(&self) -> impl Iterator<Item = TargetStatus> {
        self.years.iter().enumerate().map(|(at, year)| match year {
            Appearance::Absent { .. } => TargetStatus::NotRestated,
            Appearance::Stated { .. } if at == 0 => TargetStatus::Stated,
            Appearance::Stated { revisions, .. } if revisions.is_empty() => TargetStatus::Restated,
            Appearance::Stated { .. } => TargetStatus::Changed,
        })
    }

    /// In the latest filing.
    pub fn status(&self) -> TargetStatus {
        self.statuses().last().unwrap_or(TargetStatus::Stated)
    }

    /// Whether some year's change made it weaker.
    pub fn is_weakened(&self) -> bool {
        self.years.iter().any(Appearance::is_weakened)
    }

    /// The place of the last filing that states it.
    pub fn last_filing(&self) -> usize {
        self.sentences().last().map_or(self.first_filing, |(filing, _)| filing)
    }

    /// Those of the disclosures that state it.
    pub fn goals(&self, filings: &[ScoredText]) -> BTreeSet<Goal> {
        let disclosures = self.sentences().filter_map(|(filing, index)| filings[filing].disclosure(index));
        disclosures.flat_map(|disclosure| &disclosure.goals).map(|goal| goal.goal).collect()
    }
}

impl Appearance {
    pub fn is_weakened(&self) -> bool {
        let Self::Stated { revisions, .. } = self else { return false };
        revisions.iter().any(|revision| revision.direction == Some(Direction::Weaker))
    }
}
