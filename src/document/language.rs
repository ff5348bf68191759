//! Tells English, which the models read, from other languages. Whatever is too short or too full of names to tell
//! is taken for English.

use whatlang::{Detector, Lang, Script};

use super::ReadError;
use super::text::head;
use crate::cancellation::checkpoint;

/// How much of a text is judged.
const SAMPLE_BYTES: usize = 2000;
const SAMPLE_SENTENCES: usize = 60;
/// A text is refused if it has more than this many bytes in another language for each in English.
const FOREIGN_PER_ENGLISH: usize = 4;
/// The fewest words in lower case, which names are not, that show a language in Latin letters.
const FEWEST_WORDS: usize = 5;
/// The fewest letters that show one in another script.
const FEWEST_LETTERS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    English,
    Unsure,
    /// With the language's name in English, or "another language".
    Other(&'static str),
}

pub fn judge(text: &str) -> Verdict {
    let text = head(text, SAMPLE_BYTES);
    let words = || text.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_latin = |c: &char| *c < '\u{370}' || ('\u{1e00}'..'\u{2c00}').contains(c) || ('ﬀ'..='ﬆ').contains(c);
    let other_letters = text.chars().filter(|c| !is_latin(c) && c.is_alphabetic());
    // A Chinese or Japanese character says about as much as its three bytes would in English.
    if other_letters.clone().map(char::len_utf8).sum::<usize>() > text.bytes().filter(u8::is_ascii_alphabetic).count() {
        let letters: String = other_letters.collect();
        let found = whatlang::detect(&letters).filter(|_| letters.chars().count() >= FEWEST_LETTERS);
        return found.map_or(Verdict::Unsure, |found| other(&found));
    }
    let is_capitals = !text.contains(char::is_lowercase);
    let is_common =
        |word: &&str| word.chars().all(char::is_alphabetic) && (is_capitals || word.starts_with(char::is_lowercase));
    let (common, english) = words()
        .filter(is_common)
        .fold((0, 0), |(all, english), word| (all + 1, english + usize::from(is_only_english(word))));
    if english > 0 && english * 12 >= common {
        return Verdict::English;
    }
    if common < FEWEST_WORDS || !words().filter(is_common).any(is_never_english) {
        return Verdict::Unsure;
    }
    let found = whatlang::detect(text).filter(|found| found.lang() != Lang::Eng && found.script() == Script::Latin);
    // Spanish is hard to tell from Portuguese, but either is easy to tell from English.
    let is_not_english = |lang| {
        Detector::with_allowlist(vec![Lang::Eng, lang])
            .detect(text)
            .is_some_and(|found| found.lang() == lang && found.is_reliable())
    };
    found.filter(|found| is_not_english(found.lang())).map_or(Verdict::Unsure, |found| other(&found))
}

fn other(found: &whatlang::Info) -> Verdict {
    Verdict::Other(if found.is_reliable() { found.lang().eng_name() } else { "another language" })
}

/// The commonest words of English that are not common in its neighbours too, as "in", "is", "of" and "we" are.
fn is_only_english(word: &str) -> bool {
    const WORDS: [&str; 24] = [
        "the", "and", "our", "that", "with", "are", "this", "from", "have", "which", "its", "their", "were", "been",
        "these", "not", "or", "it", "they", "would", "through", "than", "into", "other",
    ];
    word.len() <= 7 && WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// A list of English nouns can look like French by its letters, but lacks the accents and the small words.
fn is_never_english(word: &str) -> bool {
    const WORDS: &str = "de la le les des du et el los las que y en con por para del il di che della per una der die das und \
        wir mit von zu den im het een van op och att som og av ja os da dos em com na se z w i si ve bir dan yang";
    !word.is_ascii() && !word.contains(['ﬀ', 'ﬁ', 'ﬂ', 'ﬃ', 'ﬄ'])
        || word != "per" && WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The indices of the sentences that are not in English. A text with hardly any English is refused.
pub fn foreign_sentences(sentences: &[&str]) -> Result<Vec<usize>, ReadError> {
    // A sample comes first, so that a long text in another language is refused quickly.
    let sample = || sentences.iter().step_by(sentences.len().div_ceil(SAMPLE_SENTENCES).max(1));
    let (mut english, mut unsure, mut foreign) = (0, String::new(), String::new());
    for sentence in sample().map(|sentence| head(sentence, SAMPLE_BYTES)) {
        match judge(sentence) {
            Verdict::English => english += sentence.len(),
            Verdict::Unsure => unsure.extend([sentence, " "]),
            Verdict::Other(_) => foreign.extend([sentence, " "]),
        }
    }
    // Sentences that are too short to tell one by one can show their language together.
    if sentences.len() > 1 && matches!(judge(&unsure), Verdict::Other(_)) {
        foreign.push_str(&std::mem::take(&mut unsure));
    }
    if foreign.len() > english * FOREIGN_PER_ENGLISH
        && foreign.len() > unsure.len()
        && let Verdict::Other(name) = judge(&foreign)
    {
        return Err(ReadError::Language(name));
    }
    let is_foreign = |&at: &usize| {
        checkpoint();
        matches!(judge(sentences[at]), Verdict::Other(_))
    };
    Ok((0..sentences.len()).filter(is_foreign).collect())
}
