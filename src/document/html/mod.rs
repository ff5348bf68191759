//! Lays HTML and inline XBRL out as blocks, in one pass and with no tree.

mod facts;
mod style;
mod table;
mod tags;

pub use facts::{Concept, Fact, Facts};
use style::Style;
use table::Table;
use tags::{Attribute, Element, Tag, Visitor};

use super::block::{Block, Gap, Role};
use super::prose::marker;
use super::text::Text;
use super::{MAX_LINES, ReadError, plain};

#[derive(Default)]
pub struct Layout {
    pub blocks: Vec<Block>,
    pub facts: Facts,
    /// `<html>` was opened, and neither it nor its body closed.
    pub unclosed: bool,
}

pub fn lay_out(html: &str) -> Result<Layout, ReadError> {
    let mut builder = Builder::default();
    tags::visit(html, &mut builder);
    builder.end_block(Gap::Paragraph);
    builder.table.end(&mut builder.layout.blocks);
    if builder.is_full { Err(ReadError::TooManyLines) } else { Ok(builder.layout) }
}

#[derive(Default)]
struct Builder {
    layout: Layout,
    table: Table,
    /// The text of the block being read, its role, and the gap before it.
    raw: Vec<u8>,
    role: Role,
    gap: Gap,
    /// The element that hides the current text, and how many of its kind are open.
    hidden: Option<(Element, usize)>,
    /// For each open `div`, whether it is styled as inline.
    divs: Vec<bool>,
    is_preformatted: bool,
    after_break: bool,
    is_full: bool,
}

impl Builder {
    fn end_block(&mut self, gap: Gap) {
        self.is_full |= self.layout.blocks.len() > MAX_LINES;
        if !self.raw.is_empty() && !self.is_full {
            let raw = String::from_utf8_lossy(&self.raw);
            if self.is_preformatted {
                match plain::lay_out(&raw, true) {
                    Ok(blocks) => self.layout.blocks.extend(blocks),
                    Err(_) => self.is_full = true,
                }
            } else if let text = Text::new(&raw, None)
                && !text.is_empty()
            {
                self.push(text);
            }
            self.raw.clear();
        }
        self.gap = self.gap.max(gap);
    }

    fn push(&mut self, text: Text) {
        let block = Block::new(text, self.role, std::mem::take(&mut self.gap));
        self.after_break = false;
        match self.layout.blocks.last_mut() {
            // A bullet that floats beside its text is an element of its own.
            Some(last)
                if !self.table.is_open()
                    && last.text.starts_with(marker::is_bullet)
                    && marker::is_alone(&last.text) =>
            {
                last.text.append(" ", &block.text);
            }
            _ => self.layout.blocks.push(block),
        }
    }

    fn line_break(&mut self) {
        self.end_block(Gap::Line);
        if std::mem::replace(&mut self.after_break, true) {
            self.gap = self.gap.max(Gap::Paragraph);
        }
    }
}

impl Visitor for Builder {
    fn open(&mut self, tag: &Tag) {
        self.layout.facts.open(tag, self.hidden.is_some());
        if let Some((element, depth)) = &mut self.hidden {
            *depth += usize::from(*element == tag.element);
            if *element != Element::Title || tag.element != Element::Body {
                return;
            }
            self.hidden = None;
        }
        let style = Style::parse(tag.get(Attribute::Style));
        let gap = if style.breaks_page { Gap::Page } else { Gap::Paragraph };
        match tag.element {
            Element::Title | Element::Code | Element::XbrlHeader => self.hidden = Some((tag.element, 1)),
            // A paragraph's end tag is optional, so a hidden one could hide all that follows.
            Element::Div | Element::Span | Element::Table if style.is_hidden => self.hidden = Some((tag.element, 1)),
            Element::Html => self.layout.unclosed = true,
            Element::Span if style.is_indented => self.raw.push(b' '),
            Element::Break if self.is_preformatted => self.raw.push(b'\n'),
            Element::Rule if self.is_preformatted => self.raw.extend(b"\n<PAGE>\n"),
            Element::Pre => {
                self.end_block(gap);
                self.is_preformatted = true;
            }
            _ if self.is_preformatted => {}
            Element::Div => {
                self.divs.push(style.is_inline);
                if !style.is_inline {
                    self.end_block(gap);
                }
            }
            Element::Break if !style.breaks_page => self.line_break(),
            Element::Paragraph | Element::Break => self.end_block(gap),
            Element::Rule => self.end_block(Gap::Page),
            Element::Heading | Element::ListItem => {
                self.end_block(gap.max(Gap::Wall));
                self.role = if tag.element == Element::Heading { Role::Heading } else { Role::ListItem };
            }
            Element::Table | Element::Row | Element::Cell => {
                self.end_block(gap);
                self.role = Role::Paragraph;
                self.table.open(tag.element, &mut self.layout.blocks);
            }
            _ => {}
        }
    }

    fn close(&mut self, element: Element) {
        self.layout.facts.close(element);
        if let Some((hider, depth)) = &mut self.hidden {
            *depth -= usize::from(*hider == element);
            self.hidden.take_if(|(_, depth)| *depth == 0);
            return;
        }
        match element {
            Element::Html | Element::Body => self.layout.unclosed = false,
            Element::Pre => {
                self.end_block(Gap::Paragraph);
                self.is_preformatted = false;
            }
            _ if self.is_preformatted => {}
            Element::Div if self.divs.pop() == Some(true) => {}
            Element::Div | Element::Paragraph | Element::Cell | Element::Row => self.end_block(Gap::Paragraph),
            Element::Heading | Element::ListItem => {
                self.end_block(Gap::Paragraph);
                self.role = Role::Paragraph;
            }
            Element::Table => {
                self.end_block(Gap::Paragraph);
                self.table.close(&mut self.layout.blocks);
            }
            _ => {}
        }
    }

    fn text(&mut self, bytes: &[u8]) {
        self.layout.facts.text(bytes);
        if self.hidden.is_none() {
            self.raw.extend_from_slice(bytes);
        }
    }
}
