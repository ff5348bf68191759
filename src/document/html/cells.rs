//! Gathers the cells of a table, with the columns that each spans.

use std::ops::Range;

use super::tags::{Attribute, Element, Tag};
use crate::document::Table;
use crate::document::grid::{self, LONGEST_CELL, MOST_CELLS, Tables};

const MOST_COLUMNS: usize = 300;
const MOST_ROWS_SPANNED: usize = 30;

/// The innermost table. Its buffers are reused, as nearly all of a filing's tables are dropped.
#[derive(Default)]
pub struct Cells {
    pub tables: Tables,
    title: String,
    text: String,
    cells: Vec<Cell>,
    row: usize,
    next_column: usize,
    /// The cells that reach into rows to come, each with its last.
    tall: Vec<(Cell, usize)>,
}

#[derive(Clone)]
struct Cell {
    row: usize,
    columns: Range<usize>,
    /// In the table's text.
    bytes: Range<usize>,
}

impl Cells {
    pub fn start(&mut self, text_above: &str) {
        grid::title(text_above).clone_into(&mut self.title);
    }

    pub fn open(&mut self, tag: &Tag) {
        if tag.element == Element::Row {
            (self.row, self.next_column) = (self.row + 1, 0);
            self.tall.retain(|&(_, last)| last >= self.row);
        }
        while self.has_room()
            && let Some((above, _)) = self.tall.iter().find(|(above, _)| above.columns.start == self.next_column)
        {
            self.next_column = above.columns.end;
            self.cells.push(Cell { row: self.row, ..above.clone() });
        }
        if tag.element == Element::Cell && self.has_room() {
            let span = |attribute, most: usize| {
                str::from_utf8(tag.get(attribute)).ok().and_then(|span| span.parse().ok()).unwrap_or(1).clamp(1, most)
            };
            let columns = self.next_column..self.next_column + span(Attribute::ColumnSpan, MOST_COLUMNS);
            self.next_column = columns.end;
            let cell = Cell { row: self.row, columns, bytes: self.text.len()..self.text.len() };
            if let rows @ 2.. = span(Attribute::RowSpan, MOST_ROWS_SPANNED) {
                self.tall.push((cell.clone(), self.row + rows - 1));
            }
            self.cells.push(cell);
        }
    }

    fn has_room(&self) -> bool {
        self.cells.len() < MOST_CELLS && self.next_column < MOST_COLUMNS
    }

    pub fn add_text(&mut self, text: &str) {
        let has_room = self.has_room();
        let Some(cell) = self.cells.last_mut().filter(|cell| cell.bytes.end == self.text.len()) else { return };
        if has_room && cell.bytes.len() + text.len() <= LONGEST_CELL {
            self.text.extend([text, " "]);
            cell.bytes.end = self.text.len();
            if let Some((tall, _)) = self.tall.last_mut().filter(|(tall, _)| tall.bytes.start == cell.bytes.start) {
                tall.bytes.end = cell.bytes.end;
            }
        }
    }

    /// Keeps the table so far, if it may report figures and is whole.
    pub fn end(&mut self) {
        let placed = |cell: &Cell| (cell.columns.clone(), self.text[cell.bytes.clone()].trim_end().to_owned());
        let row = |cells: &[Cell]| cells.iter().filter(|cell| !cell.bytes.is_empty()).map(placed).collect();
        let is_on_subject = |text: &String| Table::is_on_subject(text);
        if (1..MOST_CELLS).contains(&self.cells.len()) && (is_on_subject(&self.text) || is_on_subject(&self.title)) {
            self.tables.add(&self.title, || self.cells.chunk_by(|a, b| a.row == b.row).map(row).collect());
        }
        self.text.clear();
        self.cells.clear();
        self.tall.clear();
    }
}
