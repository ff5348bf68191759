//! What each output of the classifier means.

use std::ops::Range;

use crate::domain::{Goal, Kind, Theme};
use crate::method::probability::{argmax, sigmoid, softmax};
use crate::method::{Disclosure, GoalScore, Score};

/// Whether the sentence is a disclosure. The others are trained on disclosures alone.
pub const RELEVANCE: usize = 0;
/// Which goal is the most central.
pub const FIRST_GOAL: Range<usize> = 1..1 + Goal::COUNT;
/// For each goal, whether the sentence bears on it.
pub const ANY_GOAL: Range<usize> = FIRST_GOAL.end..FIRST_GOAL.end + Goal::COUNT;
pub const KIND: Range<usize> = ANY_GOAL.end..ANY_GOAL.end + Kind::ALL.len();
/// A model that has learnt no themes lacks these.
pub const THEME: Range<usize> = KIND.end..KIND.end + Theme::ALL.len();
pub const COUNT: usize = THEME.end;

/// On the validation companies F1 is flat around here, and precision is near recall, so counts are about right.
pub const THRESHOLD: f32 = 0.45;
const MOST_GOALS: usize = 3;

pub fn score(logits: &[f32]) -> Score {
    let score = sigmoid(logits[RELEVANCE]);
    Score { score, disclosure: (score >= THRESHOLD).then(|| disclosure(logits)), ..Score::default() }
}

fn disclosure(logits: &[f32]) -> Disclosure {
    let as_first = softmax(&logits[FIRST_GOAL]);
    // A goal is at least as likely to be among the goals as to be the first.
    let score = |goal: Goal| sigmoid(logits[ANY_GOAL][goal.index()]).max(as_first[goal.index()]);
    let mut goals: Vec<_> = Goal::all().map(|goal| GoalScore { goal, score: score(goal) }).collect();
    let first = goals.remove(argmax(&as_first));
    goals.retain(|goal| goal.score >= 0.5);
    goals.sort_by(|a, b| b.score.total_cmp(&a.score));
    goals.insert(0, first);
    goals.truncate(MOST_GOALS);
    let theme = logits.get(THEME).and_then(|logits| {
        Theme::of_goal(first.goal).max_by(|&a, &b| logits[a as usize].total_cmp(&logits[b as usize]))
    });
    Disclosure { class: first.goal.class(), goals, kind: Some(Kind::ALL[argmax(&logits[KIND])]), theme }
}
