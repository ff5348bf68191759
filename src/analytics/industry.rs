use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::domain::{Division, Invalid};
use crate::store::StoredCompany;

const EXPECTED: &str = "an industry (a division such as MF, or a SIC code of 2, 3 or 4 digits)";

/// A group of companies by their SIC code.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Industry {
    Division(Division),
    /// The digits, and the four-digit codes that start with them.
    Sic(String, RangeInclusive<u16>),
}

impl Industry {
    pub fn code(&self) -> &str {
        match self {
            Self::Division(division) => division.as_str(),
            Self::Sic(digits, _) => digits,
        }
    }

    pub fn division(&self) -> Division {
        match self {
            Self::Division(division) => *division,
            Self::Sic(_, codes) => Division::of_sic(Some(*codes.start())),
        }
    }

    pub fn has(&self, company: &StoredCompany) -> bool {
        match self {
            Self::Division(division) => Division::of_sic(company.sic) == *division,
            Self::Sic(_, codes) => company.sic.is_some_and(|sic| codes.contains(&sic)),
        }
    }
}

impl FromStr for Industry {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.parse::<u16>() {
            Ok(digits) if (2..=4).contains(&text.len()) && !text.starts_with('+') => {
                let width = 10_u16.pow(4 - text.len() as u32);
                Ok(Self::Sic(text.to_owned(), digits * width..=(digits + 1) * width - 1))
            }
            _ => text.parse().map(Self::Division).map_err(|_| Invalid::new(text, EXPECTED)),
        }
    }
}
