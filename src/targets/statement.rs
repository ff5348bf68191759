//! A pledge where a filing states it, with what comparisons need of it.

use chrono::{Datelike, NaiveDate};

use super::facets::Facets;
use super::identity::affinity;
use super::reach::Reach;
use super::subject::Subject;
use crate::domain::{Pledge, PledgedAmount, Standing, Topic, Wording};
use crate::method::ScoredText;
use crate::pattern::pattern;

/// The least score of a target whose absence is a retreat.
const SURE: f32 = 0.97;

pattern!(FISCAL = r"\b(?:FY|fiscal)");

#[derive(Debug, Clone)]
pub struct Statement {
    /// The sentence's index in its text.
    pub sentence: usize,
    pub pledge: Pledge,
    pub subject: Subject,
    /// The words of its scope, which can name a subsidiary or a kind of product.
    pub scope: Subject,
    /// All the words of its clause.
    pub words: Subject,
    pub reach: Reach,
    pub facets: Facets,
}

impl Statement {
    pub fn new(sentence: usize, pledge: Pledge) -> Self {
        let [subject, scope] =
            [&pledge.subject, &pledge.scope].map(|words| Subject::of(words.as_deref().unwrap_or("")));
        let (words, reach, facets) = (Subject::of(&pledge.text), Reach::of(&pledge), Facets::of(&pledge));
        Self { sentence, subject, scope, words, reach, facets, pledge }
    }

    /// Less the old terms of a sentence that revises a target, as the target goes on under the new ones.
    pub fn all(text: &ScoredText) -> impl Iterator<Item = Self> {
        text.scores.iter().enumerate().flat_map(|(sentence, score)| {
            let own = Vec::from_iter(score.targets.iter().map(|pledge| Self::new(sentence, pledge.clone())));
            let is_revised = |old: &Self| {
                let is_new = |new: &Self| new.pledge.standing == Standing::Pursued && affinity(old, new).is_some();
                old.pledge.standing == Standing::Withdrawn && own.iter().any(is_new)
            };
            Vec::from_iter(own.iter().filter(|one| !is_revised(one)).cloned())
        })
    }

    /// Whether it is surely a target. With no deadline, a number may be a result and "all" a manner of speaking.
    pub fn is_sure(&self) -> bool {
        let Pledge { score, deadline, wording, figure, .. } = &self.pledge;
        let has_number = figure.as_ref().is_some_and(|figure| figure.text.contains(|c: char| c.is_ascii_digit()));
        let is_named = wording.and_then(Wording::firmness).is_some();
        *score >= SURE && (deadline.is_some() || is_named && (has_number || is_net_zero(&self.pledge)))
    }

    /// "By 2025" lasts until that year's end.
    pub fn deadline_passed(&self, period_end: NaiveDate) -> Option<bool> {
        // A fiscal year that ends in January or February is often named for the year before.
        let is_fiscal_end = FISCAL.is_match(&self.pledge.text) && period_end.month() > 2;
        let year_is_over = is_fiscal_end || (period_end.month(), period_end.day()) == (12, 31);
        self.pledge.deadline.map(|year| year < period_end.year() || year == period_end.year() && year_is_over)
    }
}

/// A cut in emissions of 100% is the same promise.
pub fn is_net_zero(pledge: &Pledge) -> bool {
    let is_whole =
        |figure: &PledgedAmount| figure.value == 0.0 || figure.value == 100.0 && figure.unit == PledgedAmount::PERCENT;
    match (pledge.topic, &pledge.figure) {
        (Topic::NetZero | Topic::Emissions, Some(figure)) => is_whole(figure),
        (topic, _) => topic == Topic::NetZero,
    }
}
