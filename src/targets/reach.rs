//! A target's scope: which part of the business it covers.

use std::cmp::Ordering;

use super::pattern::pattern;

const SCOPE_1: u8 = 1;
const SCOPE_2: u8 = 2;
const SCOPE_3: u8 = 4;

pattern!(
    BOUNDARY = r"\b(?:(?P<numbered>scopes? [123](?:(?:,| and|, and| &| ?[+/]) ?(?:scope )?[123]\b)*)|",
    r"(?P<whole>value.chains?|all (?:three )?scopes)|(?P<upstream>supply.chains?)|",
    r"(?P<operations>(?:\w+ )?operations?|entire business|operational (?:emissions|GHG|greenhouse|carbon|control)))\b",
);
pattern!(REGION = r"\b(?:global(?:ly)?|worldwide)\b|\b(?P<part>(?-i:U\.S\.)|(?:United States|North America|Europe)\b)");
pattern!(FILLER = r"^(?:our|its|the|in|of|across|for|from|s|and) ");

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reach {
    /// The filing's words for it.
    phrases: Vec<String>,
    /// The greenhouse gas scopes that the words amount to: operations are 1 and 2, and a value chain is all three.
    pub scopes: u8,
    /// It names a region, and not the world.
    pub is_regional: bool,
}

impl Reach {
    pub fn of(text: &str) -> Self {
        let (mut numbered, mut implied, mut phrases) = (0, 0, Vec::new());
        for found in BOUNDARY.captures_iter(text) {
            let digits =
                found.name("numbered").into_iter().flat_map(|list| list.as_str().bytes().filter(u8::is_ascii_digit));
            numbered |= digits.fold(0, |scopes, digit| scopes | 1 << (digit - b'1'));
            let meanings =
                [("whole", SCOPE_1 | SCOPE_2 | SCOPE_3), ("upstream", SCOPE_3), ("operations", SCOPE_1 | SCOPE_2)];
            implied |= meanings.iter().find(|(name, _)| found.name(name).is_some()).map_or(0, |&(_, scopes)| scopes);
            let phrase = FILLER.replace(&found[0], "").into_owned();
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
        let region = REGION.captures(text);
        let is_regional = region.as_ref().is_some_and(|region| region.name("part").is_some());
        phrases.extend(region.map(|region| region[0].to_owned()).filter(|region| !phrases.concat().contains(region)));
        Self { phrases, scopes: if numbered == 0 { implied } else { numbered }, is_regional }
    }

    pub fn text(&self) -> Option<String> {
        (!self.phrases.is_empty()).then(|| self.phrases.join("; "))
    }

    /// Greater if it covers all that `other` does and more. Silence about a scope is not a narrower scope.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        let shared = self.scopes & other.scopes;
        if self.phrases.is_empty() || other.phrases.is_empty() {
            None
        } else if self.scopes == other.scopes {
            Some(other.is_regional.cmp(&self.is_regional))
        } else {
            (shared != 0 && [self.scopes, other.scopes].contains(&shared)).then(|| self.scopes.cmp(&other.scopes))
        }
    }

    /// As a target for scope 3 is from one for scopes 1 and 2.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        self.scopes != 0 && other.scopes != 0 && self.scopes & other.scopes == 0
    }
}
