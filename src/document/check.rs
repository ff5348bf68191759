//! Tells apart the files that people bring in a filing's place.

use memchr::memmem;

use super::text::{head, is_invisible};
use super::{MAX_BYTES, ReadError, pdf, uuencode};

/// How much of a file's start shows its kind.
const SAMPLE_BYTES: usize = 8 << 10;
/// The SEC's error pages are a few kilobytes; a filing that quotes one is far longer.
const ERROR_PAGE_BYTES: usize = 32 << 10;

/// Refuses a file by its size or its first bytes.
pub fn file(bytes: &[u8]) -> Result<(), ReadError> {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let starts = |magic: &[u8]| sample.starts_with(magic);
    let holds = |part: &str| memmem::find(sample, part.as_bytes()).is_some();
    let office_entries = ["[Content_Types].xml", "word/", "vnd.oasis.opendocument"];
    Err(match () {
        () if bytes.len() > MAX_BYTES => ReadError::TooLarge,
        () if starts(b"\xD0\xCF\x11\xE0") || starts(b"{\\rtf") => ReadError::Office,
        () if starts(b"PK\x03\x04") && office_entries.into_iter().any(holds) => ReadError::Office,
        () if starts(b"PK\x03\x04") || starts(b"PK\x05\x06") => ReadError::Archive("zip"),
        () if starts(b"\x1F\x8B") => ReadError::Archive("gzip"),
        () if starts(b"\x28\xB5\x2F\xFD") => ReadError::Archive("zstd"),
        () if starts(b"\xFD7zXZ") => ReadError::Archive("xz"),
        () if starts(b"BZh") && holds("1AY&SY") => ReadError::Archive("bzip2"),
        () if starts(b"7z\xBC\xAF") => ReadError::Archive("7z"),
        () if starts(b"Rar!\x1A") => ReadError::Archive("RAR"),
        () if holds("\0ustar") => ReadError::Archive("tar"),
        () if starts(b"bplist0") && holds("WebMainResource") => ReadError::WebArchive,
        () if starts(b"\x89PNG") || starts(b"\xFF\xD8\xFF") || starts(b"GIF8") => ReadError::Binary,
        () => return Ok(()),
    })
}

/// Refuses decoded text that is blank, binary, or another kind of document.
pub fn text(text: &str) -> Result<(), ReadError> {
    file(text.as_bytes())?;
    let sample = head(text, SAMPLE_BYTES);
    let controls = sample.chars().filter(|&c| c < ' ' && !c.is_whitespace()).count();
    if controls > 3 && controls * 20 > sample.chars().count() {
        return Err(ReadError::Binary);
    }
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
    match text.chars().next() {
        None => Err(ReadError::Empty),
        Some(_) if pdf::is_pdf(text.as_bytes()) => Err(ReadError::PdfAsText),
        Some(_) if uuencode::is_whole(text) => Err(ReadError::Uuencoded),
        Some('<') => page(text),
        Some(_) if is_mime(sample) => Err(ReadError::WebArchive),
        Some(_) => Ok(()),
    }
}

/// Its encoded lines would pass for HTML, with words cut in two.
fn is_mime(start: &str) -> bool {
    let mut header = start.lines().take_while(|line| !line.is_empty());
    header.any(|line| line.starts_with("MIME-Version:")) && start.contains("\nContent-Transfer-Encoding:")
}

fn page(markup: &str) -> Result<(), ReadError> {
    let start = head(markup, ERROR_PAGE_BYTES).to_ascii_lowercase();
    let title = start.split_once("<title>").and_then(|(_, rest)| rest.split('<').next()).unwrap_or("").trim();
    let says = |words: &str| markup.len() <= ERROR_PAGE_BYTES && start.contains(words);
    let is_sec_page = |about: &str| title.starts_with("sec.gov") && title.contains(about);
    let warns = |words: &str| is_sec_page(words) || says(words);
    let mut tags = start.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!']));
    let root = tags.next().and_then(|tag| tag.split([' ', '>', '\t', '\r', '\n']).next());
    let is_viewer = title.ends_with("xbrl viewer") || title.ends_with("inline viewer") || says("ixviewer");
    Err(match () {
        () if warns("request rate threshold exceeded") => ReadError::SecErrorPage("too many requests"),
        () if warns("undeclared automated tool") => ReadError::SecErrorPage("a request with no User-Agent"),
        () if is_sec_page("not found") || is_sec_page("unavailable") => ReadError::SecErrorPage("a missing file"),
        () if says("<code>accessdenied<") || says("<code>nosuchkey<") => ReadError::SecErrorPage("a missing file"),
        // A browser can save the viewer with the filing loaded into it.
        () if is_viewer && !markup.contains("<ix:") => ReadError::ViewerShell,
        () if title.starts_with("edgar filing documents for") => ReadError::IndexPage,
        () if matches!(root, Some("xbrl" | "xbrli:xbrl")) && !start.contains("<html") => ReadError::XbrlData,
        () if matches!(root, Some("w:worddocument" | "pkg:package" | "office:document")) => ReadError::Office,
        () => return Ok(()),
    })
}
