//! Bytes in; cover facts, Items and sentences out.
//!
//! `html`, `plain` and `pdf` lay a document out as blocks. `cover` and `items` read those, `pages` mends what page
//! breaks cut, and `prose` turns what is left into sentences.

mod annual_report;
mod block;
mod check;
mod cover;
mod ending;
mod error;
mod file_type;
mod footnote;
mod format;
mod grid;
mod html;
mod items;
mod language;
mod notes;
mod pages;
mod part;
mod pdf;
mod place;
mod plain;
mod prose;
mod submission;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod uuencode;

use std::ops::Range;
use std::sync::Arc;

use chrono::{Datelike, NaiveDate};

pub use error::ReadError;
pub use file_type::FileType;
pub use notes::{BREAKS_OFF, Cause, Proposal, ReadingNotes, UnreadPage};
use part::Part;
pub use pdf::{LimitedAllocator, PdfError, is_pdf, isolate_pdfs};
pub use place::Place;
use submission::Submission;
pub use table::Table;
pub use text::Text;

use crate::domain::{Accession, Cik, Item, snap_to_month_end};
use crate::input::decode;

/// Rises whenever the same file would give other sentences or tables, so that stored text can be replaced.
pub const READER_VERSION: i16 = 3;

/// The largest file that is read, after decompression.
pub const MAX_BYTES: usize = 128 << 20;

/// The most lines, paragraphs or table rows in one document, each of which costs memory however short it is.
pub const MAX_LINES: usize = 2_000_000;

/// The most sentences in a filing with its exhibits. [`MAX_BYTES`] of ordinary prose has fewer.
pub const MAX_SENTENCES: usize = 1_000_000;

/// Text that runs on for longer is cut between words. The longest real sentences are lists of about 7,500 bytes.
pub const MAX_SENTENCE_BYTES: usize = 10_000;

/// The most companies that can file jointly.
pub const MAX_REGISTRANTS: usize = 500;

/// A filing, or any other text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    pub format: FileType,
    pub cover: Cover,
    pub sentences: Vec<Sentence>,
    /// The text includes an Exhibit 13, the annual report to shareholders.
    pub has_annual_report: bool,
    /// The 10-K leaves its Item 7 or 8, or the 20-F its Item 4 or 5, to an annual report, included or not.
    pub refers_to_annual_report: bool,
    /// A report that reprints only the first Items of a form. It is truncated as that form, but whole as a report.
    pub is_excerpt: bool,
    /// Its sentences were given one by one, and none is the lead-in of another.
    pub is_list: bool,
    /// A PDF's tables of figures, and those of other formats that are [on subject](Table::is_on_subject). Their cells are not
    /// among the sentences, unless they hold whole ones.
    pub tables: Vec<Table>,
    pub notes: ReadingNotes,
}

/// What a file states about itself.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Cover {
    /// The first registrant first.
    pub registrants: Vec<Registrant>,
    /// As EDGAR spells it: `10-K`, `10-K405`, `10-K/A`, `10-Q`. A 20-F that is no annual report has its use after that.
    pub form: Option<String>,
    /// Known where the cover gives it, as that of a transition report does.
    pub period_start: Option<NaiveDate>,
    pub period_end: Option<NaiveDate>,
    pub filed: Option<NaiveDate>,
    pub accession: Option<Accession>,
    /// In dollars.
    pub public_float: Option<f64>,
}

#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Registrant {
    pub cik: Option<Cik>,
    pub name: Option<String>,
    pub tickers: Vec<String>,
    pub sic: Option<u16>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// On one line, with single spaces.
    pub text: String,
    /// In a form other than 10-K, the Item of a 10-K that has the same subject.
    pub item: Option<Item>,
    /// What the document calls its section, if that is not "Item" and `item`.
    pub label: Option<Arc<str>>,
    /// From 1, in a format that has pages.
    pub page: Option<u32>,
    /// Unicode characters of the submitted text; `None` for markup.
    pub span: Option<Range<usize>>,
}

/// Reads inline XBRL, HTML, plain text, an SGML submission or a PDF.
pub fn read(bytes: &[u8]) -> Result<Document, ReadError> {
    check::file(bytes)?;
    if pdf::is_pdf(bytes) { read_pdf(bytes) } else { read_text(&decode(bytes)) }
}

fn read_pdf(bytes: &[u8]) -> Result<Document, ReadError> {
    let layout = pdf::lay_out(bytes)?;
    let document = Part::printed(layout.blocks()).into_main(Cover::default())?;
    if document.sentences.is_empty() && layout.tables.is_empty() {
        return Err(match () {
            () if layout.notes.truncated => PdfError::Damaged.into(),
            () if layout.has_images => PdfError::Scan.into(),
            () => ReadError::NoText,
        });
    }
    let pdf::Layout { tables, mut notes, .. } = layout;
    let is_excerpt = document.is_excerpt && !notes.truncated;
    // The last Items may be on pages that could not be read, which are named as such.
    let last_page = document.sentences.last().and_then(|last| last.page);
    notes.truncated |= document.notes.truncated && notes.unread_pages.iter().all(|it| Some(it.page) <= last_page);
    // A form's cover page is better evidence than any guess.
    let Cover { registrants, period_end, .. } = &document.cover;
    let Proposal { company, year } = &mut notes.proposal;
    *company = registrants.first().and_then(|first| first.name.clone()).or(company.take());
    *year = period_end.map(|end| snap_to_month_end(end).year() as i16).or(*year);
    Ok(Document { format: FileType::Pdf, tables, notes, is_excerpt, ..document })
}

/// As [`read`], for text that is decoded already.
pub fn read_text(text: &str) -> Result<Document, ReadError> {
    check::text(text)?;
    let document = match Submission::parse(text) {
        Some(submission) => read_submission(&submission)?,
        None => Part::bare(text)?.into_main(Cover::default())?,
    };
    if document.sentences.is_empty() && document.tables.is_empty() && document.cover.form.is_none() {
        return Err(ReadError::NoText);
    }
    // The SEC takes filings only in English.
    if document.cover.form.is_some() { Ok(document) } else { in_english(document) }
}

/// Sentences that their writer has split already.
pub fn of_sentences(texts: Vec<String>) -> Result<Document, ReadError> {
    let sentences = texts.into_iter().map(|text| Sentence { text, ..Sentence::default() }).collect();
    in_english(Document { format: FileType::Text, sentences, is_list: true, ..Document::default() })
}

fn in_english(mut document: Document) -> Result<Document, ReadError> {
    let texts: Vec<&str> = document.sentences.iter().map(|sentence| &*sentence.text).collect();
    document.notes.foreign_sentences = language::foreign_sentences(&texts)?;
    Ok(document)
}

/// Whether a document of this EDGAR type (`EX-13`, `EX-13.2`) is part of the annual report to shareholders.
pub fn is_annual_report_exhibit(document_type: &str) -> bool {
    let document_type = document_type.trim().to_ascii_uppercase();
    document_type.strip_prefix("EX-13").is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn read_submission(submission: &Submission) -> Result<Document, ReadError> {
    let main = submission.main.ok_or(ReadError::Uuencoded)?;
    let mut document = Part::enclosed(main)?.into_main(cover::of_submission(submission)?)?;
    document.format = FileType::Submission;
    document.notes.truncated = submission.truncated;
    let exhibits = match document.cover.is_20f() {
        false => &submission.annual_report[..],
        true if document.refers_to_annual_report => &submission.additional,
        true => &[],
    };
    for exhibit in exhibits {
        Part::enclosed(exhibit)?.append_to(&mut document)?;
    }
    Ok(document)
}
