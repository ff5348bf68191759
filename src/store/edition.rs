//! A filing's text, and the file that it was read from.

use sha2::{Digest, Sha256};

use super::{Length, Original, PackedText, Result};
use crate::document::{Document, FileType, READER_VERSION, ReadingNotes};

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
    pub original: Option<Original>,
}

impl Content {
    /// Compresses and hashes, so it belongs on the engine's threads.
    pub fn new(file: &[u8], document: &Document, keeps_original: bool) -> Result<Self> {
        let (text, text_digest) = PackedText::new(&document.sentences)?;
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
            original: keeps_original.then(|| Original::new(file)).transpose()?,
        })
    }
}
