//! What is promised, as words that can be compared.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use foldhash::HashMap;

use crate::changes::words::{Stem, is_number, stem, words};

/// Any target has these.
const COMMON: &str = "a an the and or of to in on at by for from with as is are be that which this these we our its their s \
    company all total overall global globally worldwide annual across scope absolute combined net zero neutral neutrality \
    goal target commitment ambition aim reduce reduction cut lower increase improve improvement achieve reach level \
    share percent percentage proportion representation rate amount number use usage consumption role position equivalent";

/// Each group's words stand for its first.
const SYNONYMS: [&str; 11] = [
    "emission ghg ghgs greenhouse gas carbon co2 co2e dioxide footprint climate",
    "women woman female gender",
    "employee workforce staff associate colleague worker",
    "leadership leader",
    "management manager managerial",
    "electricity power energy",
    "renewable clean",
    "supplier vendor",
    "saf aviation",
    "operation operational",
    "racial race racially ethnic ethnically ethnicity",
];

/// `None` for a common word.
static MEANINGS: LazyLock<HashMap<Stem, Option<Stem>>> = LazyLock::new(|| {
    let synonyms =
        SYNONYMS.iter().flat_map(|group| group.split(' ').map(|word| (stem(word), group.split(' ').next().map(stem))));
    COMMON.split_whitespace().map(|word| (stem(word), None)).chain(synonyms).collect()
});

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Subject(BTreeSet<Stem>);

/// How two subjects compare, the closest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    /// One only says more than the other.
    Fuller,
    /// One says nothing.
    Unknown,
    /// They share half of their words, and each has some of its own.
    Overlapping,
    Apart,
}

impl Subject {
    pub fn of(text: &str) -> Self {
        let stems = words(text).filter(|word| !is_number(word)).map(stem);
        Self(stems.filter_map(|stem| MEANINGS.get(&stem).copied().unwrap_or(Some(stem))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        match self.shared(other) {
            _ if self.is_empty() || other.is_empty() => Likeness::Unknown,
            _ if self == other => Likeness::Same,
            shared if shared == self.0.len().min(other.0.len()) => Likeness::Fuller,
            _ if self.similarity(other) >= 0.5 => Likeness::Overlapping,
            _ => Likeness::Apart,
        }
    }

    /// From 0 to 1: the cosine of the two sets.
    pub fn similarity(&self, other: &Self) -> f32 {
        self.shared(other) as f32 / ((self.0.len() * other.0.len()).max(1) as f32).sqrt()
    }

    /// The share of its words that `other` has.
    pub fn share_in(&self, other: &Self) -> f32 {
        self.shared(other) as f32 / self.0.len().max(1) as f32
    }

    fn shared(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }
}
