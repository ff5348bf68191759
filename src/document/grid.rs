//! Sets cells into rows and columns by where they stand, without the columns that only make room or hold a sign.

use std::ops::Range;

use super::Table;
use super::prose::words::is_figure;
use crate::pattern::pattern;
use crate::ranges::overlap;

/// A larger table is a listing, and costs its rows times its columns to set.
pub const MOST_CELLS: usize = 20_000;
/// A longer text is prose, which is read as sentences.
pub const LONGEST_CELL: usize = 400;

pattern!(SCALE = r"\b(?:are|is|stated|shown|given) in (?:thousands|millions)\b");

/// A text, and the stretch of its row that it takes up.
pub type Placed = (Range<usize>, String);

/// A document's tables.
#[derive(Default)]
pub struct Tables {
    pub kept: Vec<Table>,
    bytes: usize,
}

impl Tables {
    /// Cells that span can multiply a file's text. This is far above a real filing's tables.
    const MOST_BYTES: usize = 4 << 20;

    /// `rows` is called only while there is room.
    pub fn add(&mut self, text_above: &str, rows: impl FnOnce() -> Vec<Vec<Placed>>) {
        if self.bytes < Self::MOST_BYTES
            && let Some(table) = table(text_above, rows())
        {
            self.bytes += table.rows.iter().flatten().map(|cell| size_of::<String>() + cell.len()).sum::<usize>();
            self.kept.push(table);
        }
    }
}

/// `None` if it has no figures.
fn table(text_above: &str, rows: Vec<Vec<Placed>>) -> Option<Table> {
    let rows: Vec<_> = rows.into_iter().filter(|row| !row.is_empty()).map(with_signs).collect();
    let starts_with_figure = |(_, text): &Placed| text.split(' ').next().is_some_and(is_figure);
    rows.iter().any(|row| row.iter().skip(1).any(starts_with_figure)).then_some(())?;
    let columns = columns(&rows);
    let set = |row: &Vec<Placed>| {
        let mut cells = vec![String::new(); columns.len()];
        for (own, text) in row {
            let under = (0..columns.len()).filter(|&at| overlap(&columns[at], own));
            // A label that runs on to the right is no heading of the columns there.
            let most = if own.start < columns[0].end { 1 } else { columns.len() };
            under.take(most).for_each(|at| cells[at] = [&cells[at], " ", text].concat().trim_start().to_owned());
        }
        cells
    };
    let title = Some(title(text_above).to_owned()).filter(|title| !title.is_empty());
    (columns.len() <= Table::MOST_COLUMNS && rows.len() * columns.len() <= MOST_CELLS).then(|| Table {
        page: None,
        title,
        rows: rows.iter().map(set).collect(),
    })
}

/// The last sentence of the text above a table, or all from the one that gives its scale.
pub fn title(text_above: &str) -> &str {
    let last_words = &text_above[text_above.ceil_char_boundary(text_above.len().saturating_sub(LONGEST_CELL))..];
    let end = SCALE.find(last_words).map_or(last_words.len(), |scale| scale.start());
    &last_words[last_words[..end].rfind(". ").map_or(0, |stop| stop + 2)..]
}

/// A sign that stands in a cell of its own joins its number.
fn with_signs(row: Vec<Placed>) -> Vec<Placed> {
    let mut joined: Vec<Placed> = Vec::new();
    for (own, text) in row {
        match joined.last_mut() {
            Some((columns, last)) if matches!(&**last, "$" | "€" | "£") => {
                columns.end = own.end;
                last.push_str(&text);
            }
            Some((_, last)) if matches!(&*text, "%" | ")" | ")%" | "%)") && is_figure(last) => last.push_str(&text),
            _ => joined.push((own, text)),
        }
    }
    joined
}

/// The narrowest cells set the columns, and one that would join two of them spans both.
fn columns(rows: &[Vec<Placed>]) -> Vec<Range<usize>> {
    let mut cells: Vec<_> = rows.iter().filter(|row| row.len() > 1).flatten().map(|(own, _)| own.clone()).collect();
    cells.sort_by_key(|cell| (cell.len(), cell.start));
    cells.dedup();
    let mut columns: Vec<Range<usize>> = Vec::new();
    for cell in cells {
        let mut shared = columns.iter_mut().filter(|column| overlap(column, &cell));
        match (shared.next(), shared.next()) {
            (None, _) => columns.push(cell),
            (Some(column), None) => *column = column.start.min(cell.start)..column.end.max(cell.end),
            _ => {}
        }
    }
    columns.sort_by_key(|column| column.start);
    columns
}
