//! One heading of a 20-F: "Item 3.D. Risk Factors", or any end of that.

use super::entries::Entry;
use crate::document::items::heading::{SEPARATORS, letters, reads_as_title, without_part};
use crate::document::text::{after, head};

/// No title of the form's is longer.
const TITLE_BYTES: usize = 100;

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub says_item: bool,
    pub number: Option<u8>,
    /// In upper case.
    pub letter: Option<char>,
    pub title: &'a str,
}

impl<'a> Heading<'a> {
    /// Any text can be read so. Where a number stands alone, the `next` text is its title.
    pub fn of(text: &'a str, next: &'a str) -> Self {
        let text = without_part(text);
        let after_word = after(text, "items").or_else(|| after(text, "item"));
        let rest = after_word.map_or(text, |rest| rest.trim_start_matches(SEPARATORS));
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let lettered = rest.trim_start_matches(|c| c == '(' || SEPARATORS.contains(&c));
        let letter = lettered.chars().next().map(|letter| letter.to_ascii_uppercase());
        let letter =
            letter.filter(|letter| ('A'..='K').contains(letter) && !lettered[1..].starts_with(char::is_alphabetic));
        let rest = if letter.is_some() { &lettered[1..] } else { rest };
        let title = rest.trim_start_matches(|c: char| c.is_ascii_digit() || SEPARATORS.contains(&c));
        let is_alone = title.is_empty() && (after_word.is_some() || letter.is_some());
        let title = if is_alone { next } else { title };
        Self { says_item: after_word.is_some() && !digits.is_empty(), number: digits.parse().ok(), letter, title }
    }

    /// Whether the title starts with one of the entry's.
    pub fn names(self, entry: &Entry) -> bool {
        let letters = letters(head(&self.title.replace('&', "and"), TITLE_BYTES));
        entry.titles.iter().any(|title| letters.starts_with(title))
    }

    /// The letters of a line that could be a title and no more.
    pub fn bare_title(self) -> Option<String> {
        let is_title = self.title.len() <= TITLE_BYTES && self.title.starts_with(char::is_uppercase);
        is_title.then(|| letters(&self.title.replace('&', "and")))
    }

    /// The place in `form` of the Item that this is the heading of, if it has the word "Item".
    pub fn place_in(self, form: &[Entry]) -> Option<usize> {
        if !self.says_item || self.is_quoted() {
            return None;
        }
        let numbered = |letter| {
            form.iter().enumerate().filter(move |(_, entry)| {
                let own = Heading::of(entry.label, "");
                (own.number, own.letter) == (self.number, letter)
            })
        };
        // "Item 4A" is written for Item 4.A too.
        let named = numbered(self.letter).find(|(_, entry)| self.names(entry));
        let (place, _) = named.or_else(|| numbered(self.letter).next()).or_else(|| numbered(None).next())?;
        reads_as_title(self.title, named.is_some(), true).then_some(place)
    }

    /// It is the end of a reference: “see Item 3. Key Information—D. Risk Factors”.
    pub fn is_quoted(self) -> bool {
        head(self.title, 2 * TITLE_BYTES).chars().find(|c| ['“', '”'].contains(c)) == Some('”')
    }
}
