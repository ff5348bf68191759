//! One document of a filing, on its way from source to sentences.

use super::block::Block;
use super::html::{self, Facts};
use super::prose::{self, Keep};
use super::{Cover, Document, FileType, ReadError, ReadingNotes, annual_report, cover, format, items, pages, plain};

pub struct Part<'a> {
    blocks: Vec<Block>,
    facts: Facts,
    keep: Keep,
    /// The text that spans count in.
    source: Option<&'a str>,
    unclosed: bool,
}

impl<'a> Part<'a> {
    /// A file with no SGML around it: a primary document, or whatever a user pasted.
    pub fn bare(text: &'a str) -> Result<Self, ReadError> {
        if format::is_html(text, false) {
            return Self::html(text, Keep::Fragment);
        }
        let keep = if plain::is_filing(text) { Keep::Filing } else { Keep::Everything };
        Ok(Self { source: Some(text), ..Self::plain(text, keep)? })
    }

    /// A document that is known to belong to a filing.
    pub fn enclosed(text: &'a str) -> Result<Self, ReadError> {
        if format::is_html(text, true) { Self::html(text, Keep::Filing) } else { Self::plain(text, Keep::Filing) }
    }

    /// The blocks of a PDF.
    pub fn printed(blocks: Vec<Block>) -> Self {
        Self { blocks, facts: Facts::default(), keep: Keep::Report, source: None, unclosed: false }
    }

    fn html(text: &str, keep: Keep) -> Result<Self, ReadError> {
        let html::Layout { blocks, facts, unclosed } = html::lay_out(text)?;
        Ok(Self { blocks, facts, keep, source: None, unclosed })
    }

    fn plain(text: &str, keep: Keep) -> Result<Self, ReadError> {
        let blocks = plain::lay_out(text, keep == Keep::Filing)?;
        Ok(Self { blocks, facts: Facts::default(), keep, source: None, unclosed: false })
    }

    /// Reads this as the main document. Facts that `stated` has already win over its own.
    pub fn into_main(mut self, stated: Cover) -> Result<Document, ReadError> {
        let cover = match self.keep {
            Keep::Everything => stated,
            _ => cover::complete(stated, &self.facts, &self.blocks)?,
        };
        let keep = if matches!(self.keep, Keep::Fragment | Keep::Report) && cover.form.is_some() {
            Keep::Filing
        } else {
            self.keep
        };
        // Other forms number their Items in other ways.
        let is_10k = keep != Keep::Report && cover.form.as_ref().is_none_or(|form| form.starts_with("10-K"));
        if is_10k {
            items::mark_form(&mut self.blocks);
        }
        // A PDF's layout has mended its own page breaks, by the places of its text.
        let blocks = if self.keep == Keep::Report { self.blocks } else { pages::mend(self.blocks, keep) };
        let mut sentences = Vec::new();
        prose::add_sentences(&mut sentences, &blocks, keep, self.source)?;
        if sentences.is_empty() && keep == Keep::Fragment {
            prose::add_sentences(&mut sentences, &blocks, Keep::Everything, None)?;
        }
        Ok(Document {
            format: if self.source.is_some() { FileType::Text } else { FileType::Html },
            refers_to_annual_report: is_10k && keep == Keep::Filing && annual_report::is_referred_to(&blocks),
            has_annual_report: false,
            notes: ReadingNotes { truncated: self.unclosed, ..ReadingNotes::default() },
            cover,
            sentences,
            ..Document::default()
        })
    }

    /// Reads this as a part of Exhibit 13.
    pub fn append_to(mut self, document: &mut Document) -> Result<(), ReadError> {
        items::mark_annual_report(&mut self.blocks);
        let before = document.sentences.len();
        prose::add_sentences(&mut document.sentences, &pages::mend(self.blocks, self.keep), self.keep, None)?;
        document.has_annual_report |= document.sentences.len() > before;
        Ok(())
    }
}
