//! The characters and widths that a font's codes stand for.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use hayro_cmap::BfString;
use hayro_font::{CMapResolverFn, CharCode, FontCache, FontGlyph, FontQuery, FontResolverFn, UNITS_PER_EM};
use hayro_syntax::object::{Dict, Name, ObjRef};

use super::UNKNOWN;

/// Fonts whose letters are pictures, by a part of their names.
const SYMBOL_FONTS: [&str; 4] = ["wingding", "webding", "dingbat", "awesome"];

pub struct Fonts<'a> {
    parsed: FontCache<'a>,
    known: HashMap<ObjRef, Rc<Font<'a>>>,
    faces: HashMap<String, u16>,
    substitutes: FontResolverFn,
    character_maps: CMapResolverFn,
}

impl<'a> Fonts<'a> {
    pub fn new() -> Self {
        Self {
            parsed: FontCache::new(),
            known: HashMap::default(),
            faces: HashMap::default(),
            substitutes: Arc::new(|query| match query {
                FontQuery::Standard(font) => Some(font.get_font_data()),
                FontQuery::Fallback(font) => Some(font.pick_standard_font().get_font_data()),
            }),
            character_maps: Arc::new(hayro_cmap::load_embedded),
        }
    }

    /// The font that a page's list of `fonts` has under `name`.
    pub fn get(&mut self, fonts: &Dict<'a>, name: &Name) -> Rc<Font<'a>> {
        let reference = fonts.get_ref(name);
        if let Some(font) = reference.and_then(|reference| self.known.get(&reference)) {
            return font.clone();
        }
        let font = Rc::new(self.load(&fonts.get(name).unwrap_or_default()));
        self.known.extend(reference.map(|reference| (reference, font.clone())));
        font
    }

    fn load(&mut self, dict: &Dict<'a>) -> Font<'a> {
        let name = dict.get::<Name>("BaseFont").map(|name| name.as_str().to_ascii_lowercase()).unwrap_or_default();
        // A file can hold many subsets of one typeface, each named with a tag and a plus sign before it.
        let name = name.rsplit('+').next().unwrap_or_default();
        let next_face = self.faces.len() as u16;
        Font {
            parsed: self.parsed.font(dict, &self.substitutes, &self.character_maps),
            face: *self.faces.entry(name.to_owned()).or_insert(next_face),
            is_symbols: SYMBOL_FONTS.iter().any(|part| name.contains(part)),
            em: em_of(dict),
            letters: RefCell::default(),
        }
    }
}

/// A Type 3 font has units of its own, so the size of its type shows only in the box around its glyphs.
fn em_of(font: &Dict) -> f64 {
    let height = || Some((font.get::<[f64; 4]>("FontBBox")?, font.get::<[f64; 6]>("FontMatrix")?));
    let height = height().map(|([_, bottom, _, top], matrix)| ((top - bottom) * matrix[3]).abs());
    height.filter(|&height| height > 0.0 && !(0.5..2.5).contains(&height)).unwrap_or(1.0)
}

pub struct Font<'a> {
    parsed: Option<hayro_font::Font<'a>>,
    pub face: u16,
    is_symbols: bool,
    /// The height of its type at a size of 1.
    pub em: f64,
    letters: RefCell<HashMap<CharCode, Letter>>,
}

/// What one code draws.
pub struct Letter {
    /// More than one character for a ligature.
    pub text: Box<[char]>,
    /// At a size of 1.
    pub width: f64,
    /// Word spacing widens this code alone.
    pub is_code_32: bool,
}

impl Font<'_> {
    pub fn for_each_letter(&self, string: &[u8], mut draw: impl FnMut(&Letter)) {
        let (mut letters, mut at) = (self.letters.borrow_mut(), 0);
        while at < string.len() {
            let byte = CharCode { value: string[at].into(), len: 1 };
            let code = self.parsed.as_ref().map_or(byte, |font| font.read_code(string, at));
            draw(letters.entry(code).or_insert_with(|| self.look_up(code)));
            at += usize::from(code.len.max(1));
        }
    }

    fn look_up(&self, code: CharCode) -> Letter {
        let is_code_32 = code == CharCode { value: 32, len: 1 };
        let Some(font) = &self.parsed else { return Letter { text: [UNKNOWN].into(), width: 0.5, is_code_32 } };
        let text = match font.glyph(font.map_code(code), code) {
            FontGlyph::Outline(glyph) => glyph.as_unicode(),
            FontGlyph::Type3(glyph) => glyph.as_unicode(),
        };
        let text = match text {
            Some(BfString::Char(' ' | '\u{f020}')) => [' '].into(),
            _ if self.is_symbols => ['•'].into(),
            Some(BfString::Char(character)) => [character].into(),
            Some(BfString::String(text)) => text.chars().collect(),
            None => [if is_code_32 { ' ' } else { UNKNOWN }].into(),
        };
        Letter { text, width: font.code_advance(code).x / f64::from(UNITS_PER_EM), is_code_32 }
    }
}
