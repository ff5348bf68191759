//! One target as one sentence states it.

use std::collections::BTreeSet;

use super::amount::PledgedAmount;
use super::dates::Deadline;
use super::pattern::{blank_all, pattern};
use super::reach::Reach;
use super::topic::Topic;
use super::wording::{CUE, Standing, Wording};
use crate::changes::words::{Stem, is_number, stem, words};
use crate::domain::named_enum;

named_enum! {
    /// Whether a target is for a total, or for an amount per unit of business.
    TargetMeasure, "a measure" {
        Absolute = "absolute",
        Intensity = "intensity",
    }
}

pattern!(
    INTENSITY =
        r"\b(?:intensity|normalized|per (?:unit|ton|tonne|revenue|available|square|dollar|employee|metric|million|\$))"
);
pattern!(ABSOLUTE = r"\babsolute\b");
pattern!(
    COMMON = r"\b(?:an?|the|and|or|of|to|in|on|at|by|for|from|with|as|is|are|be|was|has|have|that|which|this|these|we|our|its|s|",
    r"company|also|set|announced|established|achiev\w+|reach\w*|end|year|fiscal|percent|long|term|least|approximately|",
    r"compared|base|baseline|levels?|later|than|no|example|additionally|addition|including|across|all)\b",
);

#[derive(Debug, Clone)]
pub struct Statement {
    /// The sentence's index in its filing.
    pub sentence: usize,
    /// That of the sentence which opens its list.
    pub lead_in: Option<usize>,
    /// The part of the sentence that holds this target.
    pub clause: String,
    pub topic: Topic,
    pub figure: Option<PledgedAmount>,
    pub deadline: Option<Deadline>,
    pub baseline: Option<i32>,
    pub reach: Reach,
    pub measure: Option<TargetMeasure>,
    pub wording: Option<Wording>,
    pub standing: Standing,
    pub subject: Subject,
    /// It only names the target, as "our 10% fuel goal" does.
    pub is_reference: bool,
    /// Plainly a target of the company's own. Any other statement can only restate one that is known.
    pub is_plain: bool,
}

impl Statement {
    pub fn deadline_year(&self) -> Option<i32> {
        self.deadline.map(|deadline| deadline.year)
    }
}

impl TargetMeasure {
    pub fn of(text: &str) -> Option<Self> {
        INTENSITY.is_match(text).then_some(Self::Intensity).or(ABSOLUTE.is_match(text).then_some(Self::Absolute))
    }
}

/// The words that say what is promised, without those that any target has.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Subject(BTreeSet<Stem>);

impl Subject {
    pub fn of(text: &str) -> Self {
        let text = blank_all(&blank_all(text, &CUE), &COMMON);
        Self(words(&text).filter(|word| !is_number(word)).map(stem).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// From 0 to 1: the cosine of the two sets.
    pub fn similarity(&self, other: &Self) -> f32 {
        self.0.intersection(&other.0).count() as f32 / ((self.0.len() * other.0.len()).max(1) as f32).sqrt()
    }
}
