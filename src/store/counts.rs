//! A scoring in brief: enough to answer any count under any filters, in a few hundred bytes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::document::Sentence;
use crate::domain::{Class, Goal, Item, Kind, Pillar, Theme};
use crate::method::{CLASSIFIER_OUTPUTS, Disclosure, Score, Stage, Trace};

/// The size of a text: the denominator of its counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Length {
    pub sentences: u32,
    pub words: u32,
}

impl Length {
    pub fn of(sentences: &[Sentence]) -> Self {
        let words: usize = sentences.iter().map(|sentence| sentence.text.split_whitespace().count()).sum();
        Self { sentences: sentences.len() as u32, words: words as u32 }
    }
}

/// All that a filter can ask of a disclosure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Traits {
    pub item: Option<Item>,
    pub class: Class,
    pub kind: Option<Kind>,
    pub theme: Option<Theme>,
    pub pillar: Pillar,
    /// The most central first. With fewer than three, the first fills the other places.
    pub(super) goals: [Goal; 3],
}

impl Traits {
    pub fn of(item: Option<Item>, disclosure: &Disclosure) -> Self {
        let goal = |place: usize| disclosure.goals.get(place).map_or(disclosure.first_goal(), |goal| goal.goal);
        Self::new(item, disclosure.class, disclosure.kind, disclosure.theme, std::array::from_fn(goal))
    }

    pub(super) fn new(
        item: Option<Item>,
        class: Class,
        kind: Option<Kind>,
        theme: Option<Theme>,
        goals: [Goal; 3],
    ) -> Self {
        Self { item, class, kind, theme, pillar: Pillar::of(theme, goals[0]), goals }
    }

    pub fn first_goal(self) -> Goal {
        self.goals[0]
    }

    /// The most central first.
    pub fn goals(self) -> impl Iterator<Item = Goal> {
        self.goal_places().into_iter().filter_map(|(goal, is_own)| is_own.then_some(goal))
    }

    /// Each place's goal, and whether it is more than a filler.
    pub fn goal_places(self) -> [(Goal, bool); 3] {
        let [first, second, third] = self.goals;
        [(first, true), (second, second != first), (third, third != first)]
    }

    /// Bit `n` stands for the goal whose index is `n`.
    pub fn goal_bits(self) -> u32 {
        self.goals.iter().fold(0, |bits, goal| bits | 1 << goal.index())
    }
}

/// Disclosures that no filter can tell apart. Ten bytes, as all of EDGAR has millions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub traits: Traits,
    pub disclosures: u16,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Counts {
    pub cells: Vec<Cell>,
    /// Only under `paper`.
    pub funnel: Option<Box<FunnelCounts>>,
}

/// Where the published method's steps left a text's sentences.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunnelCounts {
    pub dropped: [u32; Stage::ALL.len()],
    pub prevailing_goals: [u32; Goal::COUNT],
    pub predicted_classes: [u32; CLASSIFIER_OUTPUTS],
}

impl Counts {
    pub fn of(sentences: &[Sentence], scores: &[Score]) -> Self {
        let mut totals = BTreeMap::<Traits, usize>::new();
        let mut funnel = None::<Box<FunnelCounts>>;
        for (sentence, score) in sentences.iter().zip(scores) {
            if let Some(disclosure) = &score.disclosure {
                *totals.entry(Traits::of(sentence.item, disclosure)).or_default() += 1;
            }
            if let Some(trace) = &score.trace {
                funnel.get_or_insert_default().add(trace);
            }
        }
        let cells = totals.into_iter().flat_map(|(traits, total)| {
            let parts = (0..total).step_by(u16::MAX.into());
            parts.map(move |done| Cell { traits, disclosures: (total - done).try_into().unwrap_or(u16::MAX) })
        });
        Self { cells: cells.collect(), funnel }
    }
}

impl FunnelCounts {
    fn add(&mut self, trace: &Trace) {
        if let Some(stage) = trace.stage {
            self.dropped[stage as usize] += 1;
        }
        if let Some(goal) = trace.prevailing_goal {
            self.prevailing_goals[goal.index()] += 1;
        }
        let probabilities = trace.class_probabilities.iter().flatten().enumerate();
        if let Some((class, _)) = probabilities.max_by(|a, b| a.1.total_cmp(b.1)) {
            self.predicted_classes[class] += 1;
        }
    }
}
