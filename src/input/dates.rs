//! Dates as spreadsheets respell them.

use chrono::{Datelike, Days, Month, NaiveDate};

/// A spreadsheet counts days from here.
const SERIAL_ZERO: NaiveDate = NaiveDate::from_ymd_opt(1899, 12, 30).unwrap();
const YEARS: std::ops::Range<i32> = 1930..2130;

/// Reads the dates of one file. Whether `01/02/2024` is in January is known only if the file's other dates show it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Dates {
    seen_day_first: bool,
    seen_month_first: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error("{0:?} is not a date; write it as 2024-12-31")]
    Invalid(String),
    #[error("{0:?} is ambiguous: it can be {1} or {2}; write it in one of those ways")]
    Ambiguous(String, NaiveDate, NaiveDate),
}

/// A text's meaning with the day first, and with the month first. They are equal where its form leaves no doubt.
type Readings = (Option<NaiveDate>, Option<NaiveDate>);

impl Dates {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        texts.into_iter().map(readings).fold(Self::default(), |dates, (day_first, month_first)| Self {
            seen_day_first: dates.seen_day_first || day_first.is_some() && month_first.is_none(),
            seen_month_first: dates.seen_month_first || month_first.is_some() && day_first.is_none(),
        })
    }

    pub fn parse(self, text: &str) -> Result<NaiveDate, DateError> {
        match readings(text) {
            (Some(day_first), Some(month_first)) if day_first != month_first => {
                match (self.seen_day_first, self.seen_month_first) {
                    (true, false) => Ok(day_first),
                    (false, true) => Ok(month_first),
                    _ => Err(DateError::Ambiguous(text.into(), month_first, day_first)),
                }
            }
            (day_first, month_first) => day_first.or(month_first).ok_or_else(|| DateError::Invalid(text.into())),
        }
    }
}

fn readings(text: &str) -> Readings {
    // Without the time of day, whose hour stands before the first colon.
    let text =
        text.split_once(':').map_or(text, |(start, _)| start.rsplit_once([' ', 'T']).map_or("", |(date, _)| date));
    let is_weekday = |part: &str| part.parse::<chrono::Weekday>().is_ok();
    let parts: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty() && !is_weekday(part)).collect();
    let certain = |date| (date, date);
    match parts[..] {
        [digits] | [digits, "0"] if digits.len() == 8 && digits.is_ascii() => {
            certain(date(&digits[..4], &digits[4..6], &digits[6..]))
        }
        [serial] | [serial, "0"] if serial.len() == 5 => certain(
            serial.parse().ok().map(|days| SERIAL_ZERO + Days::new(days)).filter(|date| YEARS.contains(&date.year())),
        ),
        [year, month, day] if year.len() == 4 && year.parse::<u16>().is_ok() => certain(date(year, month, day)),
        [day, month, year] if month_name(month).is_some() => certain(date(year, month, day)),
        [month, day, year] if month_name(month).is_some() => certain(date(year, month, day)),
        [first, second, year] => (date(year, second, first), date(year, first, second)),
        _ => (None, None),
    }
}

fn month_name(text: &str) -> Option<u32> {
    let name = if text.eq_ignore_ascii_case("sept") { "sep" } else { text };
    name.parse::<Month>().ok().map(|month| month.number_from_month())
}

fn date(year: &str, month: &str, day: &str) -> Option<NaiveDate> {
    let year = match (year.len(), year.parse().ok()?) {
        (2, year @ 0..70) => 2000 + year,
        (2, year) => 1900 + year,
        (_, year) => Some(year).filter(|year| YEARS.contains(year))?,
    };
    let day = ["st", "nd", "rd", "th"].iter().find_map(|ending| day.strip_suffix(ending)).unwrap_or(day);
    NaiveDate::from_ymd_opt(year, month_name(month).or(month.parse().ok())?, day.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_other_dates_of_a_file_settle_the_order_or_else_it_is_refused() {
        let parse = |others: &[&str]| Dates::of(others.iter().copied()).parse("01/02/2024");
        assert_eq!(parse(&["12/31/2023"]).unwrap().to_string(), "2024-01-02");
        assert_eq!(parse(&["31/12/2023"]).unwrap().to_string(), "2024-02-01");
        assert!(matches!(parse(&["2023-12-31"]), Err(DateError::Ambiguous(..))));
        assert!(matches!(parse(&["12/31/2023", "31/12/2023"]), Err(DateError::Ambiguous(..))));
    }

    #[test]
    fn a_serial_number_is_a_date_and_a_bare_year_is_not() {
        assert_eq!(Dates::default().parse("45199").unwrap().to_string(), "2023-09-30");
        for text in ["2023", "Sep-23", "2023-02-30", "########", "ééée1", "9999-12-31"] {
            assert_eq!(Dates::default().parse(text), Err(DateError::Invalid(text.into())));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_usual_spelling_gives_the_date(days in 0..20_000_u64) {
            let date = NaiveDate::from_ymd_opt(1990, 1, 1).unwrap() + Days::new(days);
            let year_end = NaiveDate::from_ymd_opt(2020, 12, 31).unwrap();
            for form in [
                "%F", "%Y/%m/%d", "%Y%m%d", "%F 00:00:00", "%FT00:00:00Z", "%-m/%-d/%Y", "%-m/%-d/%y 12:00 AM",
                "%d/%m/%Y", "%d.%m.%Y", "%-d-%b-%y", "%B %-d, %Y", "%A, %-d %B %Y",
            ] {
                let (text, other) = (date.format(form).to_string(), year_end.format(form).to_string());
                prop_assert_eq!(Dates::of([&*other]).parse(&text), Ok(date), "{}", text);
            }
        }
    }
}
