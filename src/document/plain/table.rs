//! Tables in plain text: lines whose cells are parted by tabs or bars, or lined up with spaces.

use crate::document::Table;
use crate::document::grid::{LONGEST_CELL, MOST_CELLS, Placed, Tables};
use crate::pattern::pattern;

/// The most lines with no cells, such as blank ones and subheadings, between two rows of one table.
const MOST_BETWEEN: usize = 2;

pattern!(SPACED_CELL = r"[^\s.](?:\.?(?: {1,2})?[^\s.])*(?:\.(?: |$))?");

/// Those that may report figures.
pub fn tables(text: &str) -> Vec<Table> {
    let lines: Vec<_> = text.lines().flat_map(|line| line.split('\r')).collect();
    let rows: Vec<_> = (0..lines.len()).filter(|&at| has_cells(lines[at])).collect();
    let mut tables = Tables::default();
    for own in rows.chunk_by(|a, b| b - a <= 1 + MOST_BETWEEN).filter(|own| (2..MOST_CELLS).contains(&own.len())) {
        let (above, own) = (&lines[..own[0]], &lines[own[0]..=own[own.len() - 1]]);
        let title = above
            .iter()
            .rev()
            .take(1 + MOST_BETWEEN)
            .map(|line| line.trim())
            .find(|line| has_words(line))
            .unwrap_or("");
        if own.iter().chain([&title]).any(|line| Table::is_on_subject(line)) {
            tables.add(title, || own.iter().map(|line| cells(line)).collect());
        }
    }
    tables.kept
}

fn has_words(line: &str) -> bool {
    line.contains(char::is_alphanumeric) && !line.trim_start().starts_with('<')
}

fn has_cells(line: &str) -> bool {
    let inner = line.trim_start();
    line.len() <= 2 * LONGEST_CELL
        && (inner.contains(['\t', '|']) || inner.trim_end().contains("   ") || inner.contains("..."))
}

fn cells(line: &str) -> Vec<Placed> {
    let mut cells: Vec<Placed> = if !has_words(line) || line.len() > 2 * LONGEST_CELL {
        Vec::new()
    } else if line.contains(['\t', '|']) {
        line.split(['\t', '|'])
            .enumerate()
            .map(|(at, cell)| (at..at + 1, cell.trim_matches([' ', '*']).to_owned()))
            .collect()
    } else {
        let column = |byte: usize| line[..byte].chars().count();
        SPACED_CELL
            .find_iter(line)
            .map(|cell| (column(cell.start())..column(cell.end()), cell.as_str().trim_end().to_owned()))
            .collect()
    };
    cells.retain(|(_, text)| !text.is_empty());
    cells
}
