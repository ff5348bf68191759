//! Finds tables of figures: columns of values that stand level with one another, with their labels and headings.

use std::collections::HashSet;

use super::area::Area;
use super::paragraph::{Paragraph, Zone};
use crate::document::prose::words::ends_with_stop;

/// In ems: the most between two values of a column, and between a table and a line of its headings.
const ROW_GAP: f32 = 8.0;
const HEADING_GAP: f32 = 2.8;
const MAX_HEADING_LINES: usize = 4;
/// How many subheadings can stand between the headings and the first row of values.
const MAX_BANDS: usize = 2;

/// A table's paragraphs, by their index on the page.
pub struct Found {
    pub body: Vec<usize>,
    pub headings: Vec<usize>,
    pub title: Vec<usize>,
}

/// Marks the paragraphs of each table as its own.
pub fn find(paragraphs: &mut [Paragraph]) -> Vec<Found> {
    let mut tables = Vec::new();
    for grid in grids(paragraphs) {
        if let Some(table) = Grower::new(paragraphs, &grid).and_then(Grower::grow) {
            table.body.iter().chain(&table.headings).for_each(|&at| paragraphs[at].zone = Zone::Table);
            tables.push(table);
        }
    }
    tables.sort_by_key(|table| table.body.iter().min().copied());
    tables
}

fn is_sentence(paragraph: &Paragraph) -> bool {
    paragraph.bytes() > 60 && ends_with_stop(&paragraph.last().text) || paragraph.bytes() > 200
}

/// Values that stand one below another, with no prose between them.
fn columns(paragraphs: &[Paragraph]) -> Vec<Vec<usize>> {
    let is_seed = |&at: &usize| paragraphs[at].zone == Zone::Body && paragraphs[at].is_value();
    let mut values: Vec<usize> = (0..paragraphs.len()).filter(is_seed).collect();
    values.sort_by(|&a, &b| paragraphs[a].area.top.total_cmp(&paragraphs[b].area.top));
    let prose: Vec<Area> = paragraphs.iter().filter(|it| is_sentence(it)).map(|it| it.area).collect();
    let mut columns: Vec<Vec<usize>> = Vec::new();
    for at in values {
        let value = paragraphs[at].first();
        let is_above = |column: &&mut Vec<usize>| {
            let last = paragraphs[column[column.len() - 1]].first();
            let parts =
                |area: &Area| area.top > last.area.top && area.top < value.area.top && area.overlap(value.area) > 0.0;
            last.area.overlap(value.area) > 0.0
                && value.area.top - last.area.top < value.size * ROW_GAP
                && last.angle == value.angle
                && last.is_sized_as(value, 0.35)
                && !prose.iter().any(parts)
        };
        match columns.iter_mut().rev().find(is_above) {
            Some(column) => column.push(at),
            None => columns.push(vec![at]),
        }
    }
    columns
}

/// Columns that share rows, from left to right. Labels between two columns start another table.
fn grids(paragraphs: &[Paragraph]) -> Vec<Vec<usize>> {
    let mut columns = columns(paragraphs);
    columns.sort_by(|a, b| paragraphs[a[0]].area.left.total_cmp(&paragraphs[b[0]].area.left));
    let labels = Vec::from_iter(paragraphs.iter().filter(|it| it.bytes() > 3 && !it.is_value()));
    let mut grids: Vec<Vec<usize>> = Vec::new();
    for mut column in columns {
        let is_beside = |grid: &[usize], column: &[usize]| {
            // Unlike labels, the units or verdicts that stand between a table's columns repeat.
            let (mut shared, mut parting) = (0, HashSet::new());
            for value in column.iter().map(|&at| paragraphs[at].first()) {
                let is_level = |area: &Area| area.is_level_with(value.area, value.size * 0.4);
                let level = grid.iter().map(|&at| paragraphs[at].area).filter(is_level);
                let Some(edge) = level.map(|area| area.right).reduce(f32::max) else { continue };
                shared += 1;
                let is_between =
                    |it: &&&Paragraph| is_level(&it.area) && it.area.left > edge && it.area.right < value.area.left;
                parting.extend(labels.iter().find(is_between).map(|it| &it.first().text));
            }
            parting.len() * 2 < shared && paragraphs[grid[0]].first().angle == paragraphs[column[0]].first().angle
        };
        let (beside, others): (Vec<_>, Vec<_>) = grids.into_iter().partition(|grid| is_beside(grid, &column));
        column.extend(beside.into_iter().flatten());
        grids = others;
        grids.push(column);
    }
    grids.sort_by(|a, b| Area::around(paragraphs, a).left.total_cmp(&Area::around(paragraphs, b).left));
    grids
}

