//! Tells a line that was wrapped from one that its writer ended.

use super::line::Line;
use crate::document::block::Gap;
use crate::document::items;
use crate::document::prose::marker;
use crate::document::prose::words::{
    Shape, dangles, ends_clause, ends_with_figure, ends_with_stop, is_carried_over, is_finished, opens_sentence,
    starts_lower,
};
use crate::document::text::head;

/// A line longer than this is a whole paragraph.
const WIDEST_PAGE: usize = 220;
const NARROWEST_PAGE: usize = 30;

/// Whether the text is hard-wrapped: a sentence plainly goes on from one line to the next, or every line that could
/// go on reaches the margin.
pub fn is_evident(lines: &[Line]) -> bool {
    let open = || lines.array_windows().filter(|[line, next]| next.gap == Gap::Line && !is_finished(&line.text));
    let is_list = lines.len() > 3 && lines.iter().all(|line| ends_with_stop(&line.text));
    let margin = lines.iter().map(|line| line.width).max().unwrap_or(0);
    open().any(|[line, next]| starts_lower(&next.text) || dangles(&line.text))
        || open().all(|[line, next]| fills(line, next, margin)) && !is_list
        || lines.iter().all(|line| !line.text.contains(char::is_lowercase))
}

/// Whether the first word of `next` would not have fitted on `line`, allowing for proportional type.
fn fills(line: &Line, next: &Line, margin: usize) -> bool {
    let word = head(&next.text, 40).split(' ').next().map_or(0, str::len);
    margin <= WIDEST_PAGE && (line.width + 1 + word) * 100 > margin * 82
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
        let (line, next) = (&self.lines[at - 1], &*self.lines[at].text);
        let is_full = self.is_wrapped && self.is_full(at);
        let is_first_line = block.len() == line.text.len();
        if is_carried_over(&line.text) {
            return false;
        }
        if marker::length(next) > 0 {
            return is_full && self.is_marker_inline(at, block);
        }
        let is_ended = || !is_full || line.width < NARROWEST_PAGE || is_finished(&line.text);
        if items::is_heading(next) && !dangles(&line.text) && is_ended() {
            return false;
        }
        if ends_clause(&line.text) {
            return is_full && !(is_first_line && starts_lower(block));
        }
        if line.ends_in_soft_hyphen || dangles(&line.text) {
            return true;
        }
        if ends_with_stop(&line.text) {
            let is_list = starts_lower(next) && (starts_lower(block) || marker::length(block) > 0);
            // The splitter decides, as it would on one line.
            return is_full && !(is_list && is_finished(&line.text));
        }
        let is_ahead_of_stop = self.last_stop.is_some_and(|stop| stop >= at);
        if starts_lower(next) {
            return is_ahead_of_stop || !starts_lower(block) || line.text.ends_with('-');
        }
        is_full && if is_first_line { is_ahead_of_stop && !starts_afresh(&line.text, next) } else { true }
    }

    /// Whether wrapping put a "(2)" or a dash from the middle of a sentence at the start of line `at`.
    fn is_marker_inline(&self, at: usize, block: &str) -> bool {
        let line = &self.lines[at - 1].text;
        let is_list = self.lines[at].text.starts_with(marker::is_bullet)
            || marker::length(block) > 0
            || self.lines.get(at + 1).is_some_and(|later| marker::length(&later.text) > 0);
        !is_list && !line.ends_with(':') && !is_finished(line) && !Shape::of(block).is_title()
    }

    /// Whether the line before line `at` reaches the margin of those around it.
    fn is_full(&self, at: usize) -> bool {
        let nearby = &self.lines[at.saturating_sub(4)..self.lines.len().min(at + 3)];
        fills(&self.lines[at - 1], &self.lines[at], nearby.iter().map(|line| line.width).max().unwrap_or(0))
    }
}

/// Whether `next` reads as a new sentence after a heading or a line of a list, neither of which has a full stop.
fn starts_afresh(line: &str, next: &str) -> bool {
    let (word, rest) = next.split_once(' ').unwrap_or_default();
    let is_capitalised =
        word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase) && starts_lower(rest);
    opens_sentence(next) && next.contains(char::is_lowercase) || is_capitalised && ends_with_figure(line)
}
