//! Files of sentences whose pledges are marked, as `labels/README.md` describes them.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;

use super::evaluate::Truth;
use crate::input::{Row, Table};
use crate::method::Passage;
use crate::method::tagger::marks::{Marks, Term};
use crate::train::labels::occurrence;
use crate::train::sentences::{Sentences, is_held_out};

pub struct Marked {
    pub passage: Passage,
    pub pledges: Vec<Marks>,
    pub truths: Vec<Truth>,
    pub is_held_out: bool,
    /// Of a document, and not written for training.
    pub is_real: bool,
}

pub struct PledgeLabels(Vec<(String, Table)>);

impl PledgeLabels {
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let open = |path: &Path| Ok((path.display().to_string(), Table::open(path, &["topic", "figure", "deadline"])?));
        paths.iter().map(|path| open(path.as_ref())).collect::<Result<_>>().map(Self)
    }

    pub fn by_digest(&self) -> usize {
        self.0.iter().flat_map(|(_, table)| table.rows()).filter(|row| row.text("text").is_none()).count()
    }

    /// With the number of rows whose digest is of none of `sentences`.
    pub fn resolve(&self, sentences: &Sentences) -> Result<(Vec<Marked>, usize)> {
        let (mut marked, mut unmatched) = (IndexMap::<Passage, Marked>::new(), 0);
        for (name, table) in &self.0 {
            for row in table.rows() {
                let place = || format!("cannot read {name}, line {}", row.line());
                let Some(passage) = passage(row, sentences).with_context(place)? else {
                    unmatched += 1;
                    continue;
                };
                let pledge = pledge(row, &passage).with_context(place)?;
                let own = marked.entry(passage.clone()).or_insert_with(|| Marked {
                    is_held_out: is_held_out(row.text("file"), passage.sentence()),
                    is_real: row.text("text").is_none(),
                    passage,
                    pledges: Vec::new(),
                    truths: Vec::new(),
                });
                if let Some((marks, truth)) = pledge.filter(|(marks, _)| !own.pledges.contains(marks)) {
                    own.pledges.push(marks);
                    own.truths.push(truth);
                }
            }
        }
        Ok((marked.into_values().collect(), unmatched))
    }
}

fn passage(row: Row, sentences: &Sentences) -> Result<Option<Passage>> {
    let lead_in = row.text("lead_in");
    let find = |digest: &str| sentences.get(&digest.to_lowercase()).map(|found| &*found.text);
    Ok(match (row.text("text"), row.text("digest"), lead_in) {
        (Some(text), ..) => Some(Passage::new(lead_in, text)),
        (None, Some(digest), None) => find(digest).map(|text| Passage::new(None, text)),
        (None, Some(digest), Some(lead_in)) => {
            find(lead_in).zip(find(digest)).map(|(lead_in, text)| Passage::new(Some(lead_in), text))
        }
        (None, None, _) => bail!("text is empty"),
    })
}

fn pledge(row: Row, passage: &Passage) -> Result<Option<(Marks, Truth)>> {
    let Some(topic) = row.optional("topic")? else { return Ok(None) };
    let mut marks = Marks { terms: Default::default(), topic, standing: row.required("standing")?, score: 1.0 };
    for term in Term::ALL {
        let locate =
            |mark| locate(mark, passage, row.text("text").is_some()).with_context(|| format!("{term} {mark:?}"));
        marks.terms[term as usize] = row.text(term.as_str()).map(locate).transpose()?;
    }
    let truth = Truth { value: row.optional("value")?, ..Truth::from(&marks.pledge(passage, &[])) };
    Ok(Some((marks, truth)))
}

/// The bytes of a term, less any signs at its ends, which a count of letters cannot take in.
fn locate(mark: &str, passage: &Passage, is_quoted: bool) -> Result<Range<usize>> {
    let (mark, part) = match mark.strip_prefix('^') {
        Some(mark) => (mark, 0..passage.start()),
        None => (mark, passage.start()..passage.text().len()),
    };
    let text = &passage.text()[part.clone()];
    let letters: Vec<_> = (0..text.len()).filter(|&at| text.as_bytes()[at].is_ascii_alphanumeric()).collect();
    let own = if is_quoted {
        let (words, earlier) = occurrence(mark);
        let (start, _) = text.match_indices(words).nth(earlier).context("it is not in the text")?;
        letters.partition_point(|&at| at < start)..letters.partition_point(|&at| at < start + words.len())
    } else {
        let (start, end) = mark.split_once('-').context("it is no range")?;
        start.parse()?..end.parse()?
    };
    ensure!(!own.is_empty() && own.end <= letters.len(), "it marks no letters of the text");
    Ok(part.start + letters[own.start]..part.start + letters[own.end - 1] + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_and_a_count_of_letters_mark_the_same_words() {
        let passage = Passage::new(Some("By 2030:"), "cut 50% of waste, 50% of water");
        let words = |mark, is_quoted| locate(mark, &passage, is_quoted).unwrap();
        assert_eq!(words("50%#2", true), words("12-14", false));
        assert_eq!(&passage.text()[words("^2-6", false)], "2030");
        assert!(locate("energy", &passage, true).is_err() && locate("3-99", &passage, false).is_err());
    }
}
