//! The text of the block being read, and the parts of it that are raised above the line.

use std::borrow::Cow;
use std::ops::Range;

use super::tags::Element;
use crate::document::footnote;

#[derive(Default)]
pub struct Raw {
    bytes: Vec<u8>,
    raised: Vec<Range<usize>>,
    /// The element that raises the current text, how many of its kind are open, and where it starts.
    open: Option<(Element, usize, usize)>,
}

impl Raw {
    pub fn extend(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn open(&mut self, element: Element, is_raised: bool) {
        match &mut self.open {
            Some((raiser, depth, _)) => *depth += usize::from(*raiser == element),
            None => self.open = is_raised.then_some((element, 1, self.bytes.len())),
        }
    }

    pub fn close(&mut self, element: Element) {
        let Some((raiser, depth, _)) = &mut self.open else { return };
        *depth -= usize::from(*raiser == element);
        let Some((_, _, start)) = self.open.take_if(|(_, depth, _)| *depth == 0) else { return };
        match self.raised.last_mut() {
            // A mark can come in several tags: "(", "1", ")", or "1" and "2" with a comma between.
            Some(last) if continues(&self.bytes[last.start..], last.len(), start - last.start) => {
                last.end = self.bytes.len()
            }
            _ => self.raised.push(start..self.bytes.len()),
        }
    }

    /// Without the marks of footnotes.
    pub fn text(&self) -> Cow<'_, str> {
        match String::from_utf8_lossy(&self.bytes) {
            Cow::Borrowed(text) if !self.raised.is_empty() => {
                footnote::without_raised(text, self.raised.iter().cloned()).into()
            }
            text => text,
        }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.raised.clear();
        self.open = None;
    }
}

/// Whether the raised part of `bytes` from `start` on belongs to the one that ends at `end`. A ® stands alone.
fn continues(bytes: &[u8], end: usize, start: usize) -> bool {
    matches!(&bytes[end..start], b"" | b",")
        && bytes[..end].last().is_some_and(u8::is_ascii)
        && bytes.get(start).is_some_and(u8::is_ascii)
}
