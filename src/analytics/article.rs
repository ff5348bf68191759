//! How Kim, Lee and Yoo (2024) count, doi:10.1108/dta-01-2024-0065.

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate};

use crate::domain::Form;
use crate::store::StoredFiling;

const YEARS: RangeInclusive<i32> = 2010..=2022;
const FILED: RangeInclusive<NaiveDate> =
    NaiveDate::from_ymd_opt(2010, 1, 1).unwrap()..=NaiveDate::from_ymd_opt(2022, 9, 30).unwrap();

/// Which filings `year` takes, in words.
pub fn scope() -> String {
    let (first, last) = (YEARS.start(), YEARS.end());
    format!("the article's years, {first} to {last}: a plain Form 10-K filed from {} to {}", FILED.start(), FILED.end())
}

/// The aligned year, with no snapping, of a plain 10-K that the article would have. With no filing date, the year decides.
pub fn year(filing: &StoredFiling) -> Option<i32> {
    let end = filing.period.last_day();
    let year = end.year() + i32::from(end.month() >= 10);
    let is_listed = filing.annual_form == Some(Form::K) && filing.filed.is_none_or(|filed| FILED.contains(&filed));
    (is_listed && YEARS.contains(&year)).then_some(year)
}
