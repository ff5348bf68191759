//! What a page draws: its glyphs with their places, and the shapes that bear on reading them.

mod content;
mod fonts;
mod ink;
mod layers;
mod paint;
mod stream;
mod type_setter;

use hayro_font::kurbo::Rect;
use hayro_syntax::Pdf;
use hayro_syntax::page::Page;

use content::Interpreter;
use fonts::Fonts;
use layers::Layers;

/// Stands for a glyph whose font does not say what character it is.
pub const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// One character on a page. Places are in points, in a frame that is turned with the text, so that `left` to `right`
/// is always the direction of reading and `baseline` grows from one line to the next.
#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub character: char,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// In degrees, clockwise from upright.
    pub angle: i16,
    /// Equal for the same typeface and weight throughout a file.
    pub face: u16,
}

#[derive(Debug, Default)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    /// Those that a reader would see, in the order in which they are drawn.
    pub glyphs: Vec<Glyph>,
    /// Shapes small enough to be the bullets of a list.
    pub dots: Vec<Rect>,
    /// Enough of the page to hold a paragraph is an image, or curves such as lettering is turned into.
    pub is_picture: bool,
    pub has_images: bool,
    /// Some of the page's content is missing from the file, or cannot be decoded.
    pub is_damaged: bool,
}

/// Draws the pages of one file, which share their fonts.
pub struct Canvas<'a> {
    fonts: Fonts<'a>,
    layers: Layers,
}

impl<'a> Canvas<'a> {
    pub fn new(pdf: &Pdf) -> Self {
        Self { fonts: Fonts::new(), layers: Layers::of(pdf) }
    }

    pub fn draw(&mut self, page: &Page<'a>) -> Drawing {
        Interpreter::new(page, &mut self.fonts, &self.layers).run_page(page)
    }
}
