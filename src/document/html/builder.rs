//! Turns tags and text into blocks.

use super::Layout;
use super::cells::Cells;
use super::hiding::Hiding;
use super::placed::{self, Piece};
use super::raw::Raw;
use super::style::{Placement, RaisedClasses, Style};
use super::table::Table;
use super::tags::{Attribute, Element, Tag, Visitor};
use crate::cancellation::checkpoint;
use crate::document::block::{Block, Gap, Role};
use crate::document::prose::marker;
use crate::document::text::Text;
use crate::document::{MAX_LINES, ReadError, plain};

#[derive(Default)]
pub struct Builder {
    layout: Layout,
    table: Table,
    cells: Cells,
    /// The text of the block being read, its role, the gap before it, and its coordinates.
    raw: Raw,
    role: Role,
    gap: Gap,
    place: Option<Placement>,
    /// The blocks with coordinates since the last one with none.
    placed: Vec<Piece>,
    pub hiding: Hiding,
    /// The style sheet being read.
    sheet: Option<Vec<u8>>,
    raised_classes: RaisedClasses,
    /// For each open `div`, whether it is styled as inline.
    divs: Vec<bool>,
    is_preformatted: bool,
    after_break: bool,
    is_full: bool,
}

impl Builder {
    pub fn new(hiding: Hiding, is_preformatted: bool) -> Self {
        Self { hiding, is_preformatted, ..Self::default() }
    }

    pub fn finish(mut self) -> Result<Layout, ReadError> {
        self.end_block(Gap::Paragraph);
        self.end_placed();
        self.table.end(&mut self.layout.blocks);
        self.cells.end();
        if self.is_full {
            Err(ReadError::TooManyLines)
        } else {
            Ok(Layout { tables: self.cells.tables.kept, ..self.layout })
        }
    }

    fn end_block(&mut self, gap: Gap) {
        checkpoint();
        self.is_full |= self.layout.blocks.len() + self.placed.len() > MAX_LINES;
        if self.is_preformatted && !self.is_full {
            self.end_placed();
            self.extend(plain::lay_out(&self.raw.text(), true));
        } else if let text = Text::new(&self.raw.text(), None)
            && !text.is_empty()
            && !self.is_full
        {
            self.push(text);
        }
        self.raw.clear();
        self.gap = self.gap.max(gap);
    }

    fn end_placed(&mut self) {
        if !self.placed.is_empty() {
            let pieces = std::mem::take(&mut self.placed);
            self.extend(placed::lay_out(pieces));
        }
    }

    fn extend(&mut self, blocks: Result<Vec<Block>, ReadError>) {
        self.is_full |= blocks.is_err();
        self.layout.blocks.extend(blocks.into_iter().flatten());
    }

    fn push(&mut self, text: Text) {
        if self.table.is_open() {
            self.cells.add_text(&text);
        }
        let block = Block::new(text, self.role, std::mem::take(&mut self.gap));
        self.after_break = false;
        let below = self.placed.last().filter(|_| block.gap == Gap::Line).map(|piece| piece.place.next_line());
        if let Some(place) = self.place.take().or(below).filter(|_| !self.table.is_open()) {
            return self.placed.push(Piece { place, block });
        }
        self.end_placed();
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
        self.layout.facts.open(tag, self.hiding.is_on());
        self.hiding.open(tag.element);
        if self.hiding.is_on() {
            return;
        }
        let style = Style::parse(tag.get(Attribute::Style));
        let gap = if style.breaks_page { Gap::Page } else { Gap::Paragraph };
        let is_raised = style.is_raised || self.raised_classes.include(tag.get(Attribute::Class));
        self.raw.open(tag.element, tag.element == Element::Superscript || is_raised);
        if style.place.is_some() && !self.table.is_open() && !self.is_preformatted {
            self.end_block(gap);
            self.place = style.place;
        }
        match tag.element {
            Element::Title | Element::Code | Element::XbrlHeader => {
                self.hiding.start(tag.element);
                self.sheet = (tag.element == Element::Code).then(Vec::new);
            }
            // A paragraph's end tag is optional, so a hidden one could hide all that follows.
            Element::Div | Element::Span | Element::Table if style.is_hidden => self.hiding.start(tag.element),
            Element::Html => self.layout.is_closed = Some(false),
            Element::Span if style.is_indented => self.raw.extend(b" "),
            Element::Break if self.is_preformatted => self.raw.extend(b"\n"),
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
                self.end_placed();
                self.role = Role::Paragraph;
                self.table.open(tag.element, &mut self.layout.blocks);
                if tag.element == Element::Table {
                    self.cells.end();
                    self.cells.start(self.layout.blocks.last().map_or("", |above| &above.text));
                }
                self.cells.open(tag);
            }
            _ => {}
        }
    }

    fn close(&mut self, element: Element) {
        self.layout.facts.close(element);
        if let Some(sheet) = self.sheet.take() {
            self.raised_classes.add_sheet(&sheet);
        }
        if self.hiding.is_on() {
            return self.hiding.close(element);
        }
        self.raw.close(element);
        match element {
            Element::Html | Element::Body => self.layout.is_closed = Some(true),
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
                self.cells.end();
            }
            _ => {}
        }
    }

    fn text(&mut self, bytes: &[u8]) {
        self.layout.facts.text(bytes);
        if !self.hiding.is_on() {
            self.raw.extend(bytes);
        } else if let Some(sheet) = &mut self.sheet {
            sheet.extend_from_slice(bytes);
        }
    }

    fn awaits_end(&self) -> bool {
        self.hiding.awaits_end()
    }
}
