//! The sentences that `standard` learns from, and which of them are held out.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use crate::train::labels::{Labelled, Labels, sentence_digest};

/// One company in this many is held out for validation.
const HELD_OUT_ONE_IN: u8 = 10;

pub struct Corpus {
    /// Each sentence once, with the last label given for it.
    pub labelled: Vec<Labelled>,
    /// The other sentences of the filings, each once, with its file's name.
    pub unlabelled: Vec<(String, String)>,
    /// Labels whose digest is of no sentence in the filings.
    pub unmatched: usize,
}

impl Corpus {
    /// `filings` gives each file's name and sentences. Their order does not matter.
    pub fn new(labels: Labels, mut filings: Vec<(String, Vec<String>)>) -> Self {
        filings.sort();
        let mut sentences = HashMap::new();
        for (file, texts) in filings {
            for text in texts {
                sentences.entry(sentence_digest(&text)).or_insert_with(|| (file.clone(), text));
            }
        }
        let mut labelled: HashMap<_, _> =
            labels.with_text.into_iter().map(|row| (sentence_digest(&row.text), row)).collect();
        let mut unmatched = 0;
        for (digest, label) in labels.by_digest {
            match sentences.get(&digest) {
                Some((_, text)) => _ = labelled.insert(digest, Labelled { text: text.clone(), label }),
                None => unmatched += 1,
            }
        }
        sentences.retain(|digest, _| !labelled.contains_key(digest));
        Self { labelled: in_digest_order(labelled), unlabelled: in_digest_order(sentences), unmatched }
    }

    pub fn holds_out(&self, row: &Labelled) -> bool {
        row.label.file.as_deref().map_or_else(|| is_drawn(&row.text), is_held_out)
    }
}

/// Repeatable, and as good as shuffled.
fn in_digest_order<T>(by_digest: HashMap<String, T>) -> Vec<T> {
    by_digest.into_iter().collect::<std::collections::BTreeMap<_, _>>().into_values().collect()
}

/// A company repeats itself from year to year, so all its filings go one way. Their names differ only in digits.
pub(super) fn is_held_out(file: &str) -> bool {
    let name = std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    is_drawn(&name.replace(|c: char| c.is_ascii_digit(), ""))
}

fn is_drawn(key: &str) -> bool {
    Sha256::digest(key)[0].is_multiple_of(HELD_OUT_ONE_IN)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Table;

    #[test]
    fn a_label_by_digest_finds_its_sentence_in_the_filings() {
        let csv = format!("digest,goals\n{},12\n000000000000,13\n", sentence_digest("We recycle."));
        let mut labels = Labels::default();
        labels.add(&Table::parse(csv.as_bytes(), &["goals"]).unwrap()).unwrap();
        let sentences = ["We recycle.", "Sales rose.", "Sales rose."].map(String::from).to_vec();
        let corpus = Corpus::new(labels, vec![("a.htm".into(), sentences)]);
        assert_eq!(corpus.labelled.iter().map(|row| &row.text).collect::<Vec<_>>(), ["We recycle."]);
        assert_eq!((corpus.unlabelled, corpus.unmatched), (vec![("a.htm".into(), "Sales rose.".into())], 1));
    }

    #[test]
    fn all_years_of_a_company_are_on_one_side() {
        let sides = |name: String| {
            [format!("{name}-10k-1999.txt"), format!("recent/{name}-10k-2024.htm")].map(|file| is_held_out(&file))
        };
        let all: Vec<_> = ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| sides(format!("{a}{b}")))).collect();
        assert!(all.iter().all(|[old, new]| old == new));
        assert!((40..100).contains(&all.iter().filter(|[held_out, _]| *held_out).count()));
    }
}
