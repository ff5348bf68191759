//! A target's scope: which part of the business it covers.

use std::cmp::Ordering;

use crate::domain::{Pledge, Scopes};
use crate::pattern::pattern;

pattern!(
    IMPLIED = r"\b(?:(?P<whole>value.chains?|all (?:three )?scopes)|(?P<upstream>supply.chains?)|(?P<operations>operations?|operational))\b"
);
pattern!(REGION = r"\b(?:global(?:ly)?|worldwide)\b|\b(?P<part>(?-i:U\.S\.)|(?:United States|North America|Europe)\b)");

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Reach {
    /// The greenhouse gas scopes that the words amount to: operations are 1 and 2, and a value chain is all three.
    pub scopes: Scopes,
    /// The scopes are named by their numbers.
    is_numbered: bool,
    /// Whether it names a region or the world, if either.
    pub is_regional: Option<bool>,
}

impl Reach {
    pub fn of(pledge: &Pledge) -> Self {
        let text = pledge.subject_and_scope();
        let numbered = Scopes::numbered_in(&text);
        let meanings = [("whole", Scopes::ALL), ("upstream", Scopes::THREE), ("operations", Scopes::OPERATIONS)];
        let meaning = |found: regex::Captures| meanings.into_iter().find(|(name, _)| found.name(name).is_some());
        let implied =
            IMPLIED.captures_iter(&text).filter_map(meaning).fold(Scopes::default(), |all, (_, scopes)| all | scopes);
        let is_regional = REGION.captures(&text).map(|region| region.name("part").is_some());
        Self {
            scopes: if numbered.is_empty() { implied } else { numbered },
            is_numbered: !numbered.is_empty(),
            is_regional,
        }
    }

    /// Greater if it covers all that `other` does and more. Silence about a scope is not a narrower scope.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        let shared = self.scopes.shared_with(other.scopes);
        // "Our value chain" can be all three scopes, or another name for the third.
        let are_one =
            [self, other].iter().any(|one| one.scopes == Scopes::ALL && !one.is_numbered) && shared == Scopes::THREE;
        if are_one || self.scopes == other.scopes || self.scopes.is_empty() || other.scopes.is_empty() {
            Some(self.is_regional.zip(other.is_regional).map_or(Ordering::Equal, |(own, other)| other.cmp(&own)))
        } else {
            [self.scopes, other.scopes].contains(&shared).then(|| self.scopes.cmp(&other.scopes))
        }
    }

    /// As a target for scope 3 is from one for scopes 1 and 2.
    pub fn is_apart_from(self, other: Self) -> bool {
        !self.scopes.is_empty() && !other.scopes.is_empty() && self.scopes.shared_with(other.scopes).is_empty()
    }
}
