//! Finds the numbers that could be figures, and reads their digits.

use std::ops::Range;

use crate::domain::Amount;
use crate::method::numerals::{SPELT, spelt};
use crate::pattern::pattern;

/// How many bytes on either side of a number can show that it is no figure.
const REACH: usize = 28;

const DIGITS: &str =
    r"\b\d{1,2}(?:,\d\d)+,\d{3}\b|\b\d{1,3}(?:[,.’' \u{a0}\u{202f}\u{2009}]\d{3})+(?:[.,]\d+|\b)|\b\d+(?:[.,]\d+)*";

pattern!(IN_DIGITS = DIGITS);
pattern!(ANY = DIGITS, r"|\b(?:", SPELT, r"|none|no|not)\b");
pattern!(COUNTS_STAFF = r"^(?: \(\d+\))?(?: [\w-]+){0,2} (?:employees?|people|persons?|staff|individuals)\b");
pattern!(ON_UNIONS = r"\bunion|bargaining|labor agreement|organized labor");
pattern!(
    /// Before an amount of money, a day, or the number of a scope, note or standard.
    NAMES_IT = r"(?:[$€£¥] ?|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ne|ly|ust|ber)|\.)? |",
    r"\b(?:scopes?[ -]?(?:[123](?:,| and|, and| ?[&+/-]) ?)*|co |covid-|(?:item|note|section|rule|form|page|gri|iso|tier|category) ))$",
);
pattern!(
    IS_ORDINAL = r"^(?:st|nd|rd|th|\(k\)|-K|[ -](?:years?|months?|weeks?|days?|countries|states|hours?)\b| (?:december|march|june)\b)"
);
pattern!(YEAR = r"^(?:19[5-9]|20[0-6])\d$");
pattern!(HAS_UNIT = r"^ ?(?:t|tonnes|tons|metric|tco ?2\w*|employees|people)\b");
pattern!(DECIMAL_COMMA = r"\d\.\d{3}[.,]\d|(?:^|[^\d,])\d+,\d\d?(?:$|[^\d,])");
pattern!(LISTED = r"\b[12],[23]\b");
pattern!(DECIMAL_POINT = r"\d,\d{3}[.,]\d|(?:^|[^\d.])\d+\.\d\d?(?:$|[^\d.])");

/// The sign before a fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimals {
    Point,
    Comma,
}

impl Decimals {
    /// What most of the numbers use that can be read in only one way.
    pub fn shown_by<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        // "1,2" is more often two scopes or footnotes.
        let has_comma = |text| DECIMAL_COMMA.is_match(&LISTED.replace_all(text, ""));
        let shown =
            |text| [DECIMAL_POINT.is_match(text).then_some(Self::Point), has_comma(text).then_some(Self::Comma)];
        Self::commonest(texts.into_iter().flat_map(shown).flatten())
    }

    pub fn commonest(all: impl Iterator<Item = Self>) -> Option<Self> {
        match all.map(|one| if one == Self::Point { 1 } else { -1 }).sum() {
            0 => None,
            1.. => Some(Self::Point),
            _ => Some(Self::Comma),
        }
    }
}

pub fn in_sentence(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_on_unions = ON_UNIONS.is_match(text);
    ANY.find_iter(text).filter_map(move |found| {
        let (_, after) = sides(text, found.range());
        let word = found.as_str();
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let is_year = is_year(word) && !HAS_UNIT.is_match(after);
            return unnamed(text, found.range()).filter(|_| !is_year);
        }
        let is_counted = COUNTS_STAFF.is_match(after) || after.starts_with(" percent");
        (is_counted || is_on_unions && spelt(word).is_none()).then(|| found.range())
    })
}

/// A year among them is a number too.
pub fn in_cell(text: &str) -> impl Iterator<Item = Range<usize>> {
    IN_DIGITS.find_iter(text).filter_map(|found| unnamed(text, found.range()))
}

fn is_year(word: &str) -> bool {
    YEAR.is_match(word)
}

/// Of "scope 1 450 tonnes", only 450.
fn unnamed(text: &str, bytes: Range<usize>) -> Option<Range<usize>> {
    let (before, after) = sides(text, bytes.clone());
    if !NAMES_IT.is_match(before) {
        return (!IS_ORDINAL.is_match(after)).then_some(bytes);
    }
    let is_scope = before.ends_with([' ', '&', '+']) && text[bytes.clone()].starts_with(['1', '2', '3']);
    let is_whole =
        text[bytes.clone()].contains([',', '.']) && bytes.len() > 3 && !before.ends_with(['$', '€', '£', '¥']);
    match text[bytes.clone()].find(' ') {
        Some(1) if is_scope => Some(bytes.start + 2..bytes.end),
        _ => (is_whole && before.ends_with(", ")).then_some(bytes),
    }
}

fn sides(text: &str, bytes: Range<usize>) -> (&str, &str) {
    let start = text.ceil_char_boundary(bytes.start.saturating_sub(REACH));
    (&text[start..bytes.start], &text[bytes.end..text.floor_char_boundary(bytes.end + 2 * REACH)])
}

/// `decimals` decides a number such as 1.234, which has one sign with three digits after it.
pub fn read(digits: &str, decimals: Decimals) -> Option<Amount> {
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return Some(Amount { value: spelt(digits).unwrap_or(0.0), step: 1.0 });
    }
    let signs: Vec<_> = digits.match_indices(['.', ',']).collect();
    let fraction = signs.last().filter(|&&(at, sign)| match signs[..] {
        [_] if digits.len() - at == 4 && at <= 3 && !digits.starts_with('0') => {
            (sign == ",") == (decimals == Decimals::Comma)
        }
        _ => signs.iter().filter(|(_, other)| *other == sign).count() == 1,
    });
    let (whole, fraction) = fraction.map_or((digits, ""), |&(at, _)| (&digits[..at], &digits[at + 1..]));
    let mut groups = whole.split(|c: char| !c.is_ascii_digit());
    let whole: String = groups.clone().collect();
    // As in a date, or a number that a footnote's mark or another number has run into.
    let has_mark = fraction.len() > 3 && digits.contains(',') && decimals == Decimals::Point;
    if has_mark || groups.clone().count() > 1 && groups.next_back()?.len() != 3 {
        return None;
    }
    let zeros = if fraction.is_empty() { whole.len() - whole.trim_end_matches('0').len().max(1) } else { 0 };
    let step = 10f64.powi(zeros as i32 - fraction.len() as i32);
    Some(Amount { value: format!("{whole}.{fraction}").parse().ok()?, step })
}
