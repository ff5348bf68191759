//! How much of one text is in another.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::document::Sentence;

/// One copy of a filing has this much of another. docs/data.md has the measurements.
pub const COPY: f64 = 0.85;
/// A shorter text must have this much of the stored one to take its place, or it could be an excerpt.
pub const WHOLE: f64 = 0.97;
/// Two annual reports of one company share more than this.
pub const UNRELATED: f64 = 0.1;

/// Each distinct sentence's hash and length, by its letters and digits alone, which no way of saving a file changes.
pub struct Fingerprint(HashMap<u64, usize>);

/// From 0 to 1, by length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Overlap {
    /// The share of the stored text that the new one has.
    pub of_stored: f64,
    pub of_new: f64,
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
            self.0.iter().filter(|(hash, _)| stored.0.contains_key(hash)).map(|(_, length)| length).sum();
        let share_of = |text: &Self| match text.0.values().sum::<usize>() {
            0 => 1.0,
            length => common as f64 / length as f64,
        };
        Overlap { of_stored: share_of(stored), of_new: share_of(self) }
    }
}

impl Overlap {
    pub const IDENTICAL: Self = Self { of_stored: 1.0, of_new: 1.0 };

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
        assert_eq!(print(&["WE'RE AT 40 %"]).overlap_with(&stored), Overlap { of_stored: 0.25, of_new: 1.0 });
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
