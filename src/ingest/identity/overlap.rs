//! How much of one text is in another.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::quality::RandomState;
use indexmap::IndexMap;

use crate::document::Sentence;

/// One copy of a filing has this much of another. docs/data.md has the measurements.
pub const COPY: f64 = 0.85;
/// Two editions of a report, or two programs' texts of one PDF, share more than this, and two reports far less.
pub const EDITION: f64 = 0.5;
/// The ways of saving a file differ here and there. A run of sentences this long is a part that was cut out.
const PASSAGE: f64 = 0.03;
/// Two annual reports of one company share more than this.
pub const UNRELATED: f64 = 0.1;

/// Each distinct sentence's hash and length, by its letters and digits alone, which no way of saving a file changes.
pub struct Fingerprint(IndexMap<u64, usize, RandomState>);

/// From 0 to 1, by length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Overlap {
    /// The share of the stored text that the new one has.
    pub of_stored: f64,
    pub of_new: f64,
    /// The new text lacks a passage of the stored one.
    pub is_excerpt: bool,
}

impl Fingerprint {
    pub fn of(sentences: &[Sentence]) -> Self {
        let mut letters = Vec::new();
        let entry = |sentence: &Sentence| {
            letters.clear();
            letters
                .extend(sentence.text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()));
            (FixedState::default().hash_one(&letters), letters.len().max(1))
        };
        Self(sentences.iter().map(entry).collect())
    }

    pub fn overlap_with(&self, stored: &Self) -> Overlap {
        let common: usize =
            self.0.iter().filter(|(hash, _)| stored.0.contains_key(*hash)).map(|(_, length)| length).sum();
        let share_of = |text: &Self| match text.length() {
            0 => 1.0,
            length => common as f64 / length as f64,
        };
        let is_excerpt = self.longest_gap_in(stored) as f64 > PASSAGE * stored.length() as f64;
        Overlap { of_stored: share_of(stored), of_new: share_of(self), is_excerpt }
    }

    fn length(&self) -> usize {
        self.0.values().sum()
    }

    /// The length of the longest run of `other`'s sentences that this text lacks.
    fn longest_gap_in(&self, other: &Self) -> usize {
        let runs = other.0.iter().scan(0, |run, (hash, length)| {
            *run = if self.0.contains_key(hash) { 0 } else { *run + length };
            Some(*run)
        });
        runs.max().unwrap_or_default()
    }
}

impl Overlap {
    pub const IDENTICAL: Self = Self::even(1.0);

    pub const fn even(share: f64) -> Self {
        Self { of_stored: share, of_new: share, is_excerpt: false }
    }

    /// Whether the new text adds far more than it lacks, as the whole does to a part. An edit does as much of each.
    pub fn is_fuller(self) -> bool {
        1.0 - self.of_new > 10.0 * (1.0 - self.of_stored)
    }

    /// The share of the shorter text that the longer has, as a primary document is only a part of its submission.
    pub fn containment(self) -> f64 {
        self.of_stored.max(self.of_new)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn print(texts: &[impl ToString]) -> Fingerprint {
        let sentence = |text: String| Sentence { text, ..Sentence::default() };
        Fingerprint::of(&texts.iter().map(ToString::to_string).map(sentence).collect::<Vec<_>>())
    }

    #[test]
    fn case_spacing_and_quotes_do_not_matter_and_figures_do() {
        let stored = print(&["We’re at 40%.", "Abcdefghijklmnopqrstuvwx."]);
        assert_eq!(
            print(&["WE'RE AT 40 %"]).overlap_with(&stored),
            Overlap { of_stored: 0.25, of_new: 1.0, is_excerpt: true }
        );
        assert_eq!(print(&["We’re at 41%."]).overlap_with(&stored).containment(), 0.0);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_text_is_wholly_in_any_that_adds_to_it(
            text in prop::collection::vec("[a-c ]{0,4}", 0..8),
            more in prop::collection::vec("[a-c ]{0,4}", 0..8),
        ) {
            let (part, whole) = (print(&text), print(&[more, text].concat()));
            let (forwards, backwards) = (whole.overlap_with(&part), part.overlap_with(&whole));
            prop_assert_eq!((forwards.of_stored, backwards.of_new), (1.0, 1.0));
            prop_assert!(forwards.of_new == backwards.of_stored && (0.0..=1.0).contains(&forwards.of_new));
        }
    }
}
