//! Sets the paragraphs of a table into rows and columns.

use super::area::Area;
use super::paragraph::Paragraph;
use super::table::Found;

/// The paragraphs of each cell of each row. A heading over several columns is in the cell of each.
type Grid = Vec<Vec<Vec<usize>>>;

pub struct Titled {
    pub title: Vec<usize>,
    pub grid: Grid,
}

pub fn arrange(table: Found, paragraphs: &[Paragraph]) -> Titled {
    let rows = [rows(&table.headings, paragraphs), rows(&table.body, paragraphs)];
    let columns = columns(&rows[1], paragraphs);
    let mut grid = Vec::new();
    for (is_heading, row) in [true, false]
        .into_iter()
        .zip(&rows)
        .flat_map(|(is_heading, rows)| rows.iter().map(move |row| (is_heading, row)))
    {
        let mut cells = vec![Vec::new(); columns.len()];
        for &at in row {
            let area = paragraphs[at].area;
            let under: Vec<usize> = (0..columns.len())
                .filter(|&column| columns[column].overlap(area) > columns[column].width() * 0.25)
                .collect();
            let nearest =
                (0..columns.len()).max_by(|&a, &b| columns[a].overlap(area).total_cmp(&columns[b].overlap(area)));
            match under[..] {
                [first, _, ..] if is_heading && first > 0 => under.iter().for_each(|&column| cells[column].push(at)),
                [first, _, ..] => cells[first].push(at),
                _ => nearest.into_iter().for_each(|column| cells[column].push(at)),
            }
        }
        grid.push(cells);
    }
    Titled { title: table.title, grid }
}

/// Values set the rows. Words go to the first row that they stand beside, or else make one of their own.
fn rows(members: &[usize], paragraphs: &[Paragraph]) -> Vec<Vec<usize>> {
    let mut members = members.to_vec();
    let rank = |at: usize| (!paragraphs[at].is_value(), paragraphs[at].area.top);
    members.sort_by(|&a, &b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
    let mut rows: Vec<(Area, Vec<usize>)> = Vec::new();
    for at in members {
        let paragraph = &paragraphs[at];
        let beside = |slack: f32| {
            rows.iter().position(|(row, _)| row.is_level_with(paragraph.area, paragraph.first().size * slack))
        };
        match beside(0.4).or_else(|| beside(0.75)) {
            Some(row) => rows[row].1.push(at),
            None => rows.push((paragraph.area, vec![at])),
        }
    }
    rows.sort_by(|(a, _), (b, _)| a.top.total_cmp(&b.top));
    rows.into_iter().map(|(_, row)| row).collect()
}

/// The narrowest cells set the columns, and one that would join two of them spans both.
fn columns(rows: &[Vec<usize>], paragraphs: &[Paragraph]) -> Vec<Area> {
    let has_full_rows = rows.iter().any(|row| row.len() > 1);
    let cells = rows.iter().filter(|row| row.len() > 1 || !has_full_rows).flatten();
    let mut cells: Vec<Area> = cells.map(|&at| paragraphs[at].area).collect();
    cells.sort_by(|a, b| a.width().total_cmp(&b.width()));
    let mut columns: Vec<Area> = Vec::new();
    for cell in cells {
        let mut shared = columns.iter_mut().filter(|column| column.overlap(cell) > 0.0);
        match (shared.next(), shared.next()) {
            (None, _) => columns.push(cell),
            (Some(column), None) => *column = column.union(cell),
            _ => {}
        }
    }
    columns.sort_by(|a, b| a.left.total_cmp(&b.left));
    // A short heading can stand to one side of its column's values, and so seem to have a column of its own.
    let is_in = |row: &[usize], column: Area| row.iter().any(|&at| paragraphs[at].area.overlap(column) > 0.0);
    let size = rows.iter().flatten().next().map_or(0.0, |&at| paragraphs[at].first().size);
    columns.dedup_by(|right, left| {
        let is_one = right.left - left.right < size * 3.0
            && !rows.iter().any(|row| row.len() > 1 && is_in(row, *left) && is_in(row, *right));
        if is_one {
            *left = left.union(*right);
        }
        is_one
    });
    columns
}
