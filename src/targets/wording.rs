//! The word with which a company binds itself, and what it says has become of the target.

use super::pattern::pattern;
use crate::domain::named_enum;

named_enum! {
    /// What the company calls a target, as a noun: "we aim to" is `aim`.
    Wording, "a wording" {
        Commitment = "commitment",
        Target = "target",
        Goal = "goal",
        Aim = "aim",
        Ambition = "ambition",
        Aspiration = "aspiration",
        Plan = "plan",
        Strategy = "strategy",
        Effort = "effort",
        Expectation = "expectation",
    }
}

named_enum! {
    /// `achieved` and `withdrawn` only where the sentence itself says so.
    #[schema(as = TargetStanding)]
    Standing, "a standing" {
        Pursued = "pursued",
        Achieved = "achieved",
        Withdrawn = "withdrawn",
    }
}

pattern!(
    /// One group for each wording, in their order.
    pub CUE = r"\b(?:(commit(?:s|ted|ting|ments?)?|pledg(?:es?|ed|ing)|promis(?:es?|ed))|(target(?:s|ed|ing)?)|(goals?|objectives?)|",
    r"(aim(?:s|ed|ing)?|seek(?:s|ing)? to|striv(?:es?|ing))|(ambitions?)|(aspir(?:es?|ed|ing|ations?)|hopes? to)|",
    r"(plan(?:s|ned|ning)? (?:is )?to|intend(?:s|ing)? to|intention|will)|(strategy (?:is )?(?:to|for)|roadmap|path(?:way)? to(?:wards?)?|journey to)|",
    r"(efforts? to|work(?:ing)? to(?:wards?)?|on track)|(expects? to|anticipates?))\b",
);

const PLEDGE: &str = r"(?:goals?|targets?|commitments?|pledges?|ambitions?|aims?|aspirations?)";
const OWN: &str = r" (?:our|its|the|this|that|these|their) ";

pattern!(
    WITHDRAWN =
        r"\b(?:withdrew|withdrawn|abandoned|retired|rescinded|discontinued|dropped|suspended|ended|supersede[sd]|",
    r"(?:decided to|are|is) (?:withdraw|abandon|retir|discontinu|end)(?:e|ing)?)(?: from)?",
    OWN,
    r"(?:[^ ,;]+ ){0,6}",
    PLEDGE,
    r"\b",
    r"|\breplac(?:es|ed|ing)",
    OWN,
    r"(?:previous|prior|former|earlier) (?:[^ ,;]+ ){0,5}",
    PLEDGE,
    r"\b",
    r"|\bno longer (?:pursu|aim|target|commit|plan|intend|expect|ha[sv]|maintain)",
    r"|\b",
    PLEDGE,
    r"\b[^;]* (?:was|were|has been|have been) (?:withdrawn|abandoned|retired|rescinded|discontinued)",
);
pattern!(
    ACHIEVED = r"\b(?:achieved|met|reached|exceeded|surpassed|completed|fulfilled)(?: or exceeded)?",
    OWN,
    r"(?:[^ ,;]+ ){0,5}",
    PLEDGE,
    r"\b",
    r"|\b(?:which|that) (?:we|was) (?:have )?(?:achieved|met|reached|exceeded)\b",
);
pattern!(UNREAL = r"\b(?:not|never|if|unless|whether|may|might|could|yet to)\b");

impl Wording {
    /// Each with its place.
    pub fn all(text: &str) -> Vec<(usize, Self)> {
        let read = |found: regex::Captures| {
            let group = found.iter().skip(1).position(|group| group.is_some())?;
            Some((found.get(0)?.start(), *Self::ALL.get(group)?))
        };
        CUE.captures_iter(text).filter_map(read).collect()
    }

    /// Whether the word itself names a target. Companies also plan and expect much else.
    pub fn is_pledge(self) -> bool {
        self <= Self::Aspiration
    }

    /// Only for a pledge.
    pub fn firmness(self) -> Option<u8> {
        match self {
            Self::Commitment => Some(4),
            Self::Target | Self::Goal => Some(3),
            Self::Aim => Some(2),
            Self::Ambition | Self::Aspiration => Some(1),
            _ => None,
        }
    }
}

impl Standing {
    pub fn of(clause: &str) -> Self {
        let says =
            |pattern: &regex::Regex| pattern.find(clause).is_some_and(|found| !UNREAL.is_match(&clause[..found.end()]));
        if says(&WITHDRAWN) {
            Self::Withdrawn
        } else if says(&ACHIEVED) {
            Self::Achieved
        } else {
            Self::Pursued
        }
    }
}
