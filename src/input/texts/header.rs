//! Where a table of texts starts, when nothing is known of its columns but what the one with the text may be called.
//! Pasted prose has commas and tabs too, so a text is taken for a table only if its rows bear that out.

use std::cmp::Reverse;

use csv::StringRecord;

use crate::input::table::{NO_SEPARATOR, SEPARATORS, TITLE_ROWS, is_decoration, reader, snake_case};

/// How many rows, from the top, are judged.
const SAMPLE_ROWS: usize = 200;
/// How far down a lone column's name still shows that the text is a table.
const LONE_NAME_ROWS: usize = 4;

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
        let has_rows = self.below(index).next().is_some();
        let is_evident = match () {
            () if filled(&names) == 1 => {
                let name = names.as_slice().trim().to_lowercase();
                has_rows && index < LONE_NAME_ROWS && ["text", "sentence"].contains(&name.trim_end_matches('s'))
            }
            () if self.is_divided(&names) => self.mostly(index, |row| row.len() > 1),
            () => {
                has_rows
                    && names.iter().all(|name| words(name) < 3)
                    && self.mostly(index, |row| row.len() >= names.len())
            }
        };
        // In a file of one column, a comma is part of the text.
        let separator = if names.len() == 1 { NO_SEPARATOR } else { self.separator };
        Header { separator, index, names, is_evident }
    }

    fn unnamed_header(&self) -> Option<Header> {
        let (index, names) = self.top().find(|(_, row)| self.is_divided(row))?;
        let has_texts = || self.below(index).any(|row| row.len() > 1 && row.iter().any(|cell| words(cell) > 3));
        // Prose can lead up to a table of figures, and two lines can have a tab each.
        let is_enough = match self.below(index).count() {
            0 => false,
            1 => index == 0 && (self.separator != b'\t' || has_texts()),
            rows => index == 0 || rows >= index && has_texts(),
        };
        let is_table = is_enough && self.mostly(index, |row| self.is_divided(row) || row.len() > 1 && filled(row) == 1);
        is_table.then(|| Header { separator: self.separator, index, names: names.clone(), is_evident: true })
    }

    /// Whether the separator parts cells, where in prose it would part clauses, thousands, or a bullet and its text.
    fn is_divided(&self, row: &StringRecord) -> bool {
        let (Some(first), Some(second)) = (row.get(0), row.get(1)) else { return false };
        let is_marker = first == "o" || (1..=5).contains(&first.len()) && !first.ends_with(char::is_alphanumeric);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_thousands = first.ends_with(is_digit) && second.find(|c| !is_digit(c)) == Some(3) && words(second) > 1;
        filled(row) > 1
            && match self.separator {
                b'\t' => !is_marker || filled(row) > 2,
                b'|' => true,
                _ if second.starts_with(char::is_whitespace) => is_key(first) || row.iter().all(is_name),
                _ => !is_thousands,
            }
    }
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

fn words(cell: &str) -> usize {
    cell.split_whitespace().count()
}

/// Such as `7` or `A12`, with which no clause starts.
fn is_key(cell: &str) -> bool {
    words(cell) == 1 && cell.contains(|c: char| c.is_ascii_digit())
}

fn is_name(cell: &str) -> bool {
    words(cell) == 1 && cell.ends_with(char::is_alphanumeric)
}

fn is_sentence(cell: &str) -> bool {
    cell.trim_end().ends_with('.') && words(cell) > 1
}
