//! The sentences that `standard` learns from.

use std::collections::BTreeMap;

use crate::train::labels::{Label, Labelled, Labels, sentence_digest};
use crate::train::sentences::{Sentences, Unlabelled};

pub struct Corpus {
    /// Each sentence once, with the last label given for it.
    pub labelled: Vec<Labelled>,
    /// Others, which the model to start from has learnt already.
    pub rehearsed: Vec<Labelled>,
    /// The other sentences of the filings.
    pub unlabelled: Vec<Unlabelled>,
    /// Labels whose digest is of no sentence in the filings.
    pub unmatched: usize,
}

impl Corpus {
    pub fn new(labels: Labels, rehearsed: Labels, mut sentences: Sentences) -> Self {
        let themes = labels.themes.clone();
        let mut unmatched = 0;
        let [labelled, mut rehearsed] = [labels, rehearsed].map(|Labels { with_text, by_digest, .. }| {
            let mut rows: BTreeMap<_, _> = with_text.into_iter().map(|row| (sentence_digest(&row.text), row)).collect();
            for (digest, label) in by_digest {
                match sentences.get(&digest) {
                    Some(found) => _ = rows.insert(digest, Labelled { text: found.text.clone(), label }),
                    None => unmatched += 1,
                }
            }
            for (digest, Labelled { label: Label { theme, goals, .. }, .. }) in &mut rows {
                *theme = theme.or(themes.get(digest).copied().filter(|theme| goals.first() == Some(&theme.goal())));
            }
            rows
        });
        rehearsed.retain(|digest, _| !labelled.contains_key(digest));
        sentences.retain(|digest, _| !labelled.contains_key(digest) && !rehearsed.contains_key(digest));
        Self {
            labelled: labelled.into_values().collect(),
            rehearsed: rehearsed.into_values().collect(),
            unlabelled: sentences.into_values().collect(),
            unmatched,
        }
    }

    pub fn all_labelled(&self) -> impl Iterator<Item = &Labelled> {
        self.labelled.iter().chain(&self.rehearsed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Theme;
    use crate::input::Table;
    use crate::train::sentences::by_digest;

    #[test]
    fn labels_by_digest_find_their_sentence_in_the_filings() {
        let digest = sentence_digest("We recycle.");
        let mut labels = Labels::default();
        for csv in [format!("digest,goals\n{digest},12\n000000000000,13\n"), format!("digest,theme\n{digest},waste")] {
            labels.add(&Table::parse(csv.as_bytes(), &["digest"]).unwrap()).unwrap();
        }
        let sentences = ["We recycle.", "Sales rose.", "Sales rose."].map(String::from).to_vec();
        let corpus = Corpus::new(labels, Labels::default(), by_digest(vec![("a.htm".into(), sentences)]));
        let labelled: Vec<_> = corpus.labelled.iter().map(|row| (&*row.text, row.label.theme)).collect();
        assert_eq!(labelled, [("We recycle.", Some(Theme::Waste))]);
        let unlabelled: Vec<_> = corpus.unlabelled.iter().map(|row| &*row.text).collect();
        assert_eq!((unlabelled, corpus.unmatched), (vec!["Sales rose."], 1));
    }
}
