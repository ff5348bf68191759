//! Tells a line that was wrapped from one that its writer ended.

use super::area::Area;
use super::cell::is_value;
use super::line::Line;
use crate::document::prose::marker;
use crate::document::prose::words::{Shape, ends_with_stop, is_finished, opens_sentence, starts_lower};

/// The share of a column that designers leave empty to keep a name or an amount on one line.
const RAGGED: f32 = 0.3;

/// The end of a line within a stack.
pub struct LineEnd<'a> {
    /// The paragraph so far, which ends with `line`.
    before: &'a [Line],
    line: &'a Line,
    /// The rest of the stack, which starts with `next`.
    after: &'a [Line],
    next: &'a Line,
    nearby: &'a [Line],
    /// See [`Line::room_for`].
    room: f32,
    /// The two are further apart than the lines around them.
    is_spaced: bool,
}

impl<'a> LineEnd<'a> {
    /// The end before line `at`, in a paragraph that starts at line `start`.
    pub fn new(stack: &'a [Line], start: usize, at: usize) -> Self {
        let (line, next) = (&stack[at - 1], &stack[at]);
        let nearby = &stack[at.saturating_sub(5)..stack.len().min(at + 4)];
        let column = nearby.iter().map(|line| line.area).fold(line.area, Area::union);
        let step = next.area.top - line.area.top;
        let leading = nearby.array_windows().map(|[above, below]| below.area.top - above.area.top).fold(step, f32::min);
        let (room, is_spaced) = (line.room_for(next, column), step > leading + line.size * 0.2);
        Self { before: &stack[start..at], line, after: &stack[at..], next, nearby, room, is_spaced }
    }

    /// `values` are where the page has numbers that stand alone.
    pub fn is_wrapped(&self, values: &[Area]) -> bool {
        let (line, next) = (&*self.line.text, &*self.next.text);
        match () {
            () if self.next.is_marked && !self.is_mark_stray() => false,
            () if marker::length(next) > 0 => self.is_marker_inline(),
            () if is_value(line) || is_value(next) => self.is_value_inline(),
            // As in a column of units such as "no." and "kt eq.".
            () if line.len().max(next.len()) < 16 && self.both_have_values(values) => false,
            // The splitter decides, as it would on one line.
            () if is_finished(line) => !self.is_spaced && self.is_full(),
            () if ends_with_stop(line) => !self.is_spaced && (self.room < RAGGED || starts_lower(next)),
            () if self.line.is_cut() => !self.is_spaced || self.is_full() || starts_lower(next),
            () if !self.is_spaced && self.is_in_brackets() => true,
            () if self.parts_rows(values) => false,
            () if starts_lower(next) => !self.is_spaced || self.room < RAGGED && !line.ends_with([':', ';']),
            () => !self.is_spaced && !self.ends_heading() && self.goes_on_with_capital(),
        }
    }

    fn is_full(&self) -> bool {
        self.room <= 0.0
    }

    fn is_in_item(&self) -> bool {
        self.before[0].is_marked || marker::length(&self.before[0].text) > 0
    }

    fn is_in_sentence(&self) -> bool {
        !is_finished(&self.line.text) && !self.line.text.ends_with([':', ';'])
    }

    fn is_in_brackets(&self) -> bool {
        let bracket = |line: &Line, last: bool| {
            let mut brackets = line.text.bytes().filter(|byte| b"()".contains(byte));
            if last { brackets.next_back() } else { brackets.next() }
        };
        self.before.iter().rev().take(3).find_map(|line| bracket(line, true)) == Some(b'(')
            && self.after.iter().take(3).find_map(|line| bracket(line, false)) == Some(b')')
    }

    fn reaches_stop(&self) -> bool {
        self.after
            .iter()
            .take(8)
            .any(|line| ends_with_stop(&line.text) || line.text.contains(". ") || line.text.ends_with(':'))
    }

    fn reads_as_prose(&self) -> bool {
        self.before.iter().rev().take(3).any(|line| !Shape::of(&line.text).is_title())
    }

    /// Part of a picture beside the text can pass for a bullet.
    fn is_mark_stray(&self) -> bool {
        let is_alone = self.nearby.iter().filter(|line| line.is_marked).count() == 1;
        !self.is_in_item()
            && self.is_in_sentence()
            && (starts_lower(&self.next.text) || is_alone && self.is_full() && !self.is_spaced)
    }

