//! Follows targets from filing to filing.

use std::cell::LazyCell;

use super::dates::Deadline;
use super::identity::{affinity, group, is_beyond_doubt};
use super::nearby::Nearby;
use super::revision::{Revision, revisions};
use super::statement::Statement;
use super::wording::Standing;
use crate::cancellation::checkpoint;
use crate::domain::DocumentKind;
use crate::method::ScoredText;

pub struct Target {
    /// The place of the first filing that states it.
    pub first_filing: usize,
    /// One for that filing and each later one.
    pub years: Vec<Appearance>,
    /// How it was last stated.
    pub latest: Statement,
    /// The last that it was given, though later statements may leave it out.
    deadline: Option<Deadline>,
}

pub enum Appearance {
    Stated {
        statement: Box<Statement>,
        /// Against the statement before.
        revisions: Vec<Revision>,
        /// The filing's other sentences that state it.
        repeats: Vec<usize>,
    },
    Absent {
        nearest: Option<usize>,
        /// Null for a target with no deadline.
        deadline_passed: Option<bool>,
    },
}

/// Adds the next filing, which has the place `filing`.
pub fn extend(
    targets: &mut Vec<Target>,
    filing: usize,
    text: &ScoredText,
    statements: Vec<Statement>,
    document: DocumentKind,
) {
    let groups = group(statements);
    let matches = assign(targets, &groups, text);
    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    let nearby = LazyCell::new(|| Nearby::new(text));
    for (target, matched) in targets.iter_mut().zip(matches) {
        let appearance = match matched.and_then(|at| groups[at].take()) {
            Some(group) => target.restate(group, document),
            None => Appearance::Absent {
                nearest: nearby.nearest(&target.latest),
                deadline_passed: target.deadline.map(|deadline| deadline.has_passed(text.period_end)),
            },
        };
        target.years.push(appearance);
    }
    for group in groups.into_iter().flatten().filter(|group| group[0].is_plain) {
        let mut target = Target { first_filing: filing, years: Vec::new(), latest: group[0].clone(), deadline: None };
        let appearance = target.restate(group, document);
        target.years.push(appearance);
        targets.push(target);
    }
}

/// Each target's group, one to one, the likeliest first.
fn assign(targets: &[Target], groups: &[Vec<Statement>], text: &ScoredText) -> Vec<Option<usize>> {
    let mut pairs = Vec::new();
    for (target, Target { latest, .. }) in targets.iter().enumerate() {
        checkpoint();
        let is_over = latest.standing != Standing::Pursued
            || latest.deadline.is_some_and(|deadline| deadline.has_passed(text.period_end));
        for (at, group) in groups.iter().enumerate() {
            // What follows a finished target, with a new figure and date, is a new target.
            let same_figure = latest.figure.as_ref().zip(group[0].figure.as_ref()).is_some_and(|(a, b)| a.equals(b));
            if is_over && !same_figure && latest.deadline_year() != group[0].deadline_year() {
                continue;
            }
            let best = group.iter().filter_map(|statement| affinity(latest, statement)).reduce(f32::max);
            pairs.extend(best.map(|affinity| (affinity, target, at)));
        }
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

impl Target {
    /// All that state it, as the filing's place and the sentence's index.
    pub fn sentences(&self) -> impl Iterator<Item = (usize, usize)> {
        let stated = (self.first_filing..).zip(&self.years).filter_map(|(filing, year)| match year {
            Appearance::Stated { statement, repeats, .. } => {
                Some((filing, repeats.iter().chain([&statement.sentence])))
            }
            Appearance::Absent { .. } => None,
        });
        stated.flat_map(|(filing, indices)| indices.map(move |&index| (filing, index)))
    }

    /// A target has changed only if none of the filing's full statements of it keeps its terms.
    fn restate(&mut self, group: Vec<Statement>, document: DocumentKind) -> Appearance {
        if group.iter().any(|one| one.deadline.is_some()) {
            self.latest.deadline = self.deadline;
        }
        let rank = |one: &&Statement| {
            let lacks = (one.deadline.is_none(), one.figure.is_none());
            (one.standing == Standing::Pursued, lacks, revisions(&self.latest, one).len())
        };
        let statement = group.iter().min_by_key(rank).unwrap_or(&group[0]).clone();
        let mut repeats: Vec<_> = group.iter().map(|one| one.sentence).filter(|&at| at != statement.sentence).collect();
        repeats.sort_unstable();
        repeats.dedup();
        let mut revisions = if self.years.is_empty() { Vec::new() } else { revisions(&self.latest, &statement) };
        // A report has dozens of targets on one topic, so a near miss there is often another target.
        let is_doubtful = document != DocumentKind::Annual && !is_beyond_doubt(&self.latest, &statement);
        if is_doubtful && statement.standing != Standing::Withdrawn {
            revisions.iter_mut().for_each(|revision| revision.direction = None);
        }
        self.deadline = statement.deadline.or(self.deadline);
        self.latest = statement.clone();
        Appearance::Stated { statement: Box::new(statement), revisions, repeats }
    }
}
