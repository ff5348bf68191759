//! HTML that was made from a PDF puts each line, or piece of one, at its own coordinates. This makes lines of text of
//! them again, so that they are joined into paragraphs as a text filing's are.

use super::style::Placement;
use crate::document::block::{Block, Gap};
use crate::document::{ReadError, footnote, plain};

/// In pixels, where a piece states none.
const USUAL_FONT_SIZE: f32 = 13.0;
/// These are multiples of the font size: the most that prose averages a character, and the usual step between lines.
const CHARACTER_WIDTH: f32 = 0.6;
const LINE_HEIGHT: f32 = 1.2;
/// A step this many times that of the lines around it starts a paragraph.
const PARAGRAPH_STEP: f32 = 1.3;
/// So does a line after one with less than this share of a full line's length, as on a cover.
const SHORT_LINE: f32 = 0.6;

pub struct Piece {
    pub place: Placement,
    pub block: Block,
}

impl Placement {
    fn size(self) -> f32 {
        self.font_size.unwrap_or(USUAL_FONT_SIZE)
    }

    pub fn next_line(self) -> Self {
        Self { top: self.top + self.size() * LINE_HEIGHT, ..self }
    }
}

pub fn lay_out(pieces: Vec<Piece>) -> Result<Vec<Block>, ReadError> {
    let lines: Vec<_> = pieces.chunk_by(is_same_line).collect();
    let steps: Vec<_> = lines.array_windows().map(|[line, next]| next[0].place.top - line[0].place.top).collect();
    // Ordinary HTML places the odd bullet or footer too.
    let Some(line_step) = quantile(steps.iter().copied().filter(|&step| step > 0.0), 0.33) else {
        return Ok(pieces.into_iter().map(|piece| piece.block).collect());
    };
    let length = |line: &[Piece]| line.iter().map(|piece| piece.block.text.len()).sum::<usize>() as f32;
    let full_length = quantile(lines.iter().map(|line| length(line)), 0.75).unwrap_or_default();
    let mut text = line_text(lines[0]);
    for ([line, next], step) in lines.array_windows().zip(steps) {
        let (last, first) = (line[line.len() - 1].place, next[0].place);
        text.push_str(match () {
            () if step < 0.0 || next[0].block.gap == Gap::Page => "\u{c}",
            () if step > line_step * PARAGRAPH_STEP || last.is_bold != first.is_bold => "\n\n",
            () if length(line) < full_length * SHORT_LINE => "\n\n",
            () => "\n",
        });
        text.push_str(&line_text(next));
    }
    let mut blocks = plain::lay_out(&text, true)?;
    if let Some(first) = blocks.first_mut() {
        first.gap = pieces[0].block.gap;
    }
    Ok(blocks)
}

fn quantile(values: impl Iterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied()
}

fn is_same_line(piece: &Piece, next: &Piece) -> bool {
    let (place, other) = (piece.place, next.place);
    next.block.gap != Gap::Page
        && other.left > place.left
        && (other.top - place.top).abs() < place.size().max(other.size()) * 0.6
}

fn line_text(line: &[Piece]) -> String {
    let largest = line.iter().map(|piece| piece.place).max_by(|a, b| a.size().total_cmp(&b.size()));
    let (mut text, mut raised, mut end) = (String::new(), Vec::new(), f32::INFINITY);
    for Piece { place, block } in line {
        let small_within = largest.filter(|largest| place.size() < largest.size() * 0.8);
        let is_attached = text.is_empty()
            || small_within.is_some()
            || text.ends_with(['$', '(', '“', '-'])
            || block.text.starts_with(['.', ',', ';', ':', ')', '%', '”', '’']);
        text.push_str(match () {
            () if place.left > end + 2.0 * place.size() => "\t",
            () if is_attached => "",
            () => " ",
        });
        if small_within.is_some_and(|largest| place.top < largest.top + largest.size() / 4.0) {
            raised.push(text.len()..text.len() + block.text.len());
        }
        text.push_str(&block.text);
        end = place.left + block.text.chars().count() as f32 * place.size() * CHARACTER_WIDTH;
    }
    footnote::without_raised(&text, raised)
}