    /// Whether wrapping put a "(2)" or a dash from the middle of a sentence at the start of the next line.
    fn is_marker_inline(&self) -> bool {
        let next = &self.next.text;
        if next.starts_with(marker::is_bullet) || self.is_spaced || !self.is_in_sentence() {
            return false;
        }
        let is_marked_alike =
            |line: &&Line| marker::length(&line.text) > 0 && line.text.chars().next() == next.chars().next();
        let is_list = !next.starts_with('(') && self.nearby.iter().filter(is_marked_alike).count() > 1;
        let is_hanging =
            self.after.get(1).is_some_and(|later| later.area.left > self.next.area.left + self.next.size * 0.4);
        let is_long = self.before.len() > 1 || self.line.is_cut() || self.line.text.len() > 40;
        let is_aside = next.strip_prefix("– ").is_some_and(starts_lower) && !self.before[0].text.starts_with('–');
        !is_list
            && (is_long || is_aside && self.is_full())
            && (is_aside || !self.is_in_item() && !is_hanging && self.room < RAGGED / 2.0)
    }

    /// A sentence can end with a number on a line of its own, or start with one.
    fn is_value_inline(&self) -> bool {
        let is_words = |line: &Line| Shape::of(&line.text).words >= 3;
        let ends_sentence = self.line.is_cut() || self.room < RAGGED && ends_with_stop(&self.next.text);
        !self.is_spaced
            && (is_words(self.line) && ends_sentence || is_words(self.next) && starts_lower(&self.next.text))
    }

    /// Whether the two are the labels of two rows. A column of prose can stand level with a table's rows too.
    fn parts_rows(&self, values: &[Area]) -> bool {
        let lower = || self.nearby.iter().filter(|line| starts_lower(&line.text)).count();
        self.both_have_values(values) && !(self.reaches_stop() && lower() * 3 >= self.nearby.len())
    }

    fn both_have_values(&self, values: &[Area]) -> bool {
        let has_value = |line: &Line| {
            values.iter().any(|value| value.left > line.area.right && value.is_level_with(line.area, line.size * 0.3))
        };
        has_value(self.line) && has_value(self.next)
    }

    /// Whether all so far is in one face, and the next line starts in another.
    fn ends_heading(&self) -> bool {
        let face = self.line.last_face;
        let is_restyled = face != self.next.first_face
            && self.before.iter().take(9).all(|line| line.first_face == face && line.last_face == face);
        // A name in bold or in italics can start the next line by chance.
        let starts_afresh = || {
            !self.reads_as_prose() || starts_sentence(&self.next.text) || self.next.first_face == self.next.last_face
        };
        // A heading has no whole sentence in it, but a paragraph can end with a link.
        let has_sentence = || {
            self.before.len() > 1
                && self.before.iter().any(|line| line.text.contains(". "))
                && !starts_sentence(&self.next.text)
        };
        is_restyled
            && !(self.room < RAGGED && has_sentence())
            && (!self.is_full() || self.before.len() <= 3 && starts_afresh())
    }

    fn goes_on_with_capital(&self) -> bool {
        let (line, next) = (&self.line.text, &self.next.text);
        if starts_sentence(next) {
            return self.is_full()
                && !next.starts_with("We ")
                && !line.ends_with(':')
                && (self.before.len() > 1 || line.len() > 60);
        }
        // An item with no bullet hangs its later lines, and the next item starts further left.
        let is_outdented = |[above, _]: &[Line; 2]| {
            (above.area.left - self.line.area.left).abs() < 1.0
                && self.next.area.left < self.line.area.left - self.line.size * 0.6
        };
        let is_ragged =
            self.room < RAGGED && !line.ends_with(':') && !self.before.last_chunk().is_some_and(is_outdented);
        // A sentence can be nearly all names, but then its few last words are no sentence by themselves.
        let is_tail = || ends_with_stop(next) && Shape::of(next).is_title();
        self.is_full() || is_ragged && (self.reads_as_prose() && self.reaches_stop() || is_tail())
    }
}

/// Whether the first word is capitalised only where it starts a sentence. Reports write "We’ve" too, unlike filings.
pub fn starts_sentence(text: &str) -> bool {
    (opens_sentence(text) || text.starts_with("We’") || text.starts_with("We'") || text.starts_with("It’s "))
        && text.contains(char::is_lowercase)
}
