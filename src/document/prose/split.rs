//! Finds where the sentences of a block end.

use std::ops::Range;

use super::marker;
use super::words::{
    CLOSERS, is_abbreviation, is_title_or_reference, last_word, opens_sentence, starts_lower, takes_number,
};
use crate::document::MAX_SENTENCE_BYTES;
use crate::document::text::{head, tail};

/// The sentences of `text` from byte `start` on. A bullet in the middle of a line starts a new one.
pub fn sentences(text: &str, mut start: usize) -> impl Iterator<Item = Range<usize>> {
    let mut stops = memchr::memchr3_iter(b'.', b'?', b'!', text.as_bytes()).peekable();
    let mut bullets = memchr::memmem::find_iter(text.as_bytes(), " •").peekable();
    let whole = std::iter::from_fn(move || {
        let end = loop {
            let bullet = bullets.next_if(|bullet| stops.peek().is_none_or(|stop| bullet < stop));
            let Some(at) = bullet.or_else(|| stops.next()) else { break text.len() };
            if at > start
                && let Some(end) = bullet.or_else(|| Some(at + ending(&text[start..at], &text[at..])?))
            {
                break end;
            }
        };
        let sentence = start..end;
        start = after_space(text, end);
        start += marker::length(&text[start..]);
        (!sentence.is_empty()).then_some(sentence)
    });
    whole.flat_map(|sentence| within_limit(text, sentence))
}

/// A model reads only the start of a sentence, and a spreadsheet's cell holds only so much.
fn within_limit(text: &str, mut rest: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let fitting = head(text.get(rest.clone()).filter(|rest| !rest.is_empty())?, MAX_SENTENCE_BYTES);
        let space = (fitting.len() < rest.len()).then(|| fitting.rfind(' ')).flatten();
        let piece = rest.start..rest.start + space.unwrap_or(fitting.len());
        rest.start = after_space(text, piece.end);
        Some(piece)
    })
}

fn after_space(text: &str, at: usize) -> usize {
    at + usize::from(text[at..].starts_with(' '))
}

/// If the stop that `rest` starts with ends the sentence `before` it, how much of `rest` is that sentence's.
fn ending(before: &str, rest: &str) -> Option<usize> {
    if rest[1..].starts_with('.') {
        return None;
    }
    let word = last_word(before);
    let closers = head(&rest[1..], 16);
    let closed = closers.len() - closers.trim_start_matches(CLOSERS).len();
    let length = 1 + closed + footnote_length(word, &rest[1 + closed..]);
    let (stop, after) = rest.split_at(length);
    let ends = match head(after, 48).strip_prefix(' ') {
        Some(next) => is_boundary(before, word, stop, next),
        // Markup can leave the space out.
        None => stop == "." && is_plain_word(word) && opens_sentence(after),
    };
    ends.then_some(length)
}

/// `word` is the last of `before`, and `stop` includes what closes it.
fn is_boundary(before: &str, word: &str, stop: &str, next: &str) -> bool {
    let is_listed = marker::length(next) > 0 && !next.starts_with(char::is_alphabetic);
    if starts_lower(next) && !is_listed {
        let is_subject = !is_abbreviation(word) && (next.starts_with("we ") || next.starts_with("our "));
        return stop == "." && (is_subject || is_plain_word(word) && next.starts_with(char::is_lowercase));
    }
    if !is_listed && !next.starts_with(|c: char| c.is_alphanumeric() || "\"“‘'([$€£*".contains(c)) {
        return false;
    }
    if !stop.starts_with('.') {
        return !matches!(word, "Yahoo" | "Yum" | "YUM") || opens_sentence(next);
    }
    let is_opened = opens_sentence(next) && !next.starts_with('(');
    let is_numbered =
        takes_number(word) && (next.starts_with(|c: char| c.is_ascii_digit()) || word.starts_with("No") && !is_opened);
    match stop {
        "." if is_title_or_reference(word) || is_numbered => false,
        "." if is_section_number(before, word) => is_opened && !is_name_too(next) && !next.starts_with("Certain R"),
        "." if is_abbreviation(word) || before.ends_with(['.', ' ']) => is_opened && !is_name_too(next),
        "." => word != "etc" || !next.starts_with('('),
        // "(formerly Acme Inc.) Holdings" goes on, while a quotation that ends in "Inc." ends its sentence.
        _ if is_abbreviation(word) => is_opened || !stop.contains(')') && !next.starts_with('('),
        _ => is_opened || !takes_number(word),
    }
}

fn is_plain_word(word: &str) -> bool {
    word.len() >= 4 && word.chars().all(char::is_alphanumeric) && !is_abbreviation(word) && !takes_number(word)
}

/// Openings that are as often part of a name or title: "U.S. Management Committee".
fn is_name_too(next: &str) -> bool {
    let rest = next.strip_prefix("Management").or_else(|| next.strip_prefix("Other"));
    rest.is_some_and(|rest| !starts_lower(rest.trim_start()))
}

/// The note's number in "emissions.3 We" and "emissions.(3) We".
fn footnote_length(word: &str, rest: &str) -> usize {
    let length = rest.bytes().take(5).take_while(|byte| byte.is_ascii_digit() || b"()*".contains(byte)).count();
    let follows_word = word.len() > 2 && word.ends_with(|c: char| c.is_ascii_lowercase());
    if follows_word || rest.starts_with(['(', '*']) { length } else { 0 }
}

/// The number in `see "Item 1A. Risk Factors"`, whose title goes on.
fn is_section_number(before: &str, word: &str) -> bool {
    let label = last_word(tail(&before[..before.len() - word.len()], 12).trim_end());
    let is_number = word.len() <= 3 && word.starts_with(|c: char| c.is_ascii_digit() || c == 'I');
    is_number && ["item", "items", "note", "part"].iter().any(|known| known.eq_ignore_ascii_case(label))
}
