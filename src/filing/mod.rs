//! Bytes in; cover facts, Items and sentences out.

use std::ops::Range;

use chrono::NaiveDate;

use crate::domain::{Accession, Cik, Item};

/// Rises whenever the same file would give other sentences, so that stored text can be replaced.
pub const EXTRACTOR_VERSION: i16 = 1;

/// The largest file that is read, after decompression.
pub const MAX_BYTES: usize = 128 << 20;

/// A filing, or any other text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    pub cover: Cover,
    pub sentences: Vec<Sentence>,
    /// The text includes an Exhibit 13, the annual report to shareholders.
    pub has_annual_report: bool,
    /// The 10-K leaves its Item 7 or 8 to an annual report, whether or not that is included.
    pub refers_to_annual_report: bool,
}

/// What a file states about itself.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cover {
    /// The first registrant first.
    pub registrants: Vec<Registrant>,
    /// As EDGAR spells it: `10-K`, `10-K405`, `10-K/A`, `10-Q`.
    pub form: Option<String>,
    pub period_end: Option<NaiveDate>,
    pub filed: Option<NaiveDate>,
    pub accession: Option<Accession>,
    /// In dollars.
    pub public_float: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Registrant {
    pub cik: Option<Cik>,
    pub name: Option<String>,
    pub tickers: Vec<String>,
    pub sic: Option<u16>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sentence {
    /// On one line, with single spaces.
    pub text: String,
    pub item: Option<Item>,
    /// Unicode characters of the submitted text; `None` for markup.
    pub span: Option<Range<usize>>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
}

/// Reads inline XBRL, HTML, plain text or an SGML submission.
pub fn read(bytes: &[u8]) -> Result<Document, ReadError> {
    read_text(&crate::input::decode(bytes))
}

/// As [`read`], for text that is decoded already.
pub fn read_text(text: &str) -> Result<Document, ReadError> {
    if text.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let sentences: Vec<_> = lines.map(|line| Sentence { text: line.to_owned(), item: None, span: None }).collect();
    if sentences.is_empty() {
        return Err(ReadError::Empty);
    }
    Ok(Document { sentences, ..Document::default() })
}
