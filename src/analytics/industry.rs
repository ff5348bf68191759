use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::domain::{Division, Invalid};
use crate::store::StoredCompany;

const EXPECTED: &str = "an industry (a division such as MF, or a SIC code of 2, 3 or 4 digits)";

/// Short names of our own, for every two-digit group and for the narrower ones that many filers are in.
static NAMES: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| include_str!("industry_names.txt").lines().filter_map(|line| line.split_once(' ')).collect());

/// A group of companies by their SIC code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Industry {
    /// The four-digit codes whose first `digits` are `prefix`.
    Sic {
        digits: u8,
        prefix: u16,
    },
    Division(Division),
}

impl Industry {
    /// The group of that many digits, 2 to 4, or else the division. With no code it is `OTHER`.
    pub fn of(sic: Option<u16>, digits: Option<u8>) -> Self {
        match sic.zip(digits) {
            Some((sic, digits)) => Self::Sic { digits, prefix: sic / width(digits) },
            None => Self::Division(Division::of_sic(sic)),
        }
    }

    /// The groups that a code is in, the narrowest first. `OTHER` is none, as its members have nothing in common.
    pub fn around(sic: Option<u16>) -> impl Iterator<Item = Self> {
        let groups = [Some(4), Some(3), Some(2), None].into_iter().map(move |digits| Self::of(sic, digits));
        groups.filter(|&group| group != Self::Division(Division::Other))
    }

    pub fn division(self) -> Division {
        match self {
            Self::Division(division) => division,
            Self::Sic { digits, prefix } => Division::of_sic(Some(prefix * width(digits))),
        }
    }

    /// Its own, or else that of the narrowest named group that holds it.
    pub fn name(self) -> &'static str {
        let code = self.to_string();
        let named = (2..=code.len()).rev().find_map(|digits| NAMES.get(&code[..digits]));
        named.copied().unwrap_or(self.division().title())
    }

    pub fn has(self, company: &StoredCompany) -> bool {
        match self {
            Self::Division(_) => Self::of(company.sic, None) == self,
            Self::Sic { digits, .. } => Self::of(company.sic, Some(digits)) == self,
        }
    }
}

/// How many codes share a prefix.
fn width(digits: u8) -> u16 {
    10_u16.pow(4 - u32::from(digits))
}

impl fmt::Display for Industry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Division(division) => division.fmt(f),
            Self::Sic { digits, prefix } => write!(f, "{prefix:0width$}", width = digits.into()),
        }
    }
}

impl FromStr for Industry {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.parse() {
            Ok(prefix) if (2..=4).contains(&text.len()) && !text.starts_with('+') => {
                Ok(Self::Sic { digits: text.len() as u8, prefix })
            }
            _ => text.parse().map(Self::Division).map_err(|_| Invalid::new(text, EXPECTED)),
        }
    }
}

impl TryFrom<String> for Industry {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_with_no_name_takes_that_of_the_group_around_it() {
        let names = ["4512", "4581", "0100", "TCE", "1800"].map(|code| code.parse::<Industry>().unwrap().name());
        let division = Division::Transport.title();
        assert_eq!(names, ["Scheduled airlines", "Air transport", "Crop farming", division, "Other or unknown"]);
    }
}
