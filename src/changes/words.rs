//! A sentence as the words that comparisons see.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

/// Stands for a word in any letter case and inflection.
pub type Stem = u64;

/// Every character of `text`, in order: a word, a number with its separators, or any other character alone.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let is_digit = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let continues = |&(at, c): &(usize, char)| {
            c.is_alphanumeric() || matches!(c, '.' | ',') && at > 0 && is_digit(at - 1) && is_digit(at + 1)
        };
        let end = rest.char_indices().find(|next| !continues(next)).map_or(rest.len(), |(at, _)| at);
        let token;
        (token, rest) = rest.split_at(end.max(first.len_utf8()));
        Some(token)
    })
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|token| token.starts_with(char::is_alphanumeric))
}

pub fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

/// The same for two sentences that differ only in letter case, spacing or punctuation.
pub fn fingerprint(text: &str) -> String {
    let counts = |token: &&str| token.starts_with(|c: char| c.is_alphanumeric() || "%$€£".contains(c));
    let mut fingerprint: String = tokens(text).filter(counts).collect();
    fingerprint.make_ascii_lowercase();
    fingerprint
}

/// Crude, but it joins "reduce", "reduced", "reduces" and "reducing".
pub fn stem(word: &str) -> Stem {
    const LETTERS: usize = 16;
    let mut buffer = [0; LETTERS];
    let lower = &mut buffer[..word.len().min(LETTERS)];
    lower.copy_from_slice(&word.as_bytes()[..lower.len()]);
    lower.make_ascii_lowercase();
    let suffixes = ["tions", "tion", "ing", "ies", "ed", "es", "s", "e", "y"];
    let root = suffixes.iter().find_map(|suffix| lower.strip_suffix(suffix.as_bytes()).filter(|root| root.len() > 2));
    FixedState::default().hash_one(root.unwrap_or(lower))
}
