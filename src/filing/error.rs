//! Files that hold no filing, told apart so that the user learns what they have instead.

use super::text::{head, is_invisible};
use super::{MAX_BYTES, MAX_LINES};

/// The SEC's stand-in pages are a few kilobytes; a filing that quotes one is far longer.
const STAND_IN_BYTES: usize = 32 << 10;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the text has more than {MAX_LINES} lines, paragraphs or table rows")]
    TooManyLines,
    #[error("the file holds no text to read")]
    NoText,
    #[error("the file is a PDF: use the filing's .htm or .txt from EDGAR, or copy the text out of the PDF")]
    Pdf,
    #[error("the file is a Word, Excel or RTF document: save it as plain text or HTML")]
    Office,
    #[error("the file is a {0} archive: unpack it first")]
    Archive(&'static str),
    #[error("the file is binary data, not text or HTML")]
    Binary,
    #[error("the file is the SEC's page for {0}, not a filing: download the filing again")]
    SecErrorPage(&'static str),
    #[error("the file is the SEC's XBRL viewer, not a filing: download the address after \"ix?doc=\" instead")]
    ViewerShell,
}

/// Refuses a file by its size or its first bytes.
pub fn check_file(bytes: &[u8]) -> Result<(), ReadError> {
    let starts = |magic: &[u8]| bytes.starts_with(magic);
    let names = |entry: &[u8]| memchr::memmem::find(&bytes[..bytes.len().min(4096)], entry).is_some();
    Err(match () {
        () if bytes.len() > MAX_BYTES => ReadError::TooLarge,
        () if starts(b"%PDF-") => ReadError::Pdf,
        () if starts(b"\xD0\xCF\x11\xE0") || starts(b"{\\rtf") => ReadError::Office,
        () if starts(b"PK\x03\x04") && (names(b"[Content_Types].xml") || names(b"word/")) => ReadError::Office,
        () if starts(b"PK\x03\x04") || starts(b"PK\x05\x06") => ReadError::Archive("zip"),
        () if starts(b"\x1F\x8B") => ReadError::Archive("gzip"),
        () if starts(b"\x28\xB5\x2F\xFD") => ReadError::Archive("zstd"),
        () if starts(b"\x89PNG") || starts(b"\xFF\xD8\xFF") || starts(b"GIF8") => ReadError::Binary,
        () => return Ok(()),
    })
}

/// Refuses decoded text that is blank, binary, or a page that the SEC serves in a filing's place.
pub fn check_text(text: &str) -> Result<(), ReadError> {
    check_file(text.as_bytes())?;
    let sample = head(text, 8 << 10);
    let controls = sample.chars().filter(|&c| c < ' ' && !c.is_whitespace()).count();
    if controls > 3 && controls * 20 > sample.chars().count() {
        return Err(ReadError::Binary);
    }
    if text.chars().all(|c| c.is_whitespace() || is_invisible(c)) {
        return Err(ReadError::Empty);
    }
    if text.len() > STAND_IN_BYTES || !text.trim_start().starts_with('<') {
        return Ok(());
    }
    let page = text.to_ascii_lowercase();
    let says = |words: &str| page.contains(words);
    Err(match () {
        () if says("request rate threshold exceeded") => ReadError::SecErrorPage("too many requests"),
        () if says("undeclared automated tool") => ReadError::SecErrorPage("a request with no User-Agent"),
        () if says("<code>accessdenied<") || says("<code>nosuchkey<") => ReadError::SecErrorPage("a missing file"),
        () if says("xbrl viewer</title>") || says("ixviewer") => ReadError::ViewerShell,
        () => return Ok(()),
    })
}
