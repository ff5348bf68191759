//! The article's rule that a candidate has a noun and a verb.

use std::sync::Arc;

use harper_brill::{BrillTagger, FreqDict, Tagger, UPOS};

/// Words tagged at a time. Most sentences have a noun and a verb in their first dozen.
const STRETCH: usize = 12;

pub struct Grammar(Arc<BrillTagger<FreqDict>>);

impl Grammar {
    pub fn load() -> Self {
        Self(harper_brill::brill_tagger())
    }

    pub fn has_noun_and_verb(&self, sentence: &str) -> bool {
        let words: Vec<String> = words(sentence).map(str::to_owned).collect();
        let (mut noun, mut verb) = (false, false);
        for start in (0..words.len()).step_by(STRETCH) {
            // The tagger's rules look up to three words either way.
            let from = start.saturating_sub(3);
            let tags = self.0.tag_sentence(&words[from..words.len().min(start + STRETCH + 3)]);
            for (word, tag) in words[start..].iter().zip(&tags[start - from..]).take(STRETCH) {
                let tag = tag.or_else(|| guess(word));
                noun |= matches!(tag, Some(UPOS::NOUN | UPOS::PROPN));
                verb |= matches!(tag, Some(UPOS::VERB | UPOS::AUX));
            }
            if noun && verb {
                return true;
            }
        }
        false
    }
}

/// Runs of letters and digits, and each other mark by itself, as the tagger was trained on.
fn words(sentence: &str) -> impl Iterator<Item = &str> {
    let parts = sentence.split_whitespace().flat_map(|word| word.split_inclusive(|c: char| !c.is_alphanumeric()));
    parts
        .flat_map(|part| <[_; 2]>::from(part.split_at(part.trim_end_matches(|c: char| !c.is_alphanumeric()).len())))
        .filter(|word| !word.is_empty())
}

/// The tagger gives no tag to a word outside its dictionary.
fn guess(word: &str) -> Option<UPOS> {
    let is_verb = word.starts_with(char::is_lowercase)
        && ["ed", "ing", "ize", "izes", "ates"].iter().any(|end| word.ends_with(end));
    word.starts_with(char::is_alphabetic).then_some(if is_verb { UPOS::VERB } else { UPOS::NOUN })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_with_no_verb_fails_and_an_unknown_verb_counts() {
        let grammar = Grammar::load();
        assert!(grammar.has_noun_and_verb("Our plants are safe for the community."));
        assert!(grammar.has_noun_and_verb("The refinery decarbonized its boilers in 2021."));
        assert!(!grammar.has_noun_and_verb("Total greenhouse gas emissions of the company in 2021"));
        assert!(!grammar.has_noun_and_verb("We know that they will do it."));
    }
}
