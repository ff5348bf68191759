use super::MAX_PAGES;
use super::isolation::MAX_MEMORY;

/// Why a PDF gives no document.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum PdfError {
    #[error("the PDF is locked with a password: open it, and save a copy without one")]
    Locked,
    #[error(
        "the PDF is a scan, or its lettering is drawn as pictures, so it has little or no text: run text recognition (OCR) on it"
    )]
    Scan,
    #[error(
        "the PDF's text is garbled, as its fonts do not say which letters they draw: run text recognition (OCR) on it"
    )]
    Garbled,
    #[error("the PDF is in {0}, and only English can be scored")]
    Language(String),
    #[error("the PDF is damaged or cut short: download it again")]
    Damaged,
    #[error("the PDF has more than the limit of {MAX_PAGES} pages")]
    TooManyPages,
    #[error("reading the PDF takes more than the limit of {} MB of memory", MAX_MEMORY >> 20)]
    TooMuchMemory,
    #[error("reading the PDF takes more than the limit of {0} seconds for a file of its size")]
    TooSlow(u64),
    #[error("the process that reads PDFs could not be run: {0}")]
    NoProcess(String),
}
