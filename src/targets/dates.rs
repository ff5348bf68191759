//! Deadlines and baselines.

use chrono::{Datelike, NaiveDate};

use super::pattern::pattern;

const YEAR: &str = r"(?:19|20)\d\d";
const QUALIFIERS: &str = concat!(
    r"(?:(?:the|(?:our|its) (?:fiscal|calendar)|end|close|start|beginning|of|year|year-end|fiscal|calendar|at least|early|late|mid|",
    r"january|march|june|september|december|\d\d?,)[ -])*(?:FY ?|CY ?)?"
);

pattern!(
    pub DEADLINE = r"\b(?:by|before|no later than|(?P<loose>through|until|in|for|from \d{4} to|between \d{4} and)) ", QUALIFIERS, "(?P<year>", YEAR, r")\b",
    r"|\bby (?:FY|fiscal (?:year )?)['’]?(?P<short>\d\d)\b",
    r"|\b(?:by|before|through) (?:the )?(?:(?P<decade>end of (?:the|this) decade)|(?P<century>mid-century))",
    r"|\b(?P<named>20\d\d) (?:[a-z-]+ ){0,4}(?:goals?|targets?|ambitions?|commitments?|aspirations?|pledge)\b",
    r"|\b(?:net.zero|(?:goals?|targets?) for) (?P<branded>20\d\d)\b",
);

pattern!(pub PLAIN_DEADLINE = r"\b(?:by|before|than) [^,;]{0,30}?\b(?:20\d\d|FY ?\d\d|decade|century)");

pattern!(
    BASELINE = r"\b(?:from|between|against|versus|vs\.?|below|over|relative to|compared (?:to|with)) ",
    r"(?:(?:an?|the|our|its|fiscal|calendar|year|base|baseline|levels?|of|in|those) )*(?:FY ?|CY ?)?(",
    YEAR,
    r")\b",
    r"|\b(?:FY ?)?(",
    YEAR,
    r") (?:as (?:an?|the|our|its) )?(?:[a-z]+ )?(?:base[ -]?(?:line|year)|levels?)\b",
    r"|\bbase[ -]?(?:line|year)(?: year)?(?: of| is|:)? (?:fiscal )?(?:year )?(?:FY ?)?(",
    YEAR,
    r")\b",
);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Deadline {
    pub year: i32,
    is_fiscal: bool,
    /// "In 2030" or "through 2030", which date much else besides targets.
    pub is_loose: bool,
    /// Where it is in the text.
    pub at: usize,
}

impl Deadline {
    /// The first plain one, or else the first loose one that lies ahead.
    pub fn find(text: &str, period_end: NaiveDate) -> Option<Self> {
        let all = DEADLINE.captures_iter(text).filter_map(|found| {
            let number = |name| found.name(name)?.as_str().parse::<i32>().ok();
            let year = (number("year").or(number("named")).or(number("branded")))
                .or(number("short").map(|year| 2000 + year))
                .or(found.name("decade").map(|_| period_end.year() / 10 * 10 + 10))
                .or(found.name("century").map(|_| 2050))?;
            let words = found[0].to_ascii_lowercase();
            let is_fiscal = words.contains("fiscal") || words.contains("fy");
            let deadline = Self { year, is_fiscal, is_loose: found.name("loose").is_some(), at: found.get(0)?.start() };
            // "Our 2019 goals" were set in that year, not for it.
            let may_be_past = !deadline.is_loose && (found.name("named").is_none() || year == period_end.year());
            (may_be_past || !deadline.has_passed(period_end)).then_some(deadline)
        });
        all.min_by_key(|deadline| deadline.is_loose)
    }

    /// "By 2025" lasts until that year's end.
    pub fn has_passed(self, period_end: NaiveDate) -> bool {
        // A fiscal year that ends in January or February is often named for the year before.
        let year_is_over =
            self.is_fiscal && period_end.month() > 2 || (period_end.month(), period_end.day()) == (12, 31);
        self.year < period_end.year() || self.year == period_end.year() && year_is_over
    }
}

/// A baseline is never ahead of the filing, so "from 2026" is none.
pub fn baseline(text: &str, period_end: NaiveDate) -> Option<i32> {
    let years =
        BASELINE.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next()?.as_str().parse().ok());
    years.into_iter().find(|&year| year <= period_end.year())
}
