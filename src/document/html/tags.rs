//! Drives html5gum's tokenizer with buffers that are reused, so that no tag or attribute allocates.

use std::convert::Infallible;

use html5gum::{Emitter, Error, State, Tokenizer};

/// The elements that matter, by what they do to text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Element {
    #[default]
    Inline,
    Span,
    /// A font or a link.
    Font,
    Superscript,
    Div,
    Paragraph,
    Heading,
    ListItem,
    Break,
    Rule,
    Pre,
    Table,
    Row,
    Cell,
    Html,
    Body,
    Title,
    /// A script or style sheet.
    Code,
    XbrlHeader,
    Fact,
    Continuation,
    Context,
    Member,
}

impl Element {
    fn named(name: &[u8]) -> Self {
        match name {
            b"span" => Self::Span,
            b"font" | b"a" => Self::Font,
            b"sup" => Self::Superscript,
            b"td" | b"th" => Self::Cell,
            b"div" => Self::Div,
            b"tr" => Self::Row,
            b"p" | b"ul" | b"ol" | b"dl" | b"dt" | b"dd" | b"center" | b"blockquote" | b"caption" | b"section"
            | b"article" | b"header" | b"footer" | b"nav" | b"aside" | b"main" | b"address" | b"figcaption" => {
                Self::Paragraph
            }
            b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" => Self::Heading,
            b"li" => Self::ListItem,
            b"br" => Self::Break,
            b"hr" | b"page" => Self::Rule,
            b"pre" => Self::Pre,
            b"table" => Self::Table,
            b"html" => Self::Html,
            b"body" => Self::Body,
            b"title" => Self::Title,
            b"script" | b"style" => Self::Code,
            b"ix:header" => Self::XbrlHeader,
            b"ix:nonnumeric" | b"ix:nonfraction" => Self::Fact,
            b"ix:continuation" => Self::Continuation,
            b"xbrli:context" | b"context" => Self::Context,
            b"xbrldi:explicitmember" => Self::Member,
            _ => Self::Inline,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Attribute {
    Style,
    Class,
    Id,
    Name,
    ContextRef,
    ContinuedAt,
    Scale,
    Format,
    Dimension,
    ColumnSpan,
    RowSpan,
}

impl Attribute {
    const COUNT: usize = Self::RowSpan as usize + 1;

    fn wanted(element: Element, name: &[u8]) -> Option<Self> {
        use Element::*;
        Some(match (element, name) {
            (Div | Paragraph | Heading | Span | Font | Table | Break, b"style") => Self::Style,
            (Span | Font, b"class") => Self::Class,
            (Continuation | Context, b"id") => Self::Id,
            (Fact, b"name") => Self::Name,
            (Fact, b"contextref") => Self::ContextRef,
            (Fact | Continuation, b"continuedat") => Self::ContinuedAt,
            (Fact, b"scale") => Self::Scale,
            (Fact, b"format") => Self::Format,
            (Member, b"dimension") => Self::Dimension,
            (Cell, b"colspan") => Self::ColumnSpan,
            (Cell, b"rowspan") => Self::RowSpan,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Tag {
    pub element: Element,
    pub is_self_closing: bool,
    values: [Vec<u8>; Attribute::COUNT],
}

impl Tag {
    /// Empty where the tag has no such attribute.
    pub fn get(&self, attribute: Attribute) -> &[u8] {
        &self.values[attribute as usize]
    }
}

pub trait Visitor {
    fn open(&mut self, tag: &Tag);
    fn close(&mut self, element: Element);
    /// Entities are resolved. A character's bytes can come in separate calls.
    fn text(&mut self, bytes: &[u8]);
    /// Whether the script or style sheet that was just opened runs until its end tag.
    fn awaits_end(&self) -> bool;
}

pub fn visit(html: &str, visitor: &mut impl Visitor) {
    let tags = Tags {
        visitor,
        tag: Tag::default(),
        name: Vec::new(),
        is_end: false,
        attribute_name: Vec::new(),
        attribute: None,
    };
    let Ok(()) = Tokenizer::new_with_emitter(html, tags).finish();
}

struct Tags<'a, V> {
    visitor: &'a mut V,
    tag: Tag,
    name: Vec<u8>,
    is_end: bool,
    attribute_name: Vec<u8>,
    attribute: Option<Attribute>,
}

impl<V> Tags<'_, V> {
    fn begin(&mut self, is_end: bool) {
        self.name.clear();
        self.is_end = is_end;
        self.tag.is_self_closing = false;
    }
}

impl<V: Visitor> Emitter for Tags<'_, V> {
    type Token = Infallible;

    fn emit_string(&mut self, bytes: &[u8]) {
        self.visitor.text(bytes);
    }

    fn init_start_tag(&mut self) {
        self.begin(false);
        self.tag.values.iter_mut().for_each(Vec::clear);
    }

    fn init_end_tag(&mut self) {
        self.begin(true);
    }

    fn push_tag_name(&mut self, bytes: &[u8]) {
        self.name.extend_from_slice(bytes);
    }

    fn set_self_closing(&mut self) {
        self.tag.is_self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.attribute_name.clear();
        self.attribute = None;
    }

    fn push_attribute_name(&mut self, bytes: &[u8]) {
        self.attribute_name.extend_from_slice(bytes);
    }

    fn init_attribute_value(&mut self) {
        self.attribute = Attribute::wanted(Element::named(&self.name), &self.attribute_name);
    }

    fn push_attribute_value(&mut self, bytes: &[u8]) {
        if let Some(attribute) = self.attribute {
            self.tag.values[attribute as usize].extend_from_slice(bytes);
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        self.tag.element = Element::named(&self.name);
        if !self.is_end {
            self.visitor.open(&self.tag);
        }
        // Inline XBRL is XML, where `<td/>` and `<div/>` are whole elements.
        if self.is_end || self.tag.is_self_closing {
            self.visitor.close(self.tag.element);
            return None;
        }
        (self.tag.element == Element::Code && self.visitor.awaits_end()).then_some(State::RawText)
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end && Element::named(&self.name) == Element::Code
    }

    #[inline]
    fn should_emit_errors(&mut self) -> bool {
        false
    }

    #[inline]
    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn emit_eof(&mut self) {}
    fn emit_error(&mut self, _: Error) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn set_force_quirks(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
