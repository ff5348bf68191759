//! Which two years a screen compares.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::analytics::{BadQuestion, Counted, CountedFilings};
use crate::domain::Invalid;

#[derive(Debug, Clone, Copy)]
pub enum YearChoice {
    One(i32),
    /// Each company's own latest, which for a base year is the latest before the year that is ranked.
    Latest,
}

impl FromStr for YearChoice {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text.trim().eq_ignore_ascii_case("latest") {
            return Ok(Self::Latest);
        }
        text.trim().parse().map(Self::One).map_err(|_| Invalid::new(text, "a year, or latest"))
    }
}

impl<'de> Deserialize<'de> for YearChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

pub struct Years {
    /// `None` for each company's latest.
    pub ranked: Option<i32>,
    /// `None` for the year before.
    against: Option<YearChoice>,
}

impl Years {
    pub fn new(
        year: Option<YearChoice>,
        against: Option<YearChoice>,
        among: &CountedFilings,
    ) -> Result<Self, BadQuestion> {
        let base = match against {
            Some(YearChoice::One(base)) => Some(base),
            _ => None,
        };
        let ranked = match year {
            Some(YearChoice::One(year)) => Some(year),
            Some(YearChoice::Latest) => None,
            None => among.usual_year(base).or(among.usual_year(None)),
        };
        if let Some((base, year)) = base.zip(ranked).filter(|(base, year)| base >= year) {
            return Err(BadQuestion::Invalid(format!("against ({base}) must be before year ({year})")));
        }
        Ok(Self { ranked, against })
    }

    /// The year that changes are measured from; `None` where that is each company's own.
    pub fn base(&self, ranked: Option<i32>) -> Option<i32> {
        match self.against {
            Some(YearChoice::One(base)) => Some(base),
            Some(YearChoice::Latest) => None,
            None => ranked?.checked_sub(1),
        }
    }

    /// Of one company's filings, the one to rank and the one to measure its change from.
    pub fn pair<'s, 'a>(&self, own: &'s [Counted<'a>]) -> Option<(&'s Counted<'a>, Option<&'s Counted<'a>>)> {
        let at = own.iter().rposition(|one| self.ranked.is_none_or(|year| one.year == year))?;
        let base = self.base(Some(own[at].year));
        Some((&own[at], own[..at].iter().rfind(|one| base.is_none_or(|year| one.year == year))))
    }
}
