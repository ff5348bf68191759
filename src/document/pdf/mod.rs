//! Lays a PDF out as blocks and tables.
//!
//! `drawing` gives each page's glyphs, `layout` makes paragraphs and tables of them, and `legibility` takes out what
//! cannot be read. All of that runs in another process (`isolation`).

mod drawing;
mod error;
mod isolation;
mod layout;
mod legibility;
mod passage;
mod proposal;

use std::panic::{AssertUnwindSafe, catch_unwind};

use hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;
use serde::{Deserialize, Serialize};

use drawing::{Canvas, Drawing};
pub use error::PdfError;
pub use isolation::{LimitedAllocator, isolate_pdfs};
use legibility::Legibility;
use passage::Passage;

use super::block::{Block, Gap};
use super::text::Text;
use super::{ReadingNotes, Table};

pub const MAX_PAGES: usize = 5000;

/// How far from a file's start its header can be.
const EDGE_BYTES: usize = 1024;

#[derive(Serialize, Deserialize)]
pub struct Layout {
    passages: Vec<Passage>,
    pub tables: Vec<Table>,
    pub notes: ReadingNotes,
    pub has_images: bool,
}

/// Where a report names itself.
struct Printed {
    cover: Vec<String>,
    margins: Vec<String>,
}

impl Layout {
    pub fn blocks(&self) -> Vec<Block> {
        let block = |passage: &Passage| Block {
            pages: passage.pages.clone(),
            ..Block::new(Text::new(&passage.text, None), passage.role, Gap::Wall)
        };
        self.passages.iter().map(block).collect()
    }
}

pub fn is_pdf(file: &[u8]) -> bool {
    header(file).is_some()
}

/// Where the PDF starts. A web server can put a few lines before it, but so can a text that speaks of PDFs.
fn header(file: &[u8]) -> Option<usize> {
    let at = memmem::find(&file[..file.len().min(EDGE_BYTES)], b"%PDF-")?;
    let has_objects = || memmem::find(&file[at..], b"endstream").is_some();
    (file[..at].trim_ascii().is_empty() || has_objects()).then_some(at)
}

pub fn lay_out(file: &[u8]) -> Result<Layout, PdfError> {
    isolation::lay_out(&file[header(file).unwrap_or(0)..])
}

/// A file is added to at its end, so it can have several closing marks. Other programs can leave anything after the last.
fn is_truncated(file: &[u8]) -> bool {
    let end = memmem::rfind(file, b"startxref").or_else(|| memmem::rfind(file, b"%%EOF"));
    end.is_none_or(|end| memmem::find(&file[end..], b" obj").is_some())
}

/// `on_page` is told the number of pages, as each is read.
fn lay_out_here(file: Vec<u8>, mut on_page: impl FnMut(u16)) -> Result<Layout, PdfError> {
    let truncated = is_truncated(&file);
    let pdf = Pdf::new(file).map_err(|error| match error {
        LoadPdfError::Decryption(_) => PdfError::Locked,
        LoadPdfError::Invalid => PdfError::Damaged,
    })?;
    if pdf.pages().len() > MAX_PAGES {
        return Err(PdfError::TooManyPages);
    }
    let (mut canvas, mut legibility, mut pages) = (Canvas::new(&pdf), Legibility::default(), Vec::new());
    let mut has_images = false;
    for page in pdf.pages().iter() {
        // A fault of the library's on one page need not cost the others.
        let drawing = catch_unwind(AssertUnwindSafe(|| canvas.draw(page)))
            .unwrap_or_else(|_| Drawing { is_damaged: true, ..Drawing::default() });
        let mut page = layout::Page::new(&drawing);
        legibility.sift(&drawing, &mut page);
        has_images |= drawing.has_images;
        pages.push(page);
        on_page(pdf.pages().len() as u16);
    }
    let (passages, tables, printed) = layout::arrange(&mut pages);
    let unread_pages = legibility.finish(&pages);
    // A file that lost its fonts with its end only seems garbled.
    let unread_pages = unread_pages.map_err(|cause| if truncated { PdfError::Damaged } else { cause })?;
    let saved_in = pdf.metadata().creation_date.map(|date| date.year as i16);
    let title = text_string(pdf.metadata().title.as_deref().unwrap_or_default());
    let proposal = proposal::propose(&passages, &printed, &title, saved_in);
    Ok(Layout {
        passages,
        tables,
        has_images,
        notes: ReadingNotes { unread_pages, proposal, truncated, ..ReadingNotes::default() },
    })
}

/// A string that is not drawn, which is in UTF-16 if it has a byte-order mark, and else nearly in Windows-1252.
fn text_string(bytes: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned()
}
