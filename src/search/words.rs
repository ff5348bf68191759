//! Which words of a query a sentence gains by having. A vector blurs a name, so names gain most.

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Nothing but names, or one phrase in quotes: any sentence that has them comes before nearly all that do not.
const ONLY_NAMES: f32 = 0.6;
/// It may be a name typed in small letters.
const ONE_WORD: f32 = 0.35;
/// Enough to find a sentence that has the acronym, however little else it has of the question.
const SOME_ACRONYMS: f32 = 0.4;
const SOME_NAMES: f32 = 0.2;
const PLAIN_WORDS: f32 = 0.15;

#[derive(Debug, PartialEq)]
pub struct Words {
    /// For a search by words. Each is in quotes, so that "not" and "or" are no operators.
    pub query: String,
    /// What is added to the similarity of a sentence that has them all.
    pub lift: f32,
}

impl Words {
    pub fn of(text: &str) -> Self {
        // Each with whether it is a name.
        let mut terms = Vec::new();
        for (part, is_quoted) in text.split(QUOTES).zip([false, true].into_iter().cycle()) {
            if is_quoted {
                terms.push((part, true));
            } else {
                terms.extend(part.split_whitespace().map(|word| (word, word.contains(char::is_uppercase))));
            }
        }
        terms.retain(|(term, _)| term.contains(char::is_alphanumeric));
        let is_number = |term: &str| !term.contains(char::is_alphabetic);
        let has_only_names = terms.iter().all(|&(term, is_name)| is_name || is_number(term));
        // A question's first capital makes no name.
        if let Some((first, is_name)) = terms.first_mut().filter(|_| !text.trim_start().starts_with(QUOTES)) {
            *is_name &= first.chars().skip(1).any(char::is_uppercase);
        }
        let lift = match terms[..] {
            _ if has_only_names && !terms.iter().all(|(term, _)| is_number(term)) => ONLY_NAMES,
            [_] => ONE_WORD,
            _ if terms.iter().any(|&(_, is_name)| is_name) => {
                terms.retain(|&(_, is_name)| is_name);
                let is_acronym = |term: &str| term.chars().filter(|c| c.is_uppercase()).count() > 2;
                if terms.iter().all(|(term, _)| is_acronym(term)) { SOME_ACRONYMS } else { SOME_NAMES }
            }
            _ => PLAIN_WORDS,
        };
        Self { query: Vec::from_iter(terms.iter().map(|(term, _)| format!("\"{term}\""))).join(" "), lift }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_count_for_more_than_plain_words() {
        for (text, query, lift) in [
            ("TCFD", r#""TCFD""#, ONLY_NAMES),
            ("Scope 3", r#""Scope" "3""#, ONLY_NAMES),
            ("“net zero”", r#""net zero""#, ONLY_NAMES),
            ("sasb", r#""sasb""#, ONE_WORD),
            ("Who is sued over PFAS?", r#""PFAS?""#, SOME_ACRONYMS),
            ("wells in Ohio", r#""Ohio""#, SOME_NAMES),
            ("Not enough - water", r#""Not" "enough" "water""#, PLAIN_WORDS),
        ] {
            assert_eq!(Words::of(text), Words { query: query.into(), lift }, "{text}");
        }
    }
}
