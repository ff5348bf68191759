//! The few CSS properties that change what text says.

use std::sync::LazyLock;

use foldhash::HashSet;
use regex::bytes::Regex;

/// In pixels, as are all lengths here.
const EM: f32 = 16.0;
/// Less than this only aligns text with its neighbour.
const LEAST_RISE: f32 = 2.0;
/// The largest type that counts as raised where it is aligned with the top of its line.
const SMALL_TYPE: f32 = 10.5;

#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub is_hidden: bool,
    pub is_inline: bool,
    pub breaks_page: bool,
    /// Set off from the text before it, as by a tab.
    pub is_indented: bool,
    pub is_raised: bool,
    /// Where it is put on its page, whatever comes before it.
    pub place: Option<Placement>,
}

#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub top: f32,
    pub left: f32,
    pub font_size: Option<f32>,
    pub is_bold: bool,
}

impl Style {
    pub fn parse(css: &[u8]) -> Self {
        let mut style = Self::default();
        let (mut top, mut bottom, mut left, mut font_size) = (&[][..], &[][..], &[][..], &[][..]);
        let (mut is_relative, mut is_bold, mut is_at_top) = (false, false, false);
        for colon in memchr::memchr_iter(b':', css) {
            let (before, value) = (css[..colon].trim_ascii_end(), css[colon + 1..].trim_ascii_start());
            let ends = |name: &[u8]| {
                before.len() >= name.len() && before[before.len() - name.len()..].eq_ignore_ascii_case(name)
            };
            let property = |name: &[u8]| ends(name) && !before[..before.len() - name.len()].ends_with(b"-");
            let is = |word: &[u8]| starts(value, word);
            match before.last().map(u8::to_ascii_lowercase) {
                Some(b'y') if ends(b"display") => (style.is_hidden, style.is_inline) = (is(b"none"), is(b"inline")),
                Some(b'e' | b'r') if is(b"always") || is(b"page") => {
                    style.breaks_page |= ends(b"break-before") || ends(b"break-after");
                }
                Some(b'e') if property(b"font-size") => font_size = value,
                Some(b'm') if property(b"bottom") => bottom = value,
                Some(b'n') if property(b"font-variant-position") => style.is_raised |= is(b"super"),
                Some(b'n') if property(b"position") => is_relative = is(b"relative"),
                Some(b'n') if property(b"vertical-align") => {
                    is_at_top = is(b"top") || is(b"text-top");
                    style.is_raised |= is(b"super") || pixels(value).is_some_and(|rise| rise >= LEAST_RISE);
                }
                Some(b'p') if property(b"top") => top = value,
                Some(b't') if property(b"padding-left") => style.is_indented = !is(b"0") && !is(b"-"),
                Some(b't') if property(b"font-weight") => is_bold = is(b"bold") || is(b"7"),
                Some(b't') if property(b"left") => left = value,
                _ => {}
            }
        }
        style.is_raised |= is_at_top && is_small(font_size);
        if is_relative {
            style.is_raised |= pixels(top).map(|top| -top).or(pixels(bottom)).is_some_and(|rise| rise >= LEAST_RISE);
        } else if let Some((top, left)) = pixels(top).zip(pixels(left)) {
            style.place = Some(Placement { top, left, font_size: pixels(font_size), is_bold });
        }
        style
    }
}

fn starts(value: &[u8], word: &[u8]) -> bool {
    value.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// The number that a value starts with, and what follows it.
fn number(value: &[u8]) -> Option<(f32, &[u8])> {
    let length = value.iter().take(16).take_while(|byte| byte.is_ascii_digit() || b".-".contains(byte)).count();
    Some((str::from_utf8(&value[..length]).ok()?.parse().ok()?, &value[length..]))
}

fn pixels(value: &[u8]) -> Option<f32> {
    let (number, unit) = number(value)?;
    let units: [(&[u8], f32); 6] =
        [(b"pt", 4.0 / 3.0), (b"em", EM), (b"rem", EM), (b"ex", EM / 2.0), (b"in", 96.0), (b"%", EM / 100.0)];
    Some(number * units.into_iter().find(|(name, _)| starts(unit, name)).map_or(1.0, |(_, size)| size))
}

fn is_small(font_size: &[u8]) -> bool {
    let is_relative = number(font_size).is_some_and(|(_, unit)| starts(unit, b"%") || starts(unit, b"em"));
    starts(font_size, b"smaller")
        || pixels(font_size).is_some_and(|size| size <= if is_relative { EM * 0.85 } else { SMALL_TYPE })
}

/// The classes that a page's own style sheets raise.
#[derive(Default)]
pub struct RaisedClasses(HashSet<Vec<u8>>);

impl RaisedClasses {
    pub fn add_sheet(&mut self, sheet: &[u8]) {
        static CLASS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?-u)\.([\w-]+)\s*(?:,|$)").expect("a valid pattern"));
        for rule in sheet.split(|&byte| byte == b'}') {
            if let Some(brace) = memchr::memrchr(b'{', rule)
                && Style::parse(&rule[brace..]).is_raised
            {
                self.0.extend(CLASS.captures_iter(&rule[..brace]).map(|found| found[1].to_vec()));
            }
        }
    }

    pub fn include(&self, classes: &[u8]) -> bool {
        !self.0.is_empty() && classes.split(u8::is_ascii_whitespace).any(|class| self.0.contains(class))
    }
}
