//! One document of a filing, on its way from source to sentences.

use super::block::Block;
use super::html::{self, Facts};
use super::items::twenty_f;
use super::prose::{self, Keep};
use super::{
    Cover, Document, FileType, ReadError, ReadingNotes, Table, annual_report, cover, ending, format, items, pages,
    plain,
};

pub struct Part<'a> {
    /// The pages that a PDF has before a form's cover.
    front: Vec<Block>,
    blocks: Vec<Block>,
    facts: Facts,
    tables: Vec<Table>,
    keep: Keep,
    /// The text that spans count in.
    source: Option<&'a str>,
    is_pdf: bool,
    /// Whether it has its closing tag. `None` if it has no wrapper to show that.
    is_closed: Option<bool>,
}

impl<'a> Part<'a> {
    fn new(blocks: Vec<Block>, keep: Keep) -> Self {
        let (front, facts, tables) = Default::default();
        Self { front, blocks, facts, tables, keep, source: None, is_pdf: false, is_closed: None }
    }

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
    pub fn printed(mut blocks: Vec<Block>) -> Self {
        let Some(cover) = cover::find_in_pdf(&blocks) else {
            return Self { is_pdf: true, ..Self::new(blocks, Keep::Report) };
        };
        let form = blocks.split_off(cover);
        Self { front: blocks, is_pdf: true, ..Self::new(form, Keep::Filing) }
    }

    fn html(text: &str, keep: Keep) -> Result<Self, ReadError> {
        let html::Layout { blocks, facts, tables, is_closed } = html::lay_out(text)?;
        Ok(Self { facts, tables, is_closed, ..Self::new(blocks, keep) })
    }

    fn plain(text: &str, keep: Keep) -> Result<Self, ReadError> {
        let blocks = plain::lay_out(text, keep == Keep::Filing)?;
        Ok(Self { tables: plain::tables(text), ..Self::new(blocks, keep) })
    }

    /// Reads this as the main document. Facts that `stated` has already win over its own.
    pub fn into_main(mut self, stated: Cover) -> Result<Document, ReadError> {
        let cover = match self.keep {
            Keep::Everything | Keep::Report => stated,
            _ => cover::complete(stated, &self.facts, &self.blocks)?,
        };
        let keep = if self.keep == Keep::Fragment && cover.form.is_some() { Keep::Filing } else { self.keep };
        // Other forms number their Items in other ways.
        let may_be_form = cover.form.is_none() && !self.is_pdf;
        let is_20f = cover.is_20f() || may_be_form && twenty_f::is_evident(&self.blocks);
        let is_10k = !is_20f && (may_be_form || cover.is_10k());
        if is_20f {
            twenty_f::mark_form(&mut self.blocks);
        } else if is_10k {
            items::mark_form(&mut self.blocks);
        }
        // A PDF's layout has mended its own page breaks, by the places of its text.
        let blocks = if self.is_pdf { self.blocks } else { pages::mend(self.blocks, keep) };
        let refers_to_annual_report = keep == Keep::Filing
            && (is_10k && annual_report::is_referred_to(&blocks)
                || is_20f && annual_report::is_referred_to_by_20f(&blocks));
        if refers_to_annual_report && is_10k {
            items::mark_annual_report(&mut self.front);
        }
        let truncated = self.is_closed.map_or_else(|| ending::stops_early(&cover, &blocks), |is_closed| !is_closed);
        let mut sentences = Vec::new();
        prose::add_sentences(&mut sentences, &self.front, Keep::Report, None)?;
        let is_excerpt = truncated && !sentences.is_empty();
        prose::add_sentences(&mut sentences, &blocks, keep, self.source)?;
        if sentences.is_empty() && keep == Keep::Fragment {
            prose::add_sentences(&mut sentences, &blocks, Keep::Everything, None)?;
        }
        Ok(Document {
            format: if self.source.is_some() { FileType::Text } else { FileType::Html },
            refers_to_annual_report,
            has_annual_report: self.front.iter().any(|block| block.item.is_some()),
            is_excerpt,
            notes: ReadingNotes { truncated, ..ReadingNotes::default() },
            cover,
            sentences,
            tables: self.tables,
            ..Document::default()
        })
    }

    /// Reads this as a part of Exhibit 13 or, for a 20-F, of the annual report that it points to.
    pub fn append_to(mut self, document: &mut Document) -> Result<(), ReadError> {
        match document.cover.is_20f() {
            false => items::mark_annual_report(&mut self.blocks),
            true if annual_report::is_one(&self.blocks) => twenty_f::mark_chapters(&mut self.blocks),
            true => return Ok(()),
        }
        let before = document.sentences.len();
        prose::add_sentences(&mut document.sentences, &pages::mend(self.blocks, self.keep), self.keep, None)?;
        document.tables.extend(self.tables);
        document.has_annual_report |= document.sentences.len() > before;
        Ok(())
    }
}
