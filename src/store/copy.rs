//! One file's account of a filing: which stored filing it is, and what it adds.

use sha2::{Digest, Sha256};

use super::facts::{self, Facts, Unfit, unite};
use super::{Error, FilingId, Length, PackedText, Result};
use crate::document::{Cover, Document, EXTRACTOR_VERSION};
use crate::domain::Form;

pub struct FilingCopy {
    pub facts: Facts,
    pub(super) edition: Edition,
    pub(super) text: PackedText,
}

/// What tells one text of a filing from another.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Edition {
    pub extractor: i16,
    pub has_annual_report: bool,
    pub refers_to_annual_report: bool,
    pub length: Length,
    pub text_digest: Vec<u8>,
    pub file_digest: Vec<u8>,
}

/// A stored filing that a copy may be of.
pub(super) struct Known {
    pub id: FilingId,
    pub facts: Facts,
    pub edition: Edition,
}

/// What storing a copy comes to.
pub(super) struct Merged {
    /// The stored filings that the copy is of, the best text first. A joint filing can reveal that two are one.
    pub same: Vec<Known>,
    pub facts: Facts,
    pub takes_text: bool,
}

impl Edition {
    /// A total order, so that the text kept does not depend on which copy came first.
    fn rank(&self) -> impl Ord {
        (self.has_annual_report, self.extractor, self.length.sentences, self.length.words, &self.text_digest)
    }
}

impl FilingCopy {
    /// Compresses and hashes, so it belongs on the engine's threads.
    pub fn new(file: &[u8], document: &Document, supplied: Cover) -> Result<Self> {
        let facts = Facts { stated: storable(document.cover.clone()), supplied: storable(supplied) };
        let form = facts::form(&facts.known())?;
        if document.truncated {
            return Err(Unfit::Truncated.into());
        }
        // Stored, it would pass for a year in which the company said nothing.
        if document.sentences.is_empty() && !form.is_amendment() {
            return Err(Unfit::NoSentences.into());
        }
        let (text, text_digest) = PackedText::new(&document.sentences)?;
        let edition = Edition {
            extractor: EXTRACTOR_VERSION,
            has_annual_report: document.has_annual_report,
            refers_to_annual_report: document.refers_to_annual_report,
            length: Length::of(&document.sentences),
            text_digest,
            file_digest: Sha256::digest(file).to_vec(),
        };
        Ok(Self { facts, edition, text })
    }

    /// `candidates` share the copy's accession number, or a company.
    pub(super) fn merge(&self, candidates: Vec<Known>) -> Result<Merged> {
        let mut same = self.same_filings(candidates)?;
        same.sort_by(|a, b| b.edition.rank().cmp(&a.edition.rank()));
        let takes_text = same.first().is_none_or(|best| self.edition.rank() > best.edition.rank());
        let mut facts = self.facts.clone();
        for known in &same {
            // A submission's header, the only place that states an accession number, is the better source.
            let has_header = |facts: &Facts| facts.stated.accession.is_some();
            let known_wins =
                (has_header(&known.facts), known.edition.rank()) > (has_header(&facts), self.edition.rank());
            let (better, other) = if known_wins { (&known.facts, &facts) } else { (&facts, &known.facts) };
            // Of supplied facts the later win, so that a manifest can be corrected.
            facts = Facts {
                stated: unite(&better.stated, &other.stated),
                supplied: unite(&facts.supplied, &known.facts.supplied),
            };
        }
        Ok(Merged { same, facts, takes_text })
    }

    fn same_filings(&self, candidates: Vec<Known>) -> Result<Vec<Known>> {
        let ours = self.facts.known();
        let is_amendment = facts::form(&ours).is_ok_and(Form::is_amendment);
        let mut same = Vec::new();
        for known in candidates {
            let theirs = known.facts.known();
            let has_same_text = self.has_text_of(&known);
            let is_same = match ours.accession.as_ref().zip(theirs.accession.as_ref()) {
                Some((a, b)) if a == b && !has_same_text && facts::name_other_companies(&ours, &theirs) => {
                    return Err(Error::AccessionTaken(a.clone()));
                }
                Some((a, b)) => a == b,
                None => facts::have_same_form_and_period(&ours, &theirs) && (has_same_text || !is_amendment),
            };
            if is_same {
                same.push(known);
            }
        }
        if ours.accession.is_none() {
            // It can be only one of several filings for the same period.
            same.sort_by_cached_key(|known| (!self.has_text_of(known), known.facts.known().accession));
            same.truncate(1);
        }
        Ok(same)
    }

    fn has_text_of(&self, known: &Known) -> bool {
        self.edition.text_digest == known.edition.text_digest || self.edition.file_digest == known.edition.file_digest
    }
}

/// PostgreSQL's text cannot hold NUL.
fn storable(mut cover: Cover) -> Cover {
    let texts = cover.registrants.iter_mut().flat_map(|one| one.name.iter_mut().chain(&mut one.tickers));
    texts.chain(&mut cover.form).for_each(|text| text.retain(|c| c != '\0'));
    cover
}
