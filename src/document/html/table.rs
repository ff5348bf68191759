//! Tells tables of figures from those that only lay out prose, bullets or headings.

use super::tags::Element;
use crate::document::block::{Block, Gap, Role};
use crate::document::prose::marker;
use crate::document::prose::words::{ends_with_stop, is_figure};
use crate::document::text::after;

/// A cell shorter than this, with no full stop, is a label.
const LABEL_BYTES: usize = 24;

/// Where the innermost table, row and cells start among the blocks. A nested table ends the rows before it.
#[derive(Default)]
pub struct Table {
    depth: usize,
    start: usize,
    cells: Vec<usize>,
    rows: usize,
    rows_of_figures: usize,
}

impl Table {
    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    pub fn open(&mut self, element: Element, blocks: &mut Vec<Block>) {
        match element {
            Element::Table => {
                self.end(blocks);
                self.depth += 1;
            }
            Element::Row => self.end_row(blocks),
            _ if self.cells.last() != Some(&blocks.len()) => self.cells.push(blocks.len()),
            _ => {}
        }
    }

    pub fn close(&mut self, blocks: &mut Vec<Block>) {
        self.end(blocks);
        self.depth = self.depth.saturating_sub(1);
    }

    pub fn end(&mut self, blocks: &mut Vec<Block>) {
        self.end_row(blocks);
        if self.is_open() && self.rows_of_figures >= 2 && self.rows_of_figures * 3 >= self.rows {
            let labels = blocks.iter_mut().skip(self.start).filter(|block| block.role == Role::Paragraph);
            labels
                .filter(|block| !block.text.starts_with(marker::is_bullet))
                .for_each(|block| block.role = Role::Tabular);
        }
        (self.start, self.rows, self.rows_of_figures) = (blocks.len(), 0, 0);
    }

    fn end_row(&mut self, blocks: &mut Vec<Block>) {
        self.cells.retain(|&cell| cell < blocks.len());
        if let Some(&first) = self.cells.first() {
            self.rows += 1;
            if self.cells.len() > 1 {
                self.rows_of_figures += usize::from(arrange_row(&self.cells, first, blocks));
            }
        }
        self.cells.clear();
    }
}

/// Joins what reads as one line, and says whether the row holds figures.
fn arrange_row(cells: &[usize], first: usize, blocks: &mut Vec<Block>) -> bool {
    let lead = &blocks[first].text;
    let is_note_number = cells.len() == 2 && lead.len() <= 2 && is_figure(lead);
    let is_listed = cells[1] == first + 1 && (marker::is_alone(lead) || is_note_number);
    let is_item = after(lead, "item").is_some() && lead.len() < LABEL_BYTES;
    let ends = cells[1..].iter().copied().chain([blocks.len()]);
    let mut contents = cells.iter().zip(ends).skip(usize::from(is_listed)).map(|(&cell, end)| &blocks[cell..end]);
    let has_figures = contents.any(|cell| cell.iter().all(|block| is_figure(&block.text)));
    for &cell in cells {
        blocks[cell].gap = blocks[cell].gap.max(Gap::Wall);
    }
    let is_label = |block: &Block| block.text.len() < LABEL_BYTES && !ends_with_stop(&block.text);
    if is_listed && !has_figures {
        let marker = blocks.remove(first);
        (blocks[first].role, blocks[first].gap) = (Role::ListItem, marker.gap);
        if marker.text.starts_with(|c: char| c.is_ascii_digit()) && is_label(&blocks[first]) {
            blocks[first].role = Role::Heading;
        }
    } else if blocks[first..].iter().all(is_label) || is_item && has_figures {
        join(blocks, first, blocks.len());
        blocks[first].role = Role::Tabular;
    } else if is_item {
        join(blocks, first, first + 2);
    } else if has_figures {
        let figures = blocks[first..].iter().rposition(|block| !is_label(block)).map_or(first, |last| first + last + 1);
        join(blocks, figures, blocks.len());
        let cells = blocks[first..].iter_mut().filter(|block| !block.text.starts_with(marker::is_bullet));
        cells.for_each(|block| block.role = Role::Tabular);
    }
    has_figures
}

fn join(blocks: &mut Vec<Block>, start: usize, end: usize) {
    if let Some((first, rest)) = blocks[start..end].split_first_mut() {
        rest.iter().for_each(|block| first.text.append(" ", &block.text));
        blocks.drain(start + 1..end);
    }
}
