//! Text on one line with single spaces, which remembers where it came from.

use std::ops::{Deref, Range};

#[derive(Debug, Clone, Default)]
pub struct Text {
    string: String,
    /// Pairs of byte offsets, here and in the source, from which the two run in step. Empty for markup.
    anchors: Vec<(u32, u32)>,
}

impl Text {
    /// Cleans `raw`, which starts at byte `origin` of the source if that is plain text.
    pub fn new(raw: &str, origin: Option<usize>) -> Self {
        let mut text = Self::default();
        let (mut at, mut space) = (0, false);
        while let Some(c) = raw[at..].chars().next() {
            let mut buffer = [0; 4];
            let (piece, length) = if c.is_ascii_graphic() {
                let length = clean_run(&raw.as_bytes()[at..]);
                (&raw[at..at + length], length)
            } else {
                (spell(c, &mut buffer), c.len_utf8())
            };
            if piece == " " {
                space = !text.is_empty();
            } else if !piece.is_empty() {
                text.string.reserve(if text.is_empty() { raw.len() - at } else { 0 });
                if std::mem::take(&mut space) {
                    text.string.push(' ');
                }
                if let Some(origin) = origin {
                    text.anchor(origin + at);
                }
                text.string.push_str(piece);
            }
            at += length;
        }
        text
    }

    /// Notes that what comes next is from this byte of the source.
    fn anchor(&mut self, source: usize) {
        let (here, source) = (self.string.len() as u32, source as u32);
        if self.anchors.last().is_none_or(|&(last_here, last_source)| here - last_here != source - last_source) {
            self.anchors.push((here, source));
        }
    }

    pub fn append(&mut self, separator: &str, other: &Self) {
        self.string.push_str(separator);
        let shift = self.string.len() as u32;
        self.anchors.extend(other.anchors.iter().map(|&(here, source)| (here + shift, source)));
        self.string.push_str(other);
    }

    pub fn pop(&mut self) {
        self.string.pop();
        self.anchors.pop_if(|&mut (here, _)| here as usize >= self.string.len());
    }

    /// Cuts out `parts`, which are in order.
    pub fn remove(&mut self, parts: &[Range<usize>]) {
        if parts.is_empty() {
            return;
        }
        let whole = std::mem::take(self);
        let starts = [0].into_iter().chain(parts.iter().map(|part| part.end));
        for (start, end) in starts.zip(parts.iter().map(|part| part.start).chain([whole.len()])) {
            let later = &whole.anchors[whole.anchors.partition_point(|&(here, _)| here as usize <= start)..];
            let within = later.iter().map(|&(here, _)| here as usize).take_while(|&here| here < end);
            let shift = start - self.len();
            let places = (start < end).then_some(start).into_iter().chain(within);
            self.anchors.extend(places.filter_map(|at| Some(((at - shift) as u32, whole.locate(at)? as u32))));
            self.string.push_str(&whole[start..end]);
        }
    }

    /// The byte of the source that a byte of this text came from.
    fn locate(&self, offset: usize) -> Option<usize> {
        let after = self.anchors.partition_point(|&(here, _)| here as usize <= offset);
        self.anchors[..after].last().map(|&(here, source)| source as usize + offset - here as usize)
    }

    /// The bytes of `source` that `range` of this text stands for.
    pub fn source_range(&self, range: Range<usize>, source: &str) -> Option<Range<usize>> {
        let last = self.floor_char_boundary(range.end.checked_sub(1)?);
        Some(source.floor_char_boundary(self.locate(range.start)?)..source.ceil_char_boundary(self.locate(last)? + 1))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

/// The length of the leading ASCII words that need no cleaning.
fn clean_run(bytes: &[u8]) -> usize {
    let is_dirty = |pair: &[u8]| !pair[1].is_ascii_graphic() & ((pair[1] != b' ') | (pair[0] == b' '));
    let length = bytes.windows(2).position(is_dirty).map_or(bytes.len(), |at| at + 1);
    length - usize::from(bytes[length - 1] == b' ')
}

fn spell(c: char, buffer: &mut [u8; 4]) -> &str {
    match c {
        _ if c.is_whitespace() => " ",
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ﬅ' | 'ﬆ' => "st",
        '\u{2010}' | '\u{2011}' => "-",
        // Windows-1252 punctuation that was taken for Latin-1 on its way here.
        '\u{91}' => "‘",
        '\u{92}' => "’",
        '\u{93}' => "“",
        '\u{94}' => "”",
        '\u{95}' => "•",
        '\u{96}' => "–",
        '\u{97}' => "—",
        _ if is_invisible(c) => "",
        _ => c.encode_utf8(buffer),
    }
}

pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// At most the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most the last `bytes` of `text`.
pub fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// What follows `prefix`, in any letter case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}
