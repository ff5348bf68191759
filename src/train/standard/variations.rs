//! Made-up neighbours of real sentences. A teacher's verdicts on them show a student where the boundaries lie.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

/// The share of words that are swapped for others.
const SWAPPED: f64 = 0.2;
const MOST_WORDS: usize = 90;

/// A variation on one of `sentences`, with material from those or from `others`. Neither may be empty.
pub(super) fn variation(sentences: &[&str], others: &[&str], rng: &mut ChaCha8Rng) -> String {
    let words_from = |all: &[&'_ str], rng: &mut ChaCha8Rng| -> Vec<String> {
        all.choose(rng).map_or_else(Vec::new, |text| text.split_whitespace().map(str::to_owned).collect())
    };
    let mut words = words_from(sentences, rng);
    let donors = if rng.random() { sentences } else { others };
    match rng.random_range(0..4) {
        0 => {
            let length = share_of(&words, rng);
            words.drain(..rng.random_range(0..=words.len() - length));
            words.truncate(length);
        }
        1 => {
            for word in &mut words {
                if rng.random_bool(SWAPPED) {
                    *word = words_from(donors, rng).choose(rng).cloned().unwrap_or_default();
                }
            }
        }
        way => {
            let mut ending = words_from(donors, rng);
            if way == 2 {
                std::mem::swap(&mut words, &mut ending);
            }
            words.truncate(share_of(&words, rng));
            words.extend(ending.split_off(ending.len() - share_of(&ending, rng)));
        }
    }
    words.truncate(MOST_WORDS);
    words.join(" ")
}

/// From a quarter to three quarters of their number.
fn share_of(words: &[String], rng: &mut ChaCha8Rng) -> usize {
    (words.len() as f64 * rng.random_range(0.25..0.75)).ceil() as usize
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;

    use super::*;

    #[test]
    fn variations_differ_and_use_only_the_words_given() {
        let (sentences, others) = (["a b c d e f g h", "i"], ["p q r s t u", ""]);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let all: HashSet<_> = (0..500).map(|_| variation(&sentences, &others, &mut rng)).collect();
        assert!(all.len() > 100 && all.contains("c d e") && all.contains("a b c d s t u"), "{all:?}");
        assert!(all.iter().all(|text| text.chars().all(|letter| " abcdefghipqrstu".contains(letter))));
    }
}
