//! Which of the three scopes of greenhouse gas emissions some words name.

use std::fmt;
use std::ops::{BitOr, Range};

use serde::{Deserialize, Serialize};

use crate::pattern::pattern;

pattern!(NUMBERED = r"\bscopes?[ -]?[123](?:(?:,|,? and|,? ?&| ?[+/–-]) ?(?:scope ?)?[123]\b)*");
pattern!(ALL_THREE = r"\bscopes? ?1(?: ?[-–] ?| to | through )3\b");

/// A set, which is empty where none is named.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Scopes(u8);

impl Scopes {
    pub const ONE: Self = Self(1);
    pub const TWO: Self = Self(2);
    pub const OPERATIONS: Self = Self(3);
    pub const THREE: Self = Self(4);
    pub const ALL: Self = Self(7);

    pub fn numbered_in(text: &str) -> Self {
        let digits = NUMBERED.find_iter(text).flat_map(|list| list.as_str().bytes().filter(u8::is_ascii_digit));
        let listed = Self(digits.fold(0, |scopes, digit| scopes | 1 << (digit - b'1')));
        if ALL_THREE.is_match(text) { Self::ALL } else { listed }
    }

    /// The bytes of each list, such as "Scope 1 and 2".
    pub fn lists_in(text: &str) -> impl Iterator<Item = Range<usize>> {
        NUMBERED.find_iter(text).map(|list| list.range())
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn numbers(self) -> impl Iterator<Item = u8> {
        (1..=3).filter(move |number| self.0 >> (number - 1) & 1 == 1)
    }
}

impl BitOr for Scopes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Such as `1+2`.
impl fmt::Display for Scopes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.numbers().map(|number| number.to_string())).join("+"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_name_their_scopes() {
        for (text, scopes) in [
            ("Scope 1&2", "1+2"),
            ("Scope 1, 2, & 3", "1+2+3"),
            ("Scopes 1-2", "1+2"),
            ("scopes 1-3", "1+2+3"),
            ("scope 1 and scope 3", "1+3"),
            ("CO2", ""),
        ] {
            assert_eq!(Scopes::numbered_in(text).to_string(), scopes);
        }
    }
}
