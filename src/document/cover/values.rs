//! Dates, amounts and tickers as cover pages print them.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;

use crate::document::text::after;
use crate::domain::normal_ticker;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const NOT_TICKERS: [&str; 12] =
    ["NONE", "NA", "NO", "NYSE", "OTC", "OTCQB", "OTCQX", "TRUE", "FALSE", "LLC", "THE", "NIL"];

/// A printed amount below this, with no unit word, is a price or is in a unit given elsewhere.
pub const SMALLEST_AMOUNT_IN_FULL: f64 = 10_000.0;

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// The date that `text` starts with. Numbers alone are read as Americans write them, unless `day_first`.
pub fn date(text: &str, day_first: bool) -> Option<NaiveDate> {
    static PARTS: LazyLock<Regex> = LazyLock::new(|| pattern("(?<number>[0-9]+)(?:st|nd|rd|th)?|[A-Za-z]+"));
    let mut parts = PARTS.captures_iter(text).filter_map(|part| Some(part.name("number").or(part.get(0))?.as_str()));
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next()?);
    let named = |word| MONTHS.iter().position(|month| after(word, month).is_some()).map(|index| index as u32 + 1);
    let (year, month, day) = match () {
        () if first.len() == 4 && named(first).is_none() => (first, second, third),
        () if day_first && named(first).is_none() || named(second).is_some() => (third, second, first),
        () => (third, first, second),
    };
    let year = year.parse().ok().filter(|year| (1980..2200).contains(year))?;
    NaiveDate::from_ymd_opt(year, named(month).or_else(|| month.parse().ok())?, day.parse().ok()?)
}

pub fn number(text: &str) -> Option<f64> {
    let digits: String = text.chars().filter(|c| !matches!(c, ',' | ' ' | '$')).collect();
    digits.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

/// An amount with the unit word that `following` starts with, if it has one.
pub fn with_unit(amount: f64, following: &str) -> Option<f64> {
    let units = [("thousand", 1e3), ("million", 1e6), ("billion", 1e9), ("trillion", 1e12)];
    let following = following.trim_start_matches([' ', '(']);
    let following = after(following, "in ").unwrap_or(following);
    let (_, unit) = units.into_iter().find(|(word, _)| after(following, word).is_some())?;
    // "$512,345,678 million" is a slip for the amount in full.
    Some(if amount >= 1e6 && unit >= 1e6 { amount } else { (amount * unit).round() })
}

/// The symbols of shares in a cover's cell, as EDGAR spells them. Those of bonds have a number.
pub fn tickers(text: &str) -> Vec<String> {
    let symbols = text.split([',', ';']).flat_map(|part| part.split(" and "));
    let symbols = symbols.filter_map(|symbol| {
        let symbol = symbol.rsplit(':').next()?.trim_matches(|c: char| !c.is_ascii_alphanumeric());
        let symbol = normal_ticker(symbol);
        let (root, class) = symbol.split_once('-').unwrap_or((&symbol, ""));
        let is_letters = symbol.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
        let is_symbol = is_letters && (1..=5).contains(&root.len()) && class.len() <= 4;
        (is_symbol && symbol != "N-A" && !NOT_TICKERS.contains(&root)).then_some(symbol)
    });
    symbols.collect()
}
