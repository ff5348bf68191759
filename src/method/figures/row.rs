//! Lays a table's row out as text, with all that its values are read by.

use std::ops::Range;

use indexmap::IndexMap;

use super::cell::Kind;
use super::headings::{HEADING, Headings, TITLE, compares, first, has_word, heads_comparison, joined, last, year_of};
use super::line::{Cell, Line, Number, RowWords};
use super::unit;
use crate::method::Passage;

/// In bytes. Shorter words between values stand for one, as "n/a" does.
const LABEL: Range<usize> = 14..140;
/// A row named "Total" or "Market-based" is understood by those above it.
const LABELS_ABOVE: usize = 3;
const VALUES_A_LINE: usize = 8;

/// One that has values.
pub struct Row<'a> {
    pub index: usize,
    pub cells: &'a [String],
    pub kinds: Vec<Kind>,
    pub headings: &'a Headings,
    pub is_among_money: bool,
}

impl Row<'_> {
    /// A label between values starts another table, which stands beside the first.
    pub fn parts(&self) -> Vec<Range<usize>> {
        let has_value = |columns: Range<usize>| self.kinds[columns].iter().any(Kind::is_value);
        let mut starts = vec![0];
        for (at, cell) in self.cells.iter().enumerate() {
            let is_telling = cell.len() >= LABEL.start || has_word(cell) && self.headings.repeats(at + 1);
            let is_label = matches!(self.kinds[at], Kind::Words) && is_telling && !unit::is_one(cell);
            if is_label && has_value(starts[starts.len() - 1]..at) && has_value(at..self.cells.len()) {
                starts.push(at);
            }
        }
        starts.push(self.cells.len());
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    pub fn words(&self, columns: Range<usize>) -> RowWords {
        let Self { cells, kinds, headings, .. } = self;
        let values: Vec<_> = columns.clone().filter(|&at| kinds[at].is_value()).collect();
        let is_label = |&at: &usize| matches!(kinds[at], Kind::Words) && (at < values[0] || unit::is_one(&cells[at]));
        let label = joined(columns.clone().filter(is_label).map(|at| &*cells[at]));
        // The heading over the labels is often the table's real title.
        let corner = headings.columns[columns.start..values[0]].iter().map(String::as_str);
        let corner = joined(corner.filter(|one| one.len() >= LABEL.start || year_of(one).is_none()));
        let title = joined([last(&headings.title, TITLE), last(&corner, TITLE)]);
        let subheading = last(&headings.subheading, LABEL.end).to_owned();

        let path = Vec::from_iter([&*title, &subheading, &label].into_iter().filter(|part| !part.is_empty()));
        let quote = |&at: &usize| match last(&headings.columns[at], LABEL.end) {
            "" => cells[at].clone(),
            heading => format!("{heading}: {}", cells[at]),
        };
        let quotation = Vec::from_iter([path.join(" > ")].into_iter().chain(values.iter().map(quote))).join(" | ");
        RowWords {
            label,
            subheading,
            title,
            unit_above: headings.unit.clone(),
            is_among_money: self.is_among_money,
            quotation,
        }
    }

    /// In a table whose columns are not years.
    fn year(&self, words: &RowWords) -> Option<i32> {
        let dates =
            self.cells.iter().zip(&self.kinds).filter(|(cell, kind)| !kind.is_value() && cell.len() < LABEL.start);
        let above = [&words.subheading, &self.headings.columns[0], &words.title];
        [&words.label]
            .into_iter()
            .chain(dates.map(|(cell, _)| cell))
            .chain(above)
            .filter(|text| !compares(text))
            .find_map(|text| year_of(text))
    }

    /// A line for each series, as the tagger mixes up values of several things. It judges a line's years together.
    pub fn lines(&self, words: &RowWords, columns: Range<usize>) -> Vec<Line> {
        let Self { cells, headings, .. } = self;
        let digits =
            |at: usize| if let Kind::Value(digits) = &self.kinds[at] { Some((at, digits.clone())) } else { None };
        let values: Vec<_> = columns.clone().filter_map(digits).collect();
        let (row_year, latest) = (self.year(words), headings.latest_year());
        let mut by_series = IndexMap::<_, Vec<_>>::new();
        for (column, digits) in values.iter().cloned() {
            let heading = &headings.columns[column];
            let own_year = year_of(&cells[column][digits.end..]).or(headings.year(column));
            // As in a table of this year's parts, with one column for last year's total.
            let year = own_year.or(row_year.filter(|_| latest.is_none() || row_year > latest && !heading.is_empty()));
            // With no heading to tell it from the row's other values, its year is not the document's for want of one.
            let is_adrift = heading.is_empty() && values.len() > 2 || year.is_none() && latest.is_some();
            if !is_adrift && !heads_comparison(heading) {
                let series = (headings.words(column), own_year.is_none().then_some(column));
                by_series.entry(series).or_default().push(Value { column, digits, year });
            }
        }
        let above = &headings.labels[headings.labels.len().saturating_sub(LABELS_ABOVE)..];
        let mut lead_in = [
            first(&words.title, TITLE + HEADING),
            last(&words.subheading, 2 * HEADING),
            &if columns.start == 0 { above.join("; ") } else { String::new() },
        ]
        .join(" # ");
        if by_series.len() > 1 {
            let all = Vec::from_iter(by_series.keys().map(|(words, _)| &**words)).join("; ");
            lead_in.extend([" # ", last(&all, HEADING)]);
        }
        let chunks = by_series.values().flat_map(|values| values.chunks(VALUES_A_LINE));
        chunks.map(|values| self.line(&lead_in, words, values)).collect()
    }

    fn line(&self, lead_in: &str, words: &RowWords, values: &[Value]) -> Line {
        let (mut text, start) = (first(&words.label, LABEL.end).to_owned(), lead_in.len() + 1);
        let mut numbers = Vec::new();
        for &Value { column, ref digits, year } in values {
            let heading = self.headings.columns[column].clone();
            text.extend([" | ", last(&heading, HEADING), ": "]);
            let at = start + text.len();
            text.push_str(&self.cells[column]);
            let cell = Cell { row: self.index, column, year, bytes: at..start + text.len(), heading };
            numbers.push(Number { bytes: at + digits.start..at + digits.end, cell: Some(cell) });
        }
        let passage = Passage::new(Some(lead_in), &text);
        Line { passage, numbers, page: None, sentence: None, decimals: None, row: Some(words.clone()) }
    }
}

/// One that can be read.
struct Value {
    column: usize,
    /// In its cell.
    digits: Range<usize>,
    year: Option<i32>,
}
