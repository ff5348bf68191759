//! Places the glyphs of the strings that a page shows, by the text state of ISO 32000, section 9.3.

use std::rc::Rc;

use hayro_font::kurbo::{Affine, Point, Vec2};

use super::Glyph;
use super::fonts::Font;
use super::ink::Ink;
use super::paint::{Paint, Showing};

/// The part of the graphics state that text has.
#[derive(Clone)]
pub struct Type<'a> {
    pub font: Option<Rc<Font<'a>>>,
    pub size: f64,
    pub letter_spacing: f64,
    pub word_spacing: f64,
    pub stretch: f64,
    pub leading: f64,
    pub rise: f64,
    pub mode: u8,
}

impl Default for Type<'_> {
    fn default() -> Self {
        Self {
            font: None,
            size: 0.0,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
            mode: 0,
        }
    }
}

impl Type<'_> {
    fn showing(&self, ink: &Ink) -> Showing {
        match self.mode {
            3 => Showing::Invisible,
            0 if ink.opacity == 0.0 => Showing::Invisible,
            _ if ink.is_in_mask => Showing::Plain,
            0 if ink.is_white => Showing::White,
            0 if !ink.is_faint() => ink.colour.map_or(Showing::Plain, Showing::Coloured),
            _ => Showing::Plain,
        }
    }
}

#[derive(Default)]
pub struct TypeSetter {
    line_start: Affine,
    cursor: Affine,
    /// What the file says that the coming glyphs stand for. The first takes it all, and leaves it empty.
    pub actual_text: Option<Vec<char>>,
}

impl TypeSetter {
    pub fn start_at(&mut self, matrix: Affine) {
        (self.line_start, self.cursor) = (matrix, matrix);
    }

    pub fn new_line(&mut self, x: f64, y: f64) {
        self.start_at(self.line_start.pre_translate(Vec2::new(x, y)));
    }

    /// Moves back by thousandths of the type's size, as the numbers between strings do.
    pub fn kern(&mut self, thousandths: f64, style: &Type) {
        self.advance(-thousandths / 1000.0 * style.size * style.stretch);
    }

    fn advance(&mut self, distance: f64) {
        self.cursor = self.cursor.pre_translate(Vec2::new(distance, 0.0));
    }

    pub fn show(&mut self, string: &[u8], style: &Type, transform: Affine, ink: &Ink, paint: &mut Paint) {
        let Some(font) = &style.font else { return };
        let to_page = transform * self.cursor;
        let [a, b, c, d, ..] = to_page.as_coeffs();
        let sign = (style.size * style.stretch).signum();
        let angle = if b == 0.0 && a * sign > 0.0 { 0.0 } else { (b * sign).atan2(a * sign).to_degrees().round() };
        let upright = if angle == 0.0 { to_page } else { Affine::rotate(-angle.to_radians()) * to_page };
        let size = ((a * d - b * c) / a.hypot(b) * style.size * font.em).abs();
        let (showing, mut pen) = (style.showing(ink), 0.0);
        font.for_each_letter(string, |letter| {
            let width = letter.width * style.size * style.stretch;
            let middle = to_page * Point::new(pen + width / 2.0, style.rise + style.size * font.em * 0.3);
            let actual_text = self.actual_text.as_mut().map(std::mem::take);
            let text = actual_text.as_deref().unwrap_or(&letter.text);
            if ink.clip.contains(middle) && size.is_finite() {
                let start = upright * Point::new(pen, style.rise);
                let step = ((upright * Point::new(pen + width, style.rise)).x - start.x) / text.len().max(1) as f64;
                // A glyph that stands for nothing still takes up room, which must not pass for a space.
                for (index, &character) in (0..).zip(if text.is_empty() { &['\0'] } else { text }) {
                    let left = start.x + step * f64::from(index);
                    let glyph = Glyph {
                        character,
                        left: left as f32,
                        right: (left + step) as f32,
                        baseline: start.y as f32,
                        size: size as f32,
                        angle: angle as i16,
                        face: font.face,
                    };
                    paint.glyph(glyph, middle, showing);
                }
            }
            let spacing = style.letter_spacing + if letter.is_code_32 { style.word_spacing } else { 0.0 };
            pen += width + spacing * style.stretch;
        });
        self.advance(pen);
    }
}