/// Grows a grid of values into a table.
struct Grower<'a> {
    paragraphs: &'a [Paragraph],
    /// One value of each row.
    rows: Vec<Area>,
    values: Area,
    area: Area,
    size: f32,
    angle: i16,
}

impl<'a> Grower<'a> {
    fn new(paragraphs: &'a [Paragraph], grid: &[usize]) -> Option<Self> {
        let grid: Vec<usize> = grid.iter().copied().filter(|&at| paragraphs[at].zone == Zone::Body).collect();
        let line = paragraphs[*grid.get(grid.len() / 2)?].first();
        let mut rows: Vec<Area> = grid.iter().map(|&at| paragraphs[at].area).collect();
        rows.sort_by(|a, b| a.top.total_cmp(&b.top));
        rows.dedup_by(|a, b| a.is_level_with(*b, line.size * 0.4));
        let values = Area::around(paragraphs, &grid);
        (rows.len() > 1).then_some(Self { paragraphs, rows, values, area: values, size: line.size, angle: line.angle })
    }

    fn free(&self) -> impl Iterator<Item = (usize, &'a Paragraph)> + use<'a> {
        let angle = self.angle;
        self.paragraphs.iter().enumerate().filter(move |(_, it)| it.zone != Zone::Table && it.first().angle == angle)
    }

    fn grow(mut self) -> Option<Found> {
        let mut label_columns = 0;
        while label_columns < 4 && self.add_column(true, label_columns == 0) {
            label_columns += 1;
        }
        if label_columns == 0 && self.values.width() < self.size * 8.0 {
            return None;
        }
        self.add_column(false, false);
        let is_inside = |it: &Paragraph| {
            let is_tall = self.rows_beside(it) > 2 && it.area.overlap(self.area) < it.area.width() * 0.9;
            it.area.is_level_with(self.area, self.size * 0.7)
                && it.area.overlap(self.area) > it.area.width() * 0.5
                && !is_tall
        };
        let mut body: Vec<usize> = self.free().filter(|(_, it)| is_inside(it)).map(|(at, _)| at).collect();
        self.area = Area::around(self.paragraphs, body.first().map(|_| &body)?);
        body.extend(self.take_bands());
        let mut headings = Vec::new();
        for _ in 0..MAX_HEADING_LINES {
            let line = self.line_above();
            if !line.iter().any(|&at| self.is_over_values(at))
                || line.iter().any(|&at| is_sentence(&self.paragraphs[at]))
            {
                break;
            }
            self.area.top = Area::around(self.paragraphs, &line).top;
            headings.extend(line);
        }
        Some(Found { body, headings, title: self.title() })
    }

    fn is_over_values(&self, at: usize) -> bool {
        let left = self.paragraphs[at].area.left;
        left > self.values.left - self.size * 6.0 && left > self.area.left + self.size
    }

    /// Takes in the subheadings over the first row, if headings stand above them. Otherwise they are the title.
    fn take_bands(&mut self) -> Vec<usize> {
        let (paragraphs, top, mut bands) = (self.paragraphs, self.area.top, Vec::new());
        for _ in 0..=MAX_BANDS {
            let line = self.line_above();
            let is_heading =
                |&&at: &&usize| self.is_over_values(at) && paragraphs[at].bytes() < 60 && paragraphs[at].is_label();
            match line[..] {
                _ if line.iter().filter(is_heading).count() > 1
                    && !line.iter().any(|&at| paragraphs[at].is_amount()) =>
                {
                    return bands;
                }
                [band] if paragraphs[band].is_label() && !self.is_over_values(band) => {
                    self.area.top = paragraphs[band].area.top;
                    bands.push(band);
                }
                _ => break,
            }
        }
        self.area.top = top;
        Vec::new()
    }

    /// The line above the table and, if that is as short as a unit, the line above that.
    fn title(mut self) -> Vec<usize> {
        let paragraphs = self.paragraphs;
        let Some(own) = self.line_above().into_iter().find(|&at| paragraphs[at].bytes() < 200) else {
            return Vec::new();
        };
        self.area.top = paragraphs[own].area.top;
        let is_outer = |&at: &usize| paragraphs[at].can_head(&paragraphs[own]);
        self.line_above().into_iter().find(is_outer).into_iter().chain([own]).collect()
    }

    fn rows_beside(&self, paragraph: &Paragraph) -> usize {
        self.rows.iter().filter(|row| row.is_level_with(paragraph.area, self.size * 0.7)).count()
    }

    /// Whether a value comes next in its row, as in a table that stands beside this one.
    fn labels_value(&self, words: &Paragraph) -> bool {
        let is_after =
            |it: &&Paragraph| it.area.left > words.area.right && it.area.is_level_with(words.area, self.size * 0.4);
        self.paragraphs
            .iter()
            .filter(is_after)
            .min_by(|a, b| a.area.left.total_cmp(&b.area.left))
            .is_some_and(Paragraph::is_value)
    }

    /// Takes in the labels to the left or the units to the right, unless what stands there is a column of prose.
    fn add_column(&mut self, to_left: bool, is_first: bool) -> bool {
        let gap = |it: &Paragraph| if to_left { self.area.left - it.area.left } else { it.area.left - self.area.right };
        let nearest = |row: &Area| {
            let level = self
                .paragraphs
                .iter()
                .filter(|it| it.area.is_level_with(*row, self.size * 0.7) && gap(it) > self.size * 0.5);
            level.filter(|it| it.first().angle == self.angle).min_by(|a, b| gap(a).total_cmp(&gap(b)))
        };
        let mut beside: Vec<&Paragraph> = self.rows.iter().filter_map(nearest).collect();
        let (closest, column) = loop {
            let Some(&closest) = beside.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))) else { return false };
            let near = beside.iter().filter(|it| it.area.overlap(closest.area) > 0.0);
            let reach = near.map(|it| it.area).fold(closest.area, Area::union);
            let column = Vec::from_iter(beside.extract_if(.., |it| it.area.overlap(reach) >= 0.0));
            // A long heading or unit can jut out by itself, and the labels are then beyond it.
            if !to_left || column.len() * 4 >= self.rows.len() {
                break (closest, column);
            }
        };
        let is_cell = |it: &Paragraph| match (to_left, is_first) {
            (true, true) => self.rows_beside(it) <= 2,
            (true, false) => self.rows_beside(it) <= 1 || it.bytes() < 80,
            (false, _) => it.bytes() < 16 && gap(it) < self.size * 6.0 && !self.labels_value(it),
        };
        let cells: Vec<Area> =
            column.iter().filter(|it| it.zone != Zone::Table && is_cell(it)).map(|it| it.area).collect();
        let is_one_paragraph = cells.iter().all(|cell| cell.top == cells[0].top);
        let is_column = !(to_left && is_one_paragraph && is_sentence(closest))
            && cells.len() * 3 >= column.len() * 2
            && cells.len() * 4 >= self.rows.len();
        if is_column {
            self.area = cells.iter().fold(self.area, |area, cell| Area {
                top: area.top,
                bottom: area.bottom,
                ..area.union(*cell)
            });
        }
        is_column
    }

    /// The paragraphs that end on the nearest baseline above the table.
    fn line_above(&self) -> Vec<usize> {
        let is_above = |it: &Paragraph| {
            let gap = self.area.top - it.area.bottom;
            it.area.overlap(self.area) > it.area.width() * 0.4
                && gap > self.size * 0.3
                && gap < self.size.max(it.last().size) * HEADING_GAP
        };
        let above: Vec<_> = self.free().filter(|(_, it)| is_above(it)).collect();
        let lowest = above.iter().map(|(_, it)| it.area.bottom).fold(f32::MIN, f32::max);
        above.into_iter().filter(|(_, it)| it.area.bottom > lowest - self.size * 0.7).map(|(at, _)| at).collect()
    }
}
