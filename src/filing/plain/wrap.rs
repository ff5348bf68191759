//! Tells a line that was wrapped from one that its writer ended.

use super::line::Line;
use crate::filing::block::Gap;
use crate::filing::items;
use crate::filing::prose::marker;
use crate::filing::prose::words::{Shape, dangles, ends_with_stop, is_finished, opens_sentence, starts_lower};
use crate::filing::text::head;

/// A line longer than this is a whole paragraph.
const WIDEST_PAGE: usize = 220;

/// Whether the text is hard-wrapped, or too short to show that it is not.
pub fn is_evident(lines: &[Line]) -> bool {
    let goes_on = |pair: &[Line]| {
        let [line, next] = pair else { return false };
        next.gap == Gap::Line && !ends_with_stop(&line.text) && (starts_lower(&next.text) || dangles(&line.text))
    };
    let is_capitals = |line: &Line| !line.text.contains(char::is_lowercase);
    lines.len() <= 3 || lines.windows(2).any(goes_on) || lines.iter().all(is_capitals)
}

/// Lines with no blank line between them.
pub struct Run<'a> {
    pub lines: &'a [Line],
    is_wrapped: bool,
    /// The last line with the end of a sentence or clause in it.
    last_stop: Option<usize>,
}

impl<'a> Run<'a> {
    pub fn new(lines: &'a [Line], is_wrapped: bool) -> Self {
        let has_stop =
            |line: &Line| ends_with_stop(&line.text) || line.text.ends_with([':', ';']) || line.text.contains(". ");
        Self { lines, is_wrapped, last_stop: lines.iter().rposition(has_stop) }
    }

    /// Whether line `at` goes on with `block`, which ends with the line before it.
    pub fn continues(&self, at: usize, block: &str) -> bool {
        let (line, next) = (&self.lines[at - 1], &self.lines[at]);
        let is_full = self.is_full(at);
        let is_listed = marker::length(block) > 0;
        let ends_clause =
            line.text.ends_with([':', ';']) || line.text.ends_with("; and") || line.text.ends_with("; or");
        if marker::length(&next.text) > 0 {
            let is_inline = !next.text.starts_with(marker::is_bullet) && !is_listed && !line.text.ends_with(':');
            let opens_list = self.lines[at + 1..].iter().take(1).any(|later| marker::length(&later.text) > 0);
            return is_inline
                && is_full
                && self.is_wrapped
                && !opens_list
                && !is_finished(&line.text)
                && !Shape::of(block).is_title();
        }
        if items::is_heading(&next.text) && !dangles(&line.text) && (!is_full || is_finished(&line.text)) {
            return false;
        }
        if line.ends_in_soft_hyphen || !ends_clause && dangles(&line.text) {
            return true;
        }
        let is_ahead_of_stop = self.last_stop.is_some_and(|stop| stop >= at);
        if ends_with_stop(&line.text) {
            // The splitter decides, as it would on one line.
            return is_full && self.is_wrapped && !(is_listed && is_finished(&line.text) && starts_lower(&next.text));
        }
        if ends_clause {
            return is_full && self.is_wrapped && !(starts_lower(block) && block.len() == line.text.len());
        }
        if starts_lower(&next.text) {
            return is_ahead_of_stop || !starts_lower(block) || line.text.ends_with('-');
        }
        let is_heading =
            block.len() == line.text.len() && Shape::of(block).is_title() && !Shape::of(&next.text).is_title();
        let is_new = opens_sentence(&next.text)
            && next.text.contains(char::is_lowercase)
            && (is_heading || block.len() == line.text.len());
        is_full && self.is_wrapped && (is_ahead_of_stop || block.len() > line.text.len()) && !is_new
    }

    /// Whether the first word of line `at` would not have fitted on the line before, allowing for proportional type.
    fn is_full(&self, at: usize) -> bool {
        let nearby = &self.lines[at.saturating_sub(4)..self.lines.len().min(at + 3)];
        let page = nearby.iter().map(|line| line.width).max().unwrap_or(0);
        let word = head(&self.lines[at].text, 40).split(' ').next().map_or(0, str::len);
        page <= WIDEST_PAGE && (self.lines[at - 1].width + 1 + word) * 100 > page * 82
    }
}
