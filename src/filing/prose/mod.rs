//! Blocks in, the sentences worth scoring out.

pub mod marker;
mod split;
pub mod words;

use std::ops::Range;

use words::{Shape, ends_with_stop, opens_sentence};

use super::Sentence;
use super::block::{Block, Role};
use super::text::after;

/// How much of a text is taken for prose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Pasted text: all that it says.
    Everything,
    /// Markup with no cover page: all but headings and figures.
    Fragment,
    /// What reads as a sentence or an item of a list.
    Filing,
}

/// With `source`, the plain text that the blocks came from, sentences get their spans.
pub fn sentences(blocks: &[Block], keep: Keep, source: Option<&str>) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    let mut counter = CharCounter::default();
    for block in blocks.iter().filter(|block| keep != Keep::Filing || !is_form_text(block)) {
        let start = marker::length(&block.text);
        let is_listed = start > 0 && block.role == Role::Paragraph;
        for range in split::sentences(&block.text, start) {
            let text = &block.text[range.clone()];
            let role = match block.role {
                Role::ItemHeading if range.start > start => Role::Paragraph,
                _ if is_listed => Role::ListItem,
                role => role,
            };
            if is_prose(text, role, keep) {
                let span =
                    source.and_then(|source| Some(counter.count(source, block.text.source_range(range, source)?)));
                sentences.push(Sentence { text: text.to_owned(), item: block.item, span });
            }
        }
    }
    sentences
}

/// The form's own questions, and entries in the list of exhibits.
fn is_form_text(block: &Block) -> bool {
    let text = &block.text;
    let is_question = ["indicate by check", "check whether", "check if", "if an emerging growth company"];
    let is_exhibit =
        || ["xhibit", "ncorporated", "iled ", "greement", "ertification"].iter().any(|word| text.contains(word));
    is_question.iter().any(|opening| after(text, opening).is_some()) || block.role == Role::Tabular && is_exhibit()
}

fn is_prose(text: &str, role: Role, keep: Keep) -> bool {
    if keep == Keep::Everything {
        return text.contains(char::is_alphanumeric);
    }
    let shape = Shape::of(text);
    let is_stopped = ends_with_stop(text);
    if shape.words < 2 || shape.figures > 2 * shape.words {
        return keep == Keep::Fragment && role == Role::ListItem && shape.words > 0;
    }
    if shape.words >= 4 && states_deadline(text) && role != Role::ItemHeading {
        return true;
    }
    let is_clause = !shape.is_title() || shape.has_verb && shape.words >= 5;
    match role {
        Role::Heading | Role::ItemHeading => is_stopped && shape.has_verb && shape.words >= 5,
        Role::Tabular => is_stopped && is_clause && shape.words >= 6 && (shape.has_verb || opens_sentence(text)),
        Role::ListItem if keep == Keep::Fragment => true,
        Role::ListItem => is_clause || text.ends_with(';'),
        Role::Paragraph if keep == Keep::Fragment => is_stopped || is_clause && (shape.words >= 3 || shape.has_verb),
        Role::Paragraph if is_stopped => is_clause && (shape.words >= 4 || shape.has_verb) || shape.words >= 14,
        Role::Paragraph if text.ends_with([':', ';']) => is_clause && (shape.words >= 5 || shape.has_verb),
        Role::Paragraph => {
            is_clause && !text.starts_with('(') && (shape.words >= 12 || shape.has_verb && shape.words >= 5)
        }
    }
}

/// "Net zero by 2040" is a target wherever it stands, with or without a verb.
fn states_deadline(text: &str) -> bool {
    text.len() < 400 && (text.contains(" by 20") || text.starts_with("By 20"))
}

/// Turns rising byte offsets into character offsets, in one pass over the source.
#[derive(Default)]
struct CharCounter {
    bytes: usize,
    chars: usize,
}

impl CharCounter {
    fn count(&mut self, source: &str, bytes: Range<usize>) -> Range<usize> {
        let mut advance = |to: usize| {
            self.chars += source.get(self.bytes..to).map_or(0, |passed| passed.chars().count());
            self.bytes = to.max(self.bytes);
            self.chars
        };
        advance(bytes.start)..advance(bytes.end)
    }
}
