//! Whether a net-zero pledge has a nearer target to be held to.

use super::statement::Statement;
use crate::domain::{Pledge, Standing, Topic, named_enum};
use crate::method::ScoredText;
use crate::pattern::pattern;

named_enum! {
    /// What the filing that states a net-zero pledge says of a target on emissions for an earlier year.
    Interim, "an interim target" {
        Quantified = "quantified",
        Mentioned = "mentioned",
        Absent = "absent",
    }
}

pattern!(
    MENTION = r"\b(?:interim|intermediate|(?:near|short|medium|mid)(?:er)?-(?: ?term\b|,? (?:and|or) ))[^.;]{0,60}?",
    r"\b(?:targets?|goals?|milestones?|commitments?)\b",
);
pattern!(CLIMATE = r"emission|\bGHG|carbon|climate|net.zero");
pattern!(DENIAL = r"\b(?:no|not|without|yet to|intend to set|plan to set)\b");

impl Interim {
    /// `groups` are all the text's statements.
    pub(super) fn of(net_zero: &Pledge, groups: &[Vec<Statement>], text: &ScoredText) -> Self {
        let is_interim = |pledge: &&Pledge| {
            let is_earlier = pledge.deadline.is_some_and(|year| net_zero.deadline.is_none_or(|last| year < last));
            is_earlier
                && matches!(pledge.topic, Topic::Emissions | Topic::NetZero)
                && pledge.standing == Standing::Pursued
        };
        let earlier: Vec<_> = groups.iter().map(|group| &group[0].pledge).filter(is_interim).collect();
        let mentions = |sentence: &str| {
            CLIMATE.is_match(sentence)
                && MENTION.find(sentence).is_some_and(|found| !DENIAL.is_match(&sentence[..found.start()]))
        };
        if earlier.iter().any(|pledge| pledge.figure.is_some()) {
            Self::Quantified
        } else if !earlier.is_empty() || text.texts().any(mentions) {
            Self::Mentioned
        } else {
            Self::Absent
        }
    }
}
