use super::{MAX_BYTES, MAX_LINES, MAX_REGISTRANTS, MAX_SENTENCES};

/// Why a file gives no document, in words that tell the user what they have instead.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the text has more than the limit of {MAX_LINES} lines, paragraphs or table rows")]
    TooManyLines,
    #[error("the text has more than the limit of {MAX_SENTENCES} sentences")]
    TooManySentences,
    #[error("the filing names more than the limit of {MAX_REGISTRANTS} companies")]
    TooManyRegistrants,
    #[error("the file holds no text to read")]
    NoText,
    #[error("the text is the bytes of a PDF: send the file itself")]
    PdfAsText,
    #[error("the text is in {0}, and only English can be scored")]
    Language(&'static str),
    #[error(transparent)]
    Pdf(#[from] super::PdfError),
    #[error("the file is a Word, Excel, OpenDocument or RTF document: save it as plain text, HTML or CSV")]
    Office,
    #[error("the file is a single-file web page (.mht, .webarchive) or an e-mail: save the page as HTML only")]
    WebArchive,
    #[error("the file is a {0} archive: unpack it first")]
    Archive(&'static str),
    #[error("the file is binary data, or text in UTF-32 or in UTF-16 with no byte-order mark: save text as UTF-8")]
    Binary,
    #[error("the document is a uuencoded PDF or image, with no copy as text: use the filing's .htm or .txt from EDGAR")]
    Uuencoded,
    #[error("the file is the SEC's page for {0}, not a filing: download the filing again")]
    SecErrorPage(&'static str),
    #[error("the file is the SEC's XBRL viewer, not a filing: download the address after \"ix?doc=\" instead")]
    ViewerShell,
    #[error("the file is EDGAR's list of a filing's documents: download the 10-K or the submission that it links to")]
    IndexPage,
    #[error("the file is a filing's XBRL data, not its text: use the filing's .htm or .txt from EDGAR")]
    XbrlData,
}
