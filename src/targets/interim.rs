//! Whether a net-zero pledge has a nearer target to be held to.

use super::statement::{Statement, is_net_zero};
use crate::domain::{Pledge, Standing, Topic, named_enum};
use crate::method::ScoredText;
use crate::pattern::pattern;

named_enum! {
    /// What the filing that states a net-zero pledge says of a target on emissions on the way to it.
    Interim, "an interim target" {
        Quantified = "quantified",
        Mentioned = "mentioned",
        Absent = "absent",
    }
}

pattern!(
    MENTION = r"\b(?:interim|intermediate|(?:near|short|medium|mid)(?:er)?-(?: ?term\b|,? (?:and|or) ))[^.;]{0,40}?",
    r"\b(?:targets?|goals?|milestones?|commitments?)\b",
);
pattern!(CLIMATE = r"emission|\bGHG|carbon|climate|net.zero");
pattern!(OWN = r"\b(?:we|our|the company)\b");
pattern!(DENIAL = r"\b(?:no|not|without|yet to|intend to set|plan to set)\b");

impl Interim {
    /// `groups` are all the text's statements.
    pub(super) fn of(net_zero: &Pledge, groups: &[Vec<Statement>], text: &ScoredText) -> Self {
        let is_interim = |pledge: &&Pledge| {
            let is_earlier = pledge.deadline.is_some_and(|year| {
                net_zero.deadline.is_none_or(|last| year < last || year == last && !is_net_zero(pledge))
            });
            is_earlier
                && matches!(pledge.topic, Topic::Emissions | Topic::NetZero)
                && pledge.standing == Standing::Pursued
        };
        let earlier: Vec<_> = groups.iter().map(|group| &group[0].pledge).filter(is_interim).collect();
        let mentions = |sentence: &str| {
            let names_one = MENTION.find(sentence).is_some_and(|found| !found.as_str().contains("toward"));
            names_one && CLIMATE.is_match(sentence) && OWN.is_match(sentence) && !DENIAL.is_match(sentence)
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
