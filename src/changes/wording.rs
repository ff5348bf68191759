//! What a bag of words loses of a sentence: its phrases, names and dates.

use super::words::{Stem, is_number};

/// Bounds the work on a very long sentence, which can be a candidate for many others.
const MAX_WORDS: usize = 200;
const OPENING_WORDS: usize = 3;

pub struct Wording {
    /// Each word with the next, sorted.
    phrases: Box<[(Stem, Stem)]>,
    /// Capitalised words other than the first or an opening date, each once.
    pub names: Box<[Stem]>,
    years: Box<[Stem]>,
    opening: [Option<Stem>; OPENING_WORDS],
    /// It opens as in "On May 4".
    is_dated: bool,
}

impl Wording {
    pub fn new<'a>(words: impl Iterator<Item = (&'a str, Stem)>) -> Self {
        let words = Vec::from_iter(words.take(MAX_WORDS));
        let mut phrases: Box<[_]> = words.windows(2).map(|pair| (pair[0].1, pair[1].1)).collect();
        phrases.sort_unstable();
        let is_year = |word: &str| word.len() == 4 && word.parse::<u16>().is_ok();
        let is_dated = matches!(words[..], [("On", _), _, (day, _), ..] if is_number(day));
        let after_opening = words.iter().skip(if is_dated { OPENING_WORDS } else { 1 });
        Self {
            phrases,
            names: distinct(after_opening.filter(|(word, _)| word.starts_with(char::is_uppercase))),
            years: distinct(words.iter().filter(|(word, _)| is_year(word))),
            opening: std::array::from_fn(|at| Some(words.get(at)?.1)),
            is_dated,
        }
    }

    /// The share of the shorter one's phrases that the longer has.
    pub fn shared_phrases(&self, other: &Self) -> f32 {
        let (short, long) = if self.phrases.len() <= other.phrases.len() { (self, other) } else { (other, self) };
        let shared = short.phrases.iter().filter(|phrase| long.phrases.binary_search(phrase).is_ok());
        shared.count() as f32 / (short.phrases.len() + 1) as f32
    }

    pub fn opens_like(&self, other: &Self) -> bool {
        self.opening == other.opening
    }

    /// Each has a year that the other lacks.
    pub fn has_other_years(&self, other: &Self) -> bool {
        let has_own = |a: &Self, b: &Self| a.years.iter().any(|year| b.years.binary_search(year).is_err());
        has_own(self, other) && has_own(other, self)
    }

    /// They tell of what happened on two different days.
    pub fn has_other_date(&self, other: &Self) -> bool {
        self.is_dated && other.is_dated && !self.opens_like(other)
    }
}

fn distinct<'a>(words: impl Iterator<Item = &'a (&'a str, Stem)>) -> Box<[Stem]> {
    let mut stems: Vec<_> = words.map(|&(_, stem)| stem).collect();
    stems.sort_unstable();
    stems.dedup();
    stems.into()
}
