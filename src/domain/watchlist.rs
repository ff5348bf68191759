//! What a watchlist is called, and what it holds.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Invalid, is_legal_form};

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
        let (theirs, ours) = (name_words(name), name_words(description));
        // Brokers cut words short and run them together, and some companies go by their ticker.
        let is_alike =
            |a: &String, b: &String| a == b || a.len().min(b.len()) >= 4 && (a.starts_with(b) || b.starts_with(a));
        ours.iter().any(|word| theirs.iter().any(|other| is_alike(word, other)))
            || ours.concat().starts_with(&theirs.concat())
            || ours.first().is_some_and(|first| first.eq_ignore_ascii_case(&self.given) && ours.len() > 1)
    }
}

/// Without those that any company's name may have.
fn name_words(name: &str) -> Vec<String> {
    let name = deunicode::deunicode(name).to_lowercase().replace(['\'', '.'], "");
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.filter(|word| !is_legal_form(word) && !["the", "of", "holdings"].contains(word)).map(str::to_owned).collect()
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
        assert!(!fits("SAN", "Sanofi S.A.", "Banco Santander, S.A."));
        assert!(!fits("BA", "BAE Systems plc", "The Boeing Company"));
        assert!(!fits("7203", "Toyota Motor Corp", "Armstrong Holdings Corp"));
    }
}
