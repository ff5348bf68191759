//! What a watchlist is called, and what it holds.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Invalid, may_be_one_name};

const LONGEST_NAME: usize = 100;

/// In lower case, so that two lists cannot differ by case alone.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, example = "airlines")]
pub struct WatchlistName(String);

/// A company as the user gave it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Holding {
    /// A ticker, CIK, id or name.
    pub given: String,
    /// What a table had beside it as the company's name.
    pub description: Option<String>,
}

impl Holding {
    /// False if the description has no word in common with the company's name. A broker's code on another country's
    /// exchange can be a different company's ticker or CIK here.
    pub fn may_be(&self, name: Option<&str>) -> bool {
        let Some((description, name)) = self.description.as_deref().zip(name) else { return true };
        // Some companies go by their ticker.
        let opens_with_ticker = description.split_once(' ').is_some_and(|(first, _)| first == self.given);
        opens_with_ticker || may_be_one_name(description, name)
    }
}

impl WatchlistName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for WatchlistName {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let name = text.trim().to_lowercase();
        let is_plain = name.starts_with(char::is_alphanumeric) && !name.contains(|c: char| c.is_control() || c == '/');
        if !is_plain || name.chars().count() > LONGEST_NAME {
            return Err(Invalid::new(
                text,
                "a watchlist's name (up to 100 characters, from a letter or digit, with no /)",
            ));
        }
        Ok(Self(name))
    }
}

impl TryFrom<String> for WatchlistName {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

impl fmt::Display for WatchlistName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brokers_spelling_fits_its_company_and_no_other() {
        let fits = |given: &str, description: &str, name| {
            Holding { given: given.into(), description: Some(description.into()) }.may_be(Some(name))
        };
        assert!(fits("IBM", "INTL BUSINESS MACHS", "International Business Machines Corp"));
        assert!(fits("GE", "GE AEROSPACE", "General Electric Co"));
        assert!(fits("XOM", "EXXONMOBIL CORP COM", "Exxon Mobil Corporation"));
        assert!(fits("T", "AT&T INC", "AT&T Inc."));
        assert!(fits("AAPL", "Common Stock", "Apple Inc."));
        assert!(!fits("SAN", "Sanofi S.A.", "Banco Santander, S.A."));
        assert!(!fits("BA", "BAE Systems plc", "The Boeing Company"));
        assert!(!fits("7203", "Toyota Motor Corp", "Armstrong Holdings Corp"));
    }
}
