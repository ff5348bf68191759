//! The sentences of the filings that a model learns from, and which of them are held out.

use std::collections::BTreeMap;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::labels::sentence_digest;

/// One company in this many is held out for validation.
const HELD_OUT_ONE_IN: u8 = 10;

pub struct Unlabelled {
    pub text: String,
    pub is_held_out: bool,
}

/// Each sentence once, by its digest, whose order is repeatable and as good as shuffled.
pub type Sentences = BTreeMap<String, Unlabelled>;

/// `filings` gives each file's name and sentences. Their order does not matter.
pub fn by_digest(mut filings: Vec<(String, Vec<String>)>) -> Sentences {
    filings.sort();
    let mut sentences = Sentences::new();
    for (file, texts) in filings {
        let is_held_out = is_held_out(Some(&file), "");
        for text in texts {
            sentences.entry(sentence_digest(&text)).or_insert(Unlabelled { text, is_held_out });
        }
    }
    sentences
}

/// A company repeats itself from year to year, so all its filings go one way. Their names differ only in digits.
pub fn is_held_out(file: Option<&str>, text: &str) -> bool {
    let company = file.map(|file| {
        Path::new(file).file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| c.is_ascii_digit(), "")
    });
    Sha256::digest(company.as_deref().unwrap_or(text))[0].is_multiple_of(HELD_OUT_ONE_IN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_years_of_a_company_are_on_one_side() {
        let sides = |name: String| {
            let files = [format!("{name}-10k-1999.txt"), format!("recent/{name}-10k-2024.htm")];
            files.map(|file| is_held_out(Some(&file), &file))
        };
        let all: Vec<_> = ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| sides(format!("{a}{b}")))).collect();
        assert!(all.iter().all(|[old, new]| old == new));
        assert!((40..100).contains(&all.iter().filter(|[held_out, _]| *held_out).count()));
    }
}
