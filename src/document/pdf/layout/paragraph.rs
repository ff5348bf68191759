//! Cuts stacks of lines into paragraphs, headings, items and cells.

use super::area::Area;
use super::cell::is_value;
use super::line::Line;
use super::line_end::{LineEnd, starts_sentence};
use super::stack::stacks;
use crate::document::pdf::drawing::UNKNOWN;
use crate::document::prose::pledge::is_year;
use crate::document::prose::words::{Shape, dangles, ends_with_stop, last_word, starts_lower};

#[derive(Debug, Clone)]
pub struct Paragraph {
    pub lines: Vec<Line>,
    pub area: Area,
    /// The left and right edges of the stack that it is part of.
    pub column: Area,
    pub opens_column: bool,
    pub closes_column: bool,
    pub zone: Zone,
    /// It is one line at the page's edge, or is on several pages, so it is no sign that a scan has text of its own.
    pub could_be_stamp: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Zone {
    Body,
    Table,
    /// A running head or foot, a page number or a menu.
    Margin,
}

impl Paragraph {
    pub fn first(&self) -> &Line {
        &self.lines[0]
    }

    pub fn last(&self) -> &Line {
        &self.lines[self.lines.len() - 1]
    }

    pub fn bytes(&self) -> usize {
        self.lines.iter().map(|line| line.text.len()).sum()
    }

    pub fn is_value(&self) -> bool {
        self.lines.len() == 1 && is_value(&self.first().text)
    }

    /// Whether it is a few words that are no sentence.
    pub fn is_label(&self) -> bool {
        self.bytes() < 200 && !ends_with_stop(&self.last().text)
    }

    /// A value that is no year.
    pub fn is_amount(&self) -> bool {
        self.is_value() && !is_year(&self.first().text)
    }

    /// Whether it can be the title of which the words below it are only the unit or the rest.
    pub fn can_head(&self, below: &Self) -> bool {
        self.zone == Zone::Body
            && self.is_label()
            && self.bytes() < 100
            && below.bytes() < 40
            && self.first().size >= below.first().size
    }

    /// Its lines with spaces between them, which is near enough to judge it by.
    pub fn rough_text(&self) -> String {
        self.lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join(" ")
    }
}

pub fn paragraphs(lines: Vec<Line>) -> Vec<Paragraph> {
    let values: Vec<Area> = lines.iter().filter(|line| is_value(&line.text)).map(|line| line.area).collect();
    stacks(lines).iter().flat_map(|stack| cut(stack, &values)).collect()
}

fn cut(stack: &[Line], values: &[Area]) -> Vec<Paragraph> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for end in 1..=stack.len() {
        if end == stack.len() || !LineEnd::new(stack, start, end).is_wrapped(values) {
            let mut lines = stack[start..end].to_vec();
            pieces.extend(take_heading(&mut lines).map(|heading| vec![heading]));
            pieces.push(lines);
            start = end;
        }
    }
    let bounds = |lines: &[Line]| lines.iter().map(|line| line.area).fold(lines[0].area, Area::union);
    let (column, last) = (bounds(stack), pieces.len() - 1);
    let paragraph = |(at, lines): (usize, Vec<Line>)| Paragraph {
        area: bounds(&lines),
        lines,
        column,
        opens_column: at == 0,
        closes_column: at == last,
        zone: Zone::Body,
        could_be_stamp: false,
    };
    pieces.into_iter().enumerate().map(paragraph).collect()
}

/// Cuts off a heading that has no stop of its own and shares its line with the start of a sentence.
fn take_heading(lines: &mut [Line]) -> Option<Line> {
    let (line, later) = lines.split_first_mut()?;
    // A heading's font can be garbled where the text's is not.
    let unknown = line.text.len() - line.text.trim_start_matches(UNKNOWN).len();
    let is_garbled = unknown > 2 * UNKNOWN.len_utf8();
    let (heading, rest) = line.text.split_at_checked(if is_garbled { unknown } else { line.lead? })?;
    let rest = rest.trim_start();
    let sentence = later.first().map_or(rest.to_owned(), |next| format!("{rest} {}", next.text));
    // After words in lower case or all in capitals, a capital starts a sentence. After others it can go on with a name.
    let is_plain_before = last_word(heading).starts_with(char::is_lowercase)
        || !heading.contains(char::is_lowercase) && heading.len() > 2;
    let is_new = starts_sentence(&sentence) || is_plain_before && rest.starts_with(char::is_uppercase);
    let is_open = dangles(heading)
        || heading.ends_with([':', '-', '–', '—', '.'])
        || Shape::of(heading).has_verb
        || starts_lower(heading);
    if is_open || !is_new || rest.is_empty() || sentence.len() < 20 || Shape::of(&sentence).is_title() {
        return None;
    }
    let heading = Line { text: heading.to_owned(), ..line.clone() };
    (line.text, line.first_face) = (rest.to_owned(), line.last_face);
    Some(heading)
}
