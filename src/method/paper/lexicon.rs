//! The ESG word list.

use std::collections::BTreeSet;
use std::path::Path;

use aho_corasick::AhoCorasick;
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::input::{Table, decode};

const BUILT_IN: &str = include_str!("../../../models/lexicon.txt");

/// The [`Lexicon::digest`] of the 482 words of Baier, Berninger and Kiesel (2020), which we may not ship.
const ARTICLE_DIGEST: &str = "2ceede461700706d2619a1de30aa6308d98d8f0f4811e469276dd331c5db7003";

pub struct Lexicon {
    matcher: AhoCorasick,
    digest: String,
    name: String,
}

impl Lexicon {
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Self::parse(BUILT_IN.as_bytes(), "the built-in one") };
        let load = || Self::parse(&std::fs::read(path)?, &path.file_name().unwrap_or_default().to_string_lossy());
        load().with_context(|| format!("cannot read the word list {}", path.display()))
    }

    fn parse(bytes: &[u8], name: &str) -> Result<Self> {
        let entries: BTreeSet<String> = match Table::find(bytes, &["word"])? {
            Some(table) => table.rows().filter_map(|row| row.text("word")).map(spaced).collect(),
            None => decode(bytes)
                .split(['\n', '\r'])
                .filter(|line| !line.starts_with('#'))
                .map(entry)
                .collect::<Result<_>>()?,
        };
        let entries: Vec<_> = entries.into_iter().filter(|entry| entry != " ").collect();
        ensure!(!entries.is_empty(), "it has no words");
        let digest = hex::encode(Sha256::digest(entries.concat()));
        Ok(Self { matcher: AhoCorasick::new(entries)?, digest, name: name.to_owned() })
    }

    /// Whole words only, in any letter case.
    pub fn matches(&self, sentence: &str) -> bool {
        self.matcher.is_match(&spaced(sentence))
    }

    /// The same for the same words, in any order or file format.
    pub fn digest(&self) -> &str {
        &self.digest
    }

    pub fn deviation(&self) -> Option<String> {
        (self.digest != ARTICLE_DIGEST)
            .then(|| format!("The word list is {}, not that of Baier, Berninger and Kiesel (2020).", self.name))
    }
}

fn entry(line: &str) -> Result<String> {
    let separators = [',', ';', '\t', '|'];
    ensure!(
        !line.trim().trim_matches(separators).contains(separators),
        "{line:?} is more than one word or phrase; give one a line, or a header row that names the column `word`"
    );
    Ok(spaced(line))
}

/// The runs of letters in lower case, with a space before and after each.
fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len() + 2);
    spaced.push(' ');
    for word in text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        spaced.extend(word.chars().flat_map(char::to_lowercase).chain([' ']));
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Lexicon> {
        Lexicon::parse(text.as_bytes(), "test")
    }

    #[test]
    fn only_whole_words_and_phrases_match() {
        let lexicon = parse("water\nnet zero\n").unwrap();
        assert!(lexicon.matches("WATER-intensive plants") && lexicon.matches("We aim for net-zero."));
        assert!(!lexicon.matches("A waterfall of payments, net of zero coupons."));
    }

    #[test]
    fn a_list_and_a_spreadsheet_of_the_same_words_are_one_lexicon() {
        let list = parse("# ours\nwater\n\ncarbon\n").unwrap();
        assert_eq!(list.digest(), parse("Topic;Word\r\nE;Carbon\r\nE;water\r\n").unwrap().digest());
        assert_ne!(list.digest(), parse("water").unwrap().digest());
    }

    #[test]
    fn a_table_with_no_word_column_is_refused() {
        assert!(parse("term,topic\nwater,E\n").err().unwrap().to_string().contains("column `word`"));
        assert!(parse("\n\n").is_err());
    }
}
