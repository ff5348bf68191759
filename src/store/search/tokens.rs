//! The terms and operators of a search, in all the ways that keyboards and word processors spell them.

const DASHES: &str = "-‐‑‒–—―−﹣－";
const QUOTES: [char; 8] = ['"', '“', '”', '„', '‟', '«', '»', '＂'];
const APOSTROPHES: [char; 4] = ['\'', '‘', '’', '`'];

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    /// One word, or several that must follow each other.
    Phrase(Vec<String>),
    Or,
    Minus,
    Not,
    Open,
    Close,
}

pub fn read(mut text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        text = if let Some((phrase, rest)) = quoted(first, rest) {
            tokens.extend(of_phrase(phrase));
            rest
        } else if first.is_alphanumeric() {
            let ends = |c: char| c.is_whitespace() || QUOTES.contains(&c) || "()|,;".contains(c);
            let (term, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
            tokens.extend(of_term(term));
            rest
        } else {
            tokens.extend(match first {
                '(' => Some(Token::Open),
                ')' => Some(Token::Close),
                '|' => Some(Token::Or),
                '!' if !rest.starts_with(char::is_whitespace) => Some(Token::Minus),
                _ => DASHES.contains(first).then_some(Token::Minus),
            });
            rest
        };
    }
    tokens
}

/// The phrase that `first` opens, and what follows it. An apostrophe opens one only if another closes it.
fn quoted(first: char, rest: &str) -> Option<(&str, &str)> {
    if QUOTES.contains(&first) {
        return Some(rest.split_once(QUOTES).unwrap_or((rest, "")));
    }
    let marks = APOSTROPHES.contains(&first).then(|| rest.match_indices(APOSTROPHES))?;
    let mut parts = marks.map(|(at, mark)| (&rest[..at], &rest[at + mark.len()..]));
    parts.find(|(_, after)| !after.starts_with(char::is_alphanumeric))
}

/// Stored text has no word for an ampersand, so "health & safety" is sought both ways.
fn of_phrase(phrase: &str) -> Vec<Token> {
    let typed = Token::Phrase(words(phrase));
    if !phrase.contains(" & ") {
        return vec![typed];
    }
    vec![Token::Open, typed, Token::Or, Token::Phrase(words(&phrase.replace(" & ", " and "))), Token::Close]
}

fn of_term(term: &str) -> Vec<Token> {
    match (term, term.to_ascii_lowercase().as_str()) {
        (_, "or" | "and/or") => vec![Token::Or],
        (_, "and" | "but") => Vec::new(),
        // In small letters, the last three are words that people look for.
        (_, "not") | ("WITHOUT" | "EXCEPT" | "EXCLUDING", _) => vec![Token::Not],
        // "Air/water" is both words, in any order.
        _ if term.contains('/') => {
            let parts = term.split('/').map(|part| Token::Phrase(words(part)));
            [Token::Open].into_iter().chain(parts).chain([Token::Close]).collect()
        }
        _ => vec![Token::Phrase(words(term))],
    }
}

/// A full stop within a word stays, for the SQL function `searchable` to judge as it does in stored text.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '.').map(|word| word.trim_matches('.'));
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).collect()
}
