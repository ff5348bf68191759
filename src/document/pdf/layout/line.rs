//! The lines of a page's columns and cells.

use super::area::Area;
use super::cell::is_value;
use super::run::{Run, runs};
use super::spelling;
use crate::document::pdf::drawing::Drawing;
use crate::document::prose::marker;
use crate::document::prose::words::{dangles, is_figure};
use crate::document::text::after;

/// In ems, how far a justified line can stretch a space, and a tab can set text from its bullet.
const WIDEST_SPACE: f32 = 2.0;
const WIDEST_TAB: f32 = 4.0;
/// In ems, how far an item can be from another of its list.
const LIST_REACH: f32 = 15.0;
/// In points on a page as wide as A4, type that is too small to read, as in the picture of another page.
const TINY: f32 = 3.6;
const A4_WIDTH: f32 = 595.0;

#[derive(Debug, Clone)]
pub struct Line {
    pub text: String,
    /// From the first baseline to the last, which here are the same.
    pub area: Area,
    pub size: f32,
    pub angle: i16,
    pub first_face: u16,
    pub last_face: u16,
    pub first_word_width: f32,
    /// The bytes of the words at its start that are in another face than the next.
    pub lead: Option<usize>,
    /// It starts with a bullet that is drawn as a shape, a badge, or the raised number of a footnote.
    pub is_marked: bool,
}

impl Line {
    /// `tolerance` is a share of the size.
    pub fn is_sized_as(&self, other: &Self, tolerance: f32) -> bool {
        (self.size / other.size).ln().abs() < tolerance
    }

    /// Whether it ends where no sentence, heading or item could.
    pub fn is_cut(&self) -> bool {
        dangles(&self.text) || self.text.len() > 3 && self.text.ends_with(['-', '\u{ad}', '/', '–'])
    }

    /// The share of `column` that would still be empty if the first word of `next` were set on this line.
    pub fn room_for(&self, next: &Self, column: Area) -> f32 {
        let (before, after) = (self.area.left - column.left, column.right - self.area.right);
        let is_centred = (before - after).abs() < self.size * 0.5;
        (if is_centred { before + after } else { after } - next.first_word_width - self.size * 0.3) / column.width()
    }

    /// Or a number, which belongs to the text after it just as a bullet does.
    fn is_bullet(&self) -> bool {
        let is_item_number = || self.text.len() <= 9 && after(&self.text, "item ").is_some_and(is_figure);
        marker::is_alone(&self.text) || is_item_number()
    }

    fn append(&mut self, next: &Self) {
        if self.is_bullet() {
            (self.size, self.first_face) = (next.size, next.first_face);
            self.area = Area { left: self.area.left, ..next.area };
            self.lead = next.lead.map(|lead| self.text.len() + 1 + lead);
        }
        self.text.extend([" ", &next.text]);
        (self.area.right, self.last_face) = (next.area.right, next.last_face);
    }
}

/// In the order in which they are drawn.
pub fn lines(drawing: &Drawing) -> Vec<Line> {
    let tiny = TINY * (drawing.width.min(drawing.height) / A4_WIDTH).clamp(0.5, 1.5);
    let runs = runs(&drawing.glyphs);
    let lines: Vec<Line> = runs.iter().filter(|run| run.size >= tiny).filter_map(|run| line(run, drawing)).collect();
    let mut lines = join_stretched(&lines);
    mark_signs_as_bullets(&mut lines);
    lines
}

/// Before a number, ">" means "more than", unless the items around it have it for their bullet.
fn mark_signs_as_bullets(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let line = &lines[at];
        let Some(sign) = ["> ", "+ "].into_iter().find(|sign| line.text.starts_with(sign)) else { continue };
        let is_fellow_item = |other: &Line| {
            other.text.starts_with(sign)
                && marker::length(&other.text) > 0
                && (other.area.left - line.area.left).abs() < line.size * 0.2
                && other.area.is_level_with(line.area, line.size * LIST_REACH)
        };
        if marker::length(&line.text) == 0 && !is_value(&line.text) && lines.iter().any(is_fellow_item) {
            let line = &mut lines[at];
            line.text.replace_range(..sign.len(), "");
            (line.is_marked, line.lead) = (true, None);
        }
    }
}

fn line(run: &Run, drawing: &Drawing) -> Option<Line> {
    let spelled = spelling::spell(&run.glyphs)?;
    let (baseline, size) = (spelled.baseline, spelled.size);
    let has_dot = drawing.dots.iter().any(|dot| {
        let (before, above) = ((run.left - dot.x1 as f32) / size, (baseline - dot.center().y as f32) / size);
        (0.1..2.0).contains(&before) && (0.1..0.6).contains(&above)
    });
    Some(Line {
        area: Area { left: run.left, right: run.right, top: baseline, bottom: baseline },
        size,
        angle: run.angle,
        first_face: spelled.first_face,
        last_face: spelled.last_face,
        first_word_width: spelled.first_word_end - run.left,
        lead: spelled.lead,
        is_marked: spelled.is_footnote || has_dot && run.angle == 0,
        text: spelled.text,
    })
}

/// Joins a bullet to its text, and the pieces of a justified line.
fn join_stretched(lines: &[Line]) -> Vec<Line> {
    let rows: Vec<&[Line]> = lines.chunk_by(could_be_one).collect();
    let mut joined: Vec<Line> = Vec::with_capacity(lines.len());
    for (at, row) in rows.iter().enumerate() {
        let neighbours = || [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| rows.get(at)).copied().flatten();
        let bridged = row.array_windows().filter(|pair| neighbours().any(|other| bridges(other, pair, row.len())));
        let is_justified = bridged.count() * 2 >= row.len();
        for (index, line) in row.iter().enumerate() {
            match joined.last_mut() {
                Some(last) if index > 0 && (is_justified || row[index - 1].is_bullet()) => last.append(line),
                _ => joined.push(line.clone()),
            }
        }
    }
    joined
}

fn could_be_one(line: &Line, next: &Line) -> bool {
    let gap = (next.area.left - line.area.right) / next.size;
    let is_beside = line.angle == next.angle
        && line.area.is_level_with(next.area, next.size * 0.45)
        && next.area.left > line.area.left;
    is_beside
        && if line.is_bullet() {
            gap < WIDEST_TAB && !is_figure(&next.text) && next.text.len() > 2
        } else {
            gap < WIDEST_SPACE && line.is_sized_as(next, 0.05)
        }
}

/// A gutter is empty on the lines above and below too, while they run across a space that is only stretched.
fn bridges(other: &Line, [left, right]: &[Line; 2], pieces: usize) -> bool {
    let spans = other.area.left < left.area.right && other.area.right > right.area.left;
    let ends_within = [other.area.left, other.area.right]
        .iter()
        .any(|edge| (left.area.right + 1.0..right.area.left - 1.0).contains(edge));
    let is_words = !is_figure(&left.text) || !is_figure(&right.text);
    is_words && other.area.is_level_with(left.area, left.size * 1.8) && (spans || pieces > 3 && ends_within)
}
