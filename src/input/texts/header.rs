//! Where a table of texts starts, when nothing is known of its columns but what the one with the text may be called.
//! Pasted prose has commas and tabs too, so a text is taken for a table only if its rows bear that out.

use std::cmp::Reverse;

use csv::StringRecord;

use super::cells::{
    are_names, filled, has_key, is_aligned, is_marker, is_sentence, is_within_prose, runs_on, starts_with_conjunction,
    words,
};
use crate::input::table::{NO_SEPARATOR, SEPARATORS, TITLE_ROWS, is_decoration, reader, snake_case};

/// How many rows, from the top, are judged.
const SAMPLE_ROWS: usize = 200;
/// How far down a lone column's name still shows that the text is a table.
const LONE_NAME_ROWS: usize = 4;
/// How many rows must all fit a header that could be a line of prose.
const SURE_ROWS: usize = 2;

pub struct Header {
    pub separator: u8,
    /// Among the records that the separator gives.
    pub index: usize,
    pub names: StringRecord,
    /// It could not be a line of prose.
    pub is_evident: bool,
}

/// The row that names a column of text or, failing that, the first row of whatever table `sample` starts with.
pub fn find(sample: &str, names_text: impl Fn(&str) -> bool) -> Option<Header> {
    let readings = SEPARATORS.map(|separator| Reading::of(sample, separator));
    let named = |fits: fn(&StringRecord) -> bool| {
        let rows = readings.iter().flat_map(|reading| reading.top().map(move |(index, row)| (reading, index, row)));
        let rows = rows.filter(|(.., row)| fits(row) && row.iter().any(|name| names_text(&snake_case(name))));
        rows.min_by_key(|&(_, index, row)| (index, Reverse(row.len()))).map(|(reading, index, _)| reading.header(index))
    };
    // A lone name is the last choice, as it can be the title above a table.
    named(|row| filled(row) > 1 && !row.iter().any(is_sentence))
        .or_else(|| readings.iter().filter_map(Reading::unnamed_header).max_by_key(|header| filled(&header.names)))
        .or_else(|| named(|row| filled(row) == 1))
        .or_else(|| named(|_| true))
}

/// The first rows, as one separator divides them.
struct Reading {
    separator: u8,
    rows: Vec<StringRecord>,
}

impl Reading {
    fn of(sample: &str, separator: u8) -> Self {
        Self { separator, rows: reader(sample, separator).records().take(SAMPLE_ROWS).flatten().collect() }
    }

    fn top(&self) -> impl Iterator<Item = (usize, &StringRecord)> {
        self.rows.iter().enumerate().take(TITLE_ROWS)
    }

    fn below(&self, index: usize) -> impl Iterator<Item = &StringRecord> {
        self.rows[index + 1..].iter().filter(|row| !is_decoration(row))
    }

    /// Whether four in five of the rows below are so. A last one that is not may be a note on the source.
    fn mostly(&self, index: usize, is_so: impl Fn(&StringRecord) -> bool) -> bool {
        let mut rows: Vec<_> = self.below(index).map(is_so).collect();
        if let [_, .., false] = rows[..] {
            rows.pop();
        }
        rows.iter().filter(|&&is_so| is_so).count() * 5 >= rows.len() * 4
    }

    fn header(&self, index: usize) -> Header {
        let names = self.rows[index].clone();
        let rows = self.below(index).count();
        // What stands above a header is not scored.
        let sentences_above = self.rows[..index].iter().filter(|row| is_sentence(row.as_slice())).count();
        let is_evident = match () {
            () if filled(&names) == 1 => {
                let name = names.as_slice().trim().to_lowercase();
                let is_name = ["text", "sentence"].contains(&name.trim_end_matches('s'));
                is_name && rows > sentences_above && index < LONE_NAME_ROWS
            }
            () if sentences_above > rows => false,
            () if self.is_divided(&names) => self.mostly(index, |row| row.len() > 1),
            () => self.is_spaced_table(index),
        };
        // In a file of one column, a comma is part of the text.
        let separator = if names.len() == 1 { NO_SEPARATOR } else { self.separator };
        Header { separator, index, names, is_evident }
    }

    fn unnamed_header(&self) -> Option<Header> {
        let has_texts = |index| self.below(index).any(|row| row.len() > 1 && row.iter().any(|cell| words(cell) > 3));
        let is_spaced = |index| self.is_spaced_table(index) && self.mostly(index, has_key);
        let (index, names) = self.top().find(|&(index, row)| self.is_divided(row) || is_spaced(index))?;
        // Prose can lead up to a table of figures, and two lines can have a tab each.
        let is_enough = match self.below(index).count() {
            0 => false,
            1 => index == 0 && (self.is_punctuation() || has_texts(index)),
            rows => index == 0 || rows >= index && has_texts(index),
        };
        // With no names above them, a label and its text are a clause of a contract, or a line of a list.
        let has_columns = self.is_punctuation() || !is_aligned(names) && (are_names(names) || filled(names) > 2);
        let has_gap = |row: &StringRecord| row.len() == names.len() && filled(row) == 1;
        let is_row = |row: &StringRecord| {
            self.is_divided(row) && (self.is_punctuation() || row.len() <= names.len())
                || has_gap(row)
                || are_names(names) && has_key(row)
        };
        let is_table = is_enough && has_columns && self.mostly(index, is_row);
        is_table.then(|| Header { separator: self.separator, index, names: names.clone(), is_evident: true })
    }

    /// Whether prose has the separator too.
    fn is_punctuation(&self) -> bool {
        matches!(self.separator, b',' | b';')
    }

    /// Whether it is a table that was typed with a space after each comma, as prose is.
    fn is_spaced_table(&self, index: usize) -> bool {
        let names = &self.rows[index];
        let is_row = |row: &StringRecord| {
            self.is_divided(row)
                || has_key(row)
                || filled(row) == names.len() && row.len() == names.len() && !runs_on(row)
        };
        self.is_punctuation()
            && filled(names) > 1
            && are_names(names)
            && !names.iter().any(|name| words(name) > 2 || starts_with_conjunction(name))
            && self.below(index).next().is_some()
            && self.below(index).take(SURE_ROWS).all(is_row)
            && self.mostly(index, is_row)
    }

    /// Whether the separator parts cells, where in prose it would part clauses, thousands, or a bullet and its text.
    fn is_divided(&self, row: &StringRecord) -> bool {
        filled(row) > 1
            && match self.separator {
                b'\t' => {
                    let cells = row.iter().map(str::trim).filter(|cell| !cell.is_empty());
                    cells.skip_while(|cell| is_marker(cell)).count() > 1
                }
                b'|' => true,
                _ => {
                    let has_words = words(row.as_slice()) > 1;
                    let mut pairs = row.iter().zip(row.iter().skip(1));
                    let parts = |(before, after)| !is_within_prose(before, after, has_words);
                    // A line whose first comma has a space is prose, even if a later one has none.
                    let is_typed = row[1].starts_with(char::is_whitespace) && !row[0].is_empty();
                    !is_typed && pairs.any(parts)
                }
            }
    }
}
