//! One file's account of a filing.

use chrono::{DateTime, Utc};

use super::{Fingerprint, Refusal, describe, facts};
use crate::document::Document;
use crate::domain::{CompanyId, DocumentKind, Form};
use crate::store::{self, Clues, Content, Edition, FactSources, Facts, FilingId, Record};

/// Two companies or years can have the same few sentences, so a shorter text alone does not identify a filing.
const DISTINCTIVE_SENTENCES: u32 = 20;
const OPENING_BYTES: usize = 60;

/// All that comes with a file.
#[derive(Debug, Clone, Default)]
pub struct Supplied {
    pub facts: Facts,
    pub intent: Intent,
    /// The companies that the same manifest lists under the file's accession number.
    pub joint_filers: Vec<CompanyId>,
    pub drops_original: bool,
    /// When the import or sync that brings it began. `None` if it comes by itself.
    pub batch: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Intent {
    #[default]
    Add,
    /// It may take the place of a different text.
    Replace,
    /// The file and its facts are EDGAR's.
    Sync,
    /// It is that filing's own original.
    Reread(FilingId),
}

impl Supplied {
    pub fn for_rereading(record: &Record) -> Self {
        Self {
            facts: facts::known(&record.facts),
            intent: Intent::Reread(record.id),
            drops_original: true,
            ..Self::default()
        }
    }
}

pub struct FilingCopy {
    pub content: Content,
    pub intent: Intent,
    pub batch: DateTime<Utc>,
    pub(super) sources: FactSources,
    /// What its sources come to.
    pub(super) facts: Facts,
    pub(super) joint_filers: Vec<CompanyId>,
    pub(super) fingerprint: Fingerprint,
    opening: String,
}

impl FilingCopy {
    /// Compresses and hashes, so it belongs on the engine's threads.
    pub fn new(file: &[u8], document: &Document, supplied: Supplied) -> store::Result<Result<Self, Refusal>> {
        let stated = Facts::from(document.cover.clone()).storable();
        let sources = FactSources { stated, supplied: supplied.facts.storable(), ..FactSources::default() };
        let facts = facts::known(&sources);
        if let Err(refusal) = check(document, &facts) {
            return Ok(Err(refusal));
        }
        let first = document.sentences.first().map_or("", |sentence| &sentence.text);
        Ok(Ok(Self {
            content: Content::new(file, document, !supplied.drops_original)?,
            intent: supplied.intent,
            batch: supplied.batch.unwrap_or_else(Utc::now),
            sources,
            facts,
            joint_filers: supplied.joint_filers,
            fingerprint: Fingerprint::of(&document.sentences),
            opening: first[..first.floor_char_boundary(OPENING_BYTES)].into(),
        }))
    }

    pub fn clues(&self) -> Clues<'_> {
        let edition = &self.content.edition;
        Clues {
            id: if let Intent::Reread(id) = self.intent { Some(id) } else { None },
            accession: self.facts.accession.as_ref(),
            file_digest: Some(&edition.file_digest),
            text_digest: self.is_distinctive().then_some(&edition.text_digest[..]),
            companies: self.facts.companies().collect(),
            near: self.facts.period().map(|period| period.last_day()),
        }
    }

    /// Where the file and what was supplied disagree.
    pub fn warnings(&self) -> Vec<String> {
        let FactSources { stated, supplied, .. } = &self.sources;
        match (facts::kind(&self.facts), facts::annual_form(stated)) {
            (DocumentKind::Annual, _) => facts::conflicts(stated, supplied),
            (kind, Some(form)) => vec![format!("the file is a Form {form}, but was stored as a {}", kind.noun())],
            _ => Vec::new(),
        }
    }

    pub(super) fn is_distinctive(&self) -> bool {
        is_distinctive(&self.content.edition)
    }

    pub(super) fn has_file_of(&self, stored: &Edition) -> bool {
        self.content.edition.file_digest == stored.file_digest
    }

    pub(super) fn has_text_of(&self, stored: &Edition) -> bool {
        self.has_file_of(stored) || self.content.edition.text_digest == stored.text_digest
    }

    /// A header or EDGAR gave the number, and not a user.
    pub(super) fn has_sure_accession(&self) -> bool {
        self.sources.stated.accession.is_some() || self.intent == Intent::Sync
    }

    pub(super) fn describe(&self) -> String {
        let sentences = self.content.edition.length.sentences;
        format!("{}, with {sentences} sentences that begin {:?}", describe(&self.facts), self.opening)
    }
}

pub(super) fn is_distinctive(edition: &Edition) -> bool {
    edition.length.sentences >= DISTINCTIVE_SENTENCES
}

fn check(document: &Document, facts: &Facts) -> Result<(), Refusal> {
    facts::check_form(facts)?;
    if document.notes.truncated && (!document.is_excerpt || facts::kind(facts) == DocumentKind::Annual) {
        return Err(Refusal::Truncated);
    }
    // Stored, it would pass for a year in which the company said nothing.
    if document.sentences.is_empty() && !facts::annual_form(facts).is_some_and(Form::is_amendment) {
        return Err(Refusal::NoSentences);
    }
    Ok(())
}
