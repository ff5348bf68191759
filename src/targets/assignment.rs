//! Which of a filing's statements goes on with which target.

use chrono::NaiveDate;

use super::identity::{Agreement, affinity, is_edited, is_reworded, shares_term};
use super::statement::Statement;
use crate::cancellation::checkpoint;
use crate::domain::{DocumentKind, Standing};

/// A target, as far as it has been followed.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    /// Each term as it was last given.
    pub terms: &'a Statement,
    pub last: &'a Statement,
}

/// Each target's group, one to one, the likeliest first. `groups` are those of the filing for `period_end`.
pub fn assign(
    targets: &[Known],
    groups: &[Vec<Statement>],
    (document, period_end): (DocumentKind, NaiveDate),
) -> Vec<Option<usize>> {
    let mut pairs = Vec::new();
    for (target, known) in targets.iter().enumerate() {
        checkpoint();
        let fitting =
            groups.iter().enumerate().filter(|(_, group)| known.may_go_on_as(&group[0], document, period_end));
        pairs.extend(fitting.filter_map(|(at, group)| Some((known.fit(group, document)?, target, at))));
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut matches, mut taken) = (vec![None; targets.len()], vec![false; groups.len()]);
    for (_, target, at) in pairs {
        if matches[target].is_none() && !taken[at] {
            (matches[target], taken[at]) = (Some(at), true);
        }
    }
    matches
}

impl Known<'_> {
    fn is_revised_by(self, new: &Statement) -> bool {
        let (old, new) = (&self.terms.pledge, &new.pledge);
        Agreement::of_figures(old, new) == Agreement::Different
            || new.deadline.is_some() && new.deadline != old.deadline
    }

    fn may_go_on_as(self, new: &Statement, document: DocumentKind, period_end: NaiveDate) -> bool {
        // What follows a finished target, with a new figure or date, is a new target.
        let is_over =
            self.terms.pledge.standing != Standing::Pursued || self.terms.deadline_passed(period_end) == Some(true);
        // A report has many targets on each subject, so one with no term in common is more likely another.
        let is_stranger =
            || document != DocumentKind::Annual && !shares_term(self.terms, new) && !is_edited(self.last, new);
        !self.is_revised_by(new) || !is_over && !is_stranger()
    }

    /// Below zero if only the terms agree, so that it gets what no target with a like subject takes.
    fn fit(self, group: &[Statement], document: DocumentKind) -> Option<f32> {
        // Only an edit of the last sentence is as telling as the terms.
        let words = |statement: &Statement| 0.5 * self.last.words.similarity(&statement.words);
        let affinities = group.iter().filter_map(|one| affinity(self.terms, one).map(|affinity| affinity + words(one)));
        // A vague mention must not pull a target to a group whose full statement is of another.
        let is_possible = !self.is_revised_by(&group[0]) || affinity(self.terms, &group[0]).is_some();
        let by_terms = || is_reworded(self.terms, &group[0], document).then(|| words(&group[0]) - 1.0);
        affinities.reduce(f32::max).filter(|_| is_possible).or_else(by_terms)
    }
}
