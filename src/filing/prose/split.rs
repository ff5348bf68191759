//! Finds where the sentences of a block end.

use std::ops::Range;

use super::marker;
use super::words::{
    CLOSERS, is_abbreviation, is_title_or_reference, last_word, opens_sentence, starts_lower, takes_number,
};
use crate::filing::text::{head, tail};

/// The sentences of `text` from byte `start` on. A bullet in the middle of a line starts a new one.
pub fn sentences(text: &str, mut start: usize) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut stops = memchr::memchr3_iter(b'.', b'?', b'!', text.as_bytes()).peekable();
    let mut bullets = memchr::memmem::find_iter(text.as_bytes(), " •").peekable();
    loop {
        let bullet = bullets.next_if(|bullet| stops.peek().is_none_or(|stop| bullet < stop));
        let Some(at) = bullet.or_else(|| stops.next()) else { break };
        if at <= start {
            continue;
        }
        if let Some(end) = bullet.or_else(|| Some(at + ending(&text[start..at], &text[at..])?)) {
            sentences.push(start..end);
            start = end + 1;
            if text[start..].starts_with(marker::is_bullet) {
                start += marker::length(&text[start..]);
            }
        }
    }
    sentences.push(start..text.len());
    sentences
}

/// If the stop that `rest` starts with ends the sentence `before` it, how much of `rest` is that sentence's.
fn ending(before: &str, rest: &str) -> Option<usize> {
    let word = last_word(before);
    let closed = head(&rest[1..], 16).len() - head(&rest[1..], 16).trim_start_matches(CLOSERS).len();
    let noted = footnote_length(word, &rest[1 + closed..]);
    let length = 1 + closed + noted;
    let next = head(rest[length..].strip_prefix(' ')?, 48);
    let first = next.chars().next()?;
    let is_period = rest.starts_with('.');
    let ends = if starts_lower(next) {
        is_period
            && length == 1
            && word.len() >= 4
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !is_abbreviation(word)
            && !takes_number(word)
            && !first.is_ascii_punctuation()
            && first != '“'
    } else if !first.is_alphanumeric() && !"\"“‘'([$*".contains(first) && !marker::is_bullet(first) {
        false
    } else if !is_period {
        word != "Yahoo" && word != "Yum" && word != "YUM" || opens_sentence(next)
    } else if noted > 0 {
        opens_sentence(next) || !is_abbreviation(word) && !takes_number(word)
    } else if closed > 0 {
        !is_abbreviation(word) || opens_sentence(next) || !rest[1..].starts_with(')') && first != '('
    } else if is_title_or_reference(word)
        || takes_number(word) && (first.is_ascii_digit() || word.starts_with("No") && !opens_sentence(next))
    {
        false
    } else if is_abbreviation(word) || is_section_number(before, word) || before.ends_with(['.', ' ']) {
        opens_sentence(next)
            && first != '('
            && !next.starts_with("Management")
            && !next.starts_with("Other ")
            && !next.starts_with("Certain R")
    } else {
        true
    };
    ends.then_some(length)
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
