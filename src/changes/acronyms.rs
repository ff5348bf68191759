//! The acronyms that the texts define, as in "sustainable aviation fuel (SAF)".

use foldhash::HashMap;

use super::words::{Stem, stem, words};
use crate::cancellation::checkpoint;

const LETTERS: std::ops::RangeInclusive<usize> = 2..=6;
/// Words that an acronym may leave out.
const SMALL_WORDS: [&str; 8] = ["and", "for", "in", "of", "on", "s", "the", "to"];
/// How many bytes before the bracket are searched.
const REACH: usize = 120;

#[derive(Default)]
pub struct Acronyms<'a>(HashMap<&'a str, Vec<Stem>>);

impl<'a> Acronyms<'a> {
    pub fn defined_in(texts: &[&'a str]) -> Self {
        let mut acronyms = HashMap::default();
        for text in texts {
            checkpoint();
            for (at, _) in text.match_indices('(') {
                let lead = &text[text.ceil_char_boundary(at.saturating_sub(REACH))..at];
                let inside = &text[at..text.floor_char_boundary(at + REACH)];
                let Some(acronym) = words(inside).find(|&word| word != "the").and_then(as_acronym) else { continue };
                if let Some(stems) = spell(acronym, lead) {
                    acronyms.entry(acronym).or_insert(stems);
                }
            }
        }
        Self(acronyms)
    }

    /// Each word with its stem. An acronym comes once for each word that it stands for.
    pub fn stems<'t>(&self, text: &'t str) -> impl Iterator<Item = (&'t str, Stem)> {
        words(text).flat_map(|word| {
            let spelled = as_acronym(word).and_then(|acronym| self.0.get(acronym));
            let own = spelled.is_none().then(|| stem(word));
            spelled.into_iter().flatten().copied().chain(own).map(move |stem| (word, stem))
        })
    }
}

/// Without the "s" of a plural.
fn as_acronym(word: &str) -> Option<&str> {
    let letters = word.strip_suffix('s').unwrap_or(word);
    (LETTERS.contains(&letters.len()) && letters.bytes().all(|letter| letter.is_ascii_uppercase())).then_some(letters)
}

/// The last words of `lead`, if they give the acronym's letters. One word may give two, as "greenhouse" does in GHG.
fn spell(acronym: &str, lead: &str) -> Option<Vec<Stem>> {
    let (mut letters, mut stems) = (acronym.to_ascii_lowercase().into_bytes(), Vec::new());
    for word in Vec::from_iter(words(lead)).into_iter().rev() {
        let word = word.to_ascii_lowercase();
        let given = match (&letters[..], word.as_bytes()) {
            ([.., last], [initial, ..]) if last == initial => 1,
            _ if SMALL_WORDS.contains(&&*word) => continue,
            ([.., first, last], [initial, rest @ ..]) if first == initial && rest.contains(last) => 2,
            _ => return None,
        };
        letters.truncate(letters.len() - given);
        stems.push(stem(&word));
        if letters.is_empty() {
            stems.reverse();
            return Some(stems);
        }
    }
    None
}
