//! A filing's text, and the file that it was read from.

use sha2::{Digest, Sha256};

use super::{Length, Original, PackedText, Result};
use crate::document::{Cause, Document, FileType, READER_VERSION, ReadingNotes};

/// What tells one text of a filing from another.
#[derive(Debug, Clone, PartialEq)]
pub struct Edition {
    /// The version of the reader.
    pub reader: i16,
    pub format: Option<FileType>,
    pub has_annual_report: bool,
    pub refers_to_annual_report: bool,
    pub length: Length,
    pub text_digest: Vec<u8>,
    pub file_digest: Vec<u8>,
}

/// A file as it is stored.
pub struct Content {
    pub edition: Edition,
    pub(super) text: PackedText,
    pub notes: ReadingNotes,
    pub(super) is_partly_unread: bool,
    pub original: Option<Original>,
}

impl Content {
    /// Compresses and hashes, so it belongs on the engine's threads.
    pub fn new(file: &[u8], document: &Document, keeps_original: bool) -> Result<Self> {
        let (text, text_digest) = PackedText::new(&document.sentences, &document.tables)?;
        let edition = Edition {
            reader: READER_VERSION,
            format: Some(document.format),
            has_annual_report: document.has_annual_report,
            refers_to_annual_report: document.refers_to_annual_report,
            length: Length::of(&document.sentences),
            text_digest,
            file_digest: Sha256::digest(file).to_vec(),
        };
        Ok(Self {
            edition,
            text,
            notes: document.notes.clone(),
            is_partly_unread: is_partly_unread(document),
            original: keeps_original.then(|| Original::new(file)).transpose()?,
        })
    }
}

/// Whether a tenth of its pages are lost. A picture counts a third, as it is more often a photograph than a scan.
fn is_partly_unread(Document { notes, sentences, .. }: &Document) -> bool {
    let unread = notes.unread_pages.iter();
    let thirds: u32 = unread.clone().map(|page| if page.cause == Cause::Picture { 1 } else { 3 }).sum();
    let pages = unread.map(|page| page.page).chain(sentences.iter().filter_map(|sentence| sentence.page)).max();
    thirds > 1 && pages.is_some_and(|pages| 10 * thirds >= 3 * pages)
}
