use std::fmt;

use chrono::{Datelike, NaiveDate};

use super::{YearBasis, snap_to_month_end};

const DAYS_A_MONTH: f64 = 365.25 / 12.0;

/// The time that a filing covers. An annual report has its last day; a report may have only the year that it was given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub start: Option<NaiveDate>,
    pub end: Option<NaiveDate>,
    pub given_year: Option<i32>,
    last_day: NaiveDate,
}

impl Period {
    /// `None` with neither an end nor a year.
    pub fn new(start: Option<NaiveDate>, end: Option<NaiveDate>, given_year: Option<i32>) -> Option<Self> {
        let last_day = end.or_else(|| NaiveDate::from_ymd_opt(given_year?, 12, 31))?;
        Some(Self { start: start.filter(|&start| start < last_day), end, given_year, last_day })
    }

    /// Its end, or else that of its year.
    pub fn last_day(self) -> NaiveDate {
        self.last_day
    }

    pub fn fiscal_year(self) -> i32 {
        self.given_year.unwrap_or_else(|| snap_to_month_end(self.last_day).year())
    }

    /// `None` only under `Filed`, with no filing date.
    pub fn year(self, basis: YearBasis, filed: Option<NaiveDate>) -> Option<i32> {
        self.given_year.filter(|_| basis != YearBasis::Filed).or_else(|| basis.year(self.last_day, filed))
    }

    /// To the nearest month.
    pub fn months_since(self, day: NaiveDate) -> i64 {
        ((self.last_day - day).num_days() as f64 / DAYS_A_MONTH).round() as i64
    }

    /// Whether its stated start makes it less than a year.
    pub fn is_short(self) -> bool {
        self.start.is_some_and(|start| self.months_since(start) < 12)
    }

    /// A header often rounds a 52/53-week period to the month's end where the cover does not.
    pub fn is_same_as(self, other: Self) -> bool {
        match self.given_year.or(other.given_year) {
            Some(_) => self.fiscal_year() == other.fiscal_year(),
            None => snap_to_month_end(self.last_day) == snap_to_month_end(other.last_day),
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.given_year {
            Some(year) => year.fmt(f),
            None => write!(f, "the period to {}", self.last_day),
        }
    }
}
