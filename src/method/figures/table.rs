//! Lays each row of a table out as text, with all that its values are read by.

use std::ops::Range;

use super::cell::Kind;
use super::headings::{HEADING, Headings, TITLE, compares, first, joined, last, year_of};
use super::line::{Cell, Line, Number, RowWords};
use super::number::Decimals;
use super::unit;
use crate::document::Table;
use crate::method::Passage;

/// In bytes. Shorter words between values stand for one, as "n/a" does.
const LABEL: Range<usize> = 14..140;
/// A row named "Total" or "Market-based" is understood by those above it.
const LABELS_ABOVE: usize = 3;
const VALUES_A_LINE: usize = 8;

impl Line {
    /// Those of its rows that could hold a figure.
    pub fn of_table(table: &Table) -> Vec<Self> {
        let width = table.rows.iter().map(Vec::len).max().filter(|&width| width <= Table::MOST_COLUMNS);
        let Some(width) = width else { return Vec::new() };
        let decimals = Decimals::shown_by(table.rows.iter().flat_map(|row| row.iter().skip(1).map(String::as_str)));
        // A unit can stand in a note below the values.
        let unit =
            table.rows.iter().flatten().find(|cell| unit::names_mass(cell)).map_or("", |cell| first(cell, TITLE));
        let (title, columns) = (table.title.clone().unwrap_or_default(), vec![String::new(); width]);
        let mut headings = Headings { title, columns, unit: unit.to_owned(), ..Headings::default() };
        let has_money = table.rows.iter().flatten().any(|cell| cell.starts_with(['$', '€', '£']));
        let mut lines = Vec::new();
        for (index, cells) in table.rows.iter().enumerate() {
            let kinds = Kind::of_row(cells);
            let Some(first_value) = kinds.iter().position(Kind::is_value) else {
                headings.take_in(cells);
                continue;
            };
            let row = Row { index, cells, kinds, headings: &headings, is_among_money: has_money };
            let parts: Vec<_> = row.parts().into_iter().map(|columns| (row.words(columns.clone()), columns)).collect();
            for (words, columns) in &parts {
                let values: Vec<_> = columns.clone().filter(|&at| matches!(row.kinds[at], Kind::Value(_))).collect();
                let line = |columns| Self { page: table.page, decimals, ..row.line(words, columns) };
                lines.extend(values.chunks(VALUES_A_LINE).map(line));
            }
            headings.first_value = Some(first_value);
            headings.pass(&parts[0].0.label);
        }
        lines.retain(|line| Table::is_on_subject(line.passage.text()));
        lines
    }
}

/// One that has values.
struct Row<'a> {
    index: usize,
    cells: &'a [String],
    kinds: Vec<Kind>,
    headings: &'a Headings,
    is_among_money: bool,
}

impl Row<'_> {
    /// A label between values starts another table, which stands beside the first.
    fn parts(&self) -> Vec<Range<usize>> {
        let has_value = |columns: Range<usize>| self.kinds[columns].iter().any(Kind::is_value);
        let mut starts = vec![0];
        for (at, cell) in self.cells.iter().enumerate() {
            let is_label = matches!(self.kinds[at], Kind::Words) && cell.len() >= LABEL.start && !unit::is_one(cell);
            if is_label && has_value(starts[starts.len() - 1]..at) && has_value(at..self.cells.len()) {
                starts.push(at);
            }
        }
        starts.push(self.cells.len());
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    fn words(&self, columns: Range<usize>) -> RowWords {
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

    fn line(&self, words: &RowWords, columns: &[usize]) -> Line {
        let Self { cells, headings, .. } = self;
        let labels = headings.labels[headings.labels.len().saturating_sub(LABELS_ABOVE)..].join("; ");
        let lead_in =
            format!("{} # {} # {labels}", first(&words.title, TITLE + HEADING), last(&words.subheading, 2 * HEADING));
        let (mut text, start) = (first(&words.label, LABEL.end).to_owned(), lead_in.len() + 1);
        let has_year_columns = headings.has_year_columns();
        let row_year = self.year(words).filter(|_| !has_year_columns);
        let mut numbers = Vec::new();
        for &column in columns {
            let (Kind::Value(digits), heading) = (&self.kinds[column], &headings.columns[column]) else { continue };
            text.extend([" | ", last(heading, HEADING), ": "]);
            let at = start + text.len();
            text.push_str(&cells[column]);
            let year = year_of(&cells[column][digits.end..]).or(headings.year(column)).or(row_year);
            let cell = Cell {
                row: self.index,
                column,
                year,
                series: headings.series(column),
                bytes: at..start + text.len(),
                heading: heading.clone(),
                is_adrift: heading.is_empty() && columns.len() > 2 || year.is_none() && has_year_columns,
            };
            numbers.push(Number { bytes: at + digits.start..at + digits.end, cell: Some(cell) });
        }
        let passage = Passage::new(Some(&lead_in), &text);
        Line { passage, numbers, page: None, sentence: None, decimals: None, row: Some(words.clone()) }
    }
}
