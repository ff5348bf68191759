//! How well scores match labels.

use std::collections::BTreeMap;

use serde::Serialize;

use super::labels::Label;
use crate::domain::{Goal, Kind, Theme};
use crate::method::{Disclosure, Score};

/// Weighted counts of a yes-or-no decision.
#[derive(Debug, Clone, Copy, Default)]
pub struct Confusion {
    /// By truth, then by decision.
    weights: [[f64; 2]; 2],
    positives: usize,
}

/// A share is `None` where it would be of nothing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Figures {
    /// The rows labelled yes.
    pub n: usize,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub f1: Option<f64>,
    pub accuracy: Option<f64>,
}

impl Confusion {
    pub fn add(&mut self, truth: bool, decision: bool, weight: f64) {
        self.weights[usize::from(truth)][usize::from(decision)] += weight;
        self.positives += usize::from(truth);
    }

    pub fn figures(&self) -> Figures {
        let [[rejected, false_alarms], [missed, found]] = self.weights;
        Figures {
            n: self.positives,
            precision: share(found, found + false_alarms),
            recall: share(found, found + missed),
            f1: share(2.0 * found, 2.0 * found + false_alarms + missed),
            accuracy: share(found + rejected, found + rejected + false_alarms + missed),
        }
    }
}

impl FromIterator<(bool, bool, f64)> for Confusion {
    fn from_iter<I: IntoIterator<Item = (bool, bool, f64)>>(rows: I) -> Self {
        let mut confusion = Self::default();
        rows.into_iter().for_each(|(truth, decision, weight)| confusion.add(truth, decision, weight));
        confusion
    }
}

fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// Sentences against their labels. All shares are weighted.
#[derive(Debug, Serialize)]
pub struct Evaluation {
    pub sentences: usize,
    pub disclosure: Figures,
    /// These four are shares right among the true disclosures found.
    pub first_goal: Option<f64>,
    pub class: Option<f64>,
    pub kind: Option<f64>,
    pub theme: Option<f64>,
    /// Of having the goal among the goals, and of being a disclosure of the kind or theme, over all sentences.
    pub by_goal: BTreeMap<Goal, Figures>,
    pub by_kind: BTreeMap<Kind, Figures>,
    /// Less the disclosures that are labelled with no theme.
    pub by_theme: BTreeMap<Theme, Figures>,
}

impl Evaluation {
    pub fn new<'a>(rows: impl IntoIterator<Item = (&'a Label, &'a Score)>) -> Self {
        let rows: Vec<_> = rows
            .into_iter()
            .map(|(label, score)| (label, score.disclosure.as_ref(), label.weight.unwrap_or(1.0)))
            .collect();
        let figures = |truth: &dyn Fn(&Label) -> bool, decision: &dyn Fn(&Disclosure) -> bool| {
            let decisions =
                rows.iter().map(|&(label, found, weight)| (truth(label), found.is_some_and(decision), weight));
            decisions.collect::<Confusion>().figures()
        };
        let right_among_found = |is_right: &dyn Fn(&Label, &Disclosure) -> Option<bool>| {
            let found = rows.iter().filter(|(label, ..)| label.is_disclosure());
            let judged = found.filter_map(|&(label, found, weight)| Some((true, is_right(label, found?)?, weight)));
            judged.collect::<Confusion>().figures().accuracy
        };
        let has_goal = |goal| figures(&|label| label.goals.contains(&goal), &|found| found.has_goal(goal));
        let has_kind = |kind| figures(&|label| label.kind == Some(kind), &|found| found.kind == Some(kind));
        let kind = right_among_found(&|label, found| Some(label.kind? == found.kind?));
        let theme = right_among_found(&|label, found| Some(label.theme? == found.theme?));
        let has_theme = |theme| {
            let themed = rows.iter().filter(|(label, ..)| label.theme.is_some() || !label.is_disclosure());
            let decisions = themed.map(|&(label, found, weight)| {
                (label.theme == Some(theme), found.is_some_and(|found| found.theme == Some(theme)), weight)
            });
            decisions.collect::<Confusion>().figures()
        };
        Self {
            sentences: rows.len(),
            disclosure: figures(&Label::is_disclosure, &|_| true),
            first_goal: right_among_found(&|label, found| Some(label.goals[0] == found.first_goal())),
            class: right_among_found(&|label, found| Some(label.goals[0].class() == found.class)),
            kind,
            theme,
            by_goal: Goal::all().map(|goal| (goal, has_goal(goal))).collect(),
            by_kind: Kind::ALL.into_iter().filter(|_| kind.is_some()).map(|kind| (kind, has_kind(kind))).collect(),
            by_theme: Theme::ALL.into_iter().filter(|_| theme.is_some()).map(|one| (one, has_theme(one))).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::method::GoalScore;

    fn row(truth: Option<u8>, found: Option<u8>, weight: f64) -> (Label, Score) {
        let goal = |number| Goal::try_from(number).unwrap();
        let label = Label { goals: truth.map(goal).into_iter().collect(), weight: Some(weight), ..Label::default() };
        let disclosure = found.map(goal).map(|goal| Disclosure {
            class: goal.class(),
            goals: vec![GoalScore { goal, score: 1.0 }],
            kind: None,
            theme: None,
        });
        (label, Score { score: 0.5, disclosure, ..Score::default() })
    }

    #[test]
    fn shares_are_weighted_and_goals_are_judged_among_true_finds() {
        let rows = [
            row(Some(13), Some(13), 3.0),
            row(Some(13), Some(11), 1.0),
            row(Some(5), None, 4.0),
            row(None, Some(7), 1.0),
            row(None, None, 90.0),
        ];
        let evaluation = Evaluation::new(rows.iter().map(|(label, score)| (label, score)));
        let Figures { n, precision, recall, f1, .. } = evaluation.disclosure;
        assert_eq!((n, precision, recall, f1), (3, Some(0.8), Some(0.5), Some(8.0 / 13.0)));
        assert_eq!((evaluation.first_goal, evaluation.class, evaluation.kind), (Some(0.75), Some(1.0), None));
        assert_eq!(evaluation.by_goal[&Goal::try_from(14).unwrap()].f1, None);
    }
}
