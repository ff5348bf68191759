//! Tells a table's headings from its values, cell by cell.

use std::ops::Range;

use super::number;
use crate::method::year;
use crate::pattern::pattern;

/// A longer cell is a label or an answer in words, whatever it starts with.
const LONGEST_VALUE: usize = 60;

pattern!(BEFORE_VALUE = r"^(?:[~≈>(^*]|approx\w*\.?|about|over|more than|nearly|c\.|ca\.)? ?$");
pattern!(
    /// What makes a cell that starts with a number a unit, a code, a date or a band of ages.
    NO_VALUE = r"^(?:1?[,. ]?000s?\b ?[a-z]|10[, ]000 ?t|10 ?kt$|[’'‘]000|\d\d?[-–/.]\d\d?[-–/.]\d|\d+[-–]\w|\(?\d\d?[.)] [a-z])",
);
pattern!(IS_MONEY = r"^\(?-?[$€£¥]|^[-–−+(] ?\d");
pattern!(YEAR_ALONE = r"^(?:19[89]|20[0-6])\d(?:\d?$|[/–-]\d|\D)");

pub enum Kind {
    Empty,
    Words,
    /// A number that cannot be a figure, as it is money or has a sign.
    OtherValue,
    /// With the bytes of its number.
    Value(Range<usize>),
}

impl Kind {
    fn of(cell: &str, takes_years: bool) -> Self {
        let mut numbers = number::in_cell(cell);
        let first =
            numbers.next().filter(|first| cell.len() <= LONGEST_VALUE && BEFORE_VALUE.is_match(&cell[..first.start]));
        // One or two digits after a value are the mark of a footnote, and more are another value that has run into it.
        let has_run_in =
            |first: &Range<usize>, next: Range<usize>| next.len() > 2 && cell[first.end..next.start].trim().is_empty();
        match first {
            _ if cell.is_empty() => Self::Empty,
            _ if NO_VALUE.is_match(cell) => Self::Words,
            _ if IS_MONEY.is_match(cell) && year::all(cell).next().is_none() => Self::OtherValue,
            Some(_) if YEAR_ALONE.is_match(cell) && !takes_years => Self::Words,
            Some(first) if numbers.next().is_some_and(|next| has_run_in(&first, next)) => Self::OtherValue,
            Some(first) => Self::Value(first),
            None => Self::Words,
        }
    }

    /// A year is a value only beside others of four plain digits.
    pub fn of_row(cells: &[String]) -> Vec<Self> {
        // A number before a row's words, as 7.1 is in an index, is the row's own.
        let is_before_words = cells
            .iter()
            .skip(1)
            .find(|cell| !cell.is_empty())
            .is_some_and(|next| matches!(Self::of(next, false), Self::Words));
        let kinds = |takes_years: bool| -> Vec<_> {
            let kind = |(at, cell): (usize, &String)| match Self::of(cell, takes_years && cell.len() == 4 && at > 0) {
                Self::Value(_) | Self::OtherValue
                    if at == 0 && (is_before_words || cell.contains(char::is_alphabetic)) =>
                {
                    Self::Words
                }
                kind => kind,
            };
            cells.iter().enumerate().map(kind).collect()
        };
        let without_years = kinds(false);
        let is_like_year = |(kind, cell): (&Self, &String)| {
            matches!(kind, Self::Value(_)) && cell.len() == 4 && cell.parse::<u16>().is_ok()
        };
        if without_years.iter().zip(cells).any(is_like_year) { kinds(true) } else { without_years }
    }

    pub fn is_value(&self) -> bool {
        matches!(self, Self::Value(_) | Self::OtherValue)
    }
}
