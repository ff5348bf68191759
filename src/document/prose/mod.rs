//! Blocks in, the sentences worth scoring out.

pub mod marker;
pub mod pledge;
mod select;
mod split;
pub mod words;

use std::ops::Range;

use select::{is_form_wording, is_prose};

use super::block::{Block, Role};
use super::{MAX_SENTENCES, ReadError, Sentence};
use crate::cancellation::checkpoint;

/// How much of a text is taken for prose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Pasted text: all that it says.
    Everything,
    /// Markup with no cover page: all but headings and figures.
    Fragment,
    /// A PDF that is no filing: as in a filing, and the shorter statements that reports set beside their prose.
    Report,
    /// What reads as a sentence or an item of a list.
    Filing,
}

/// With `source`, the plain text that the blocks came from, sentences get their spans.
pub fn add_sentences(
    sentences: &mut Vec<Sentence>,
    blocks: &[Block],
    keep: Keep,
    source: Option<&str>,
) -> Result<(), ReadError> {
    let mut counter = CharCounter::default();
    for block in blocks.iter().filter(|block| keep != Keep::Filing || !is_form_wording(&block.text)) {
        let start = marker::length(&block.text);
        let is_listed = start > 0 && block.role == Role::Paragraph;
        for range in split::sentences(&block.text, start) {
            checkpoint();
            let text = &block.text[range.clone()];
            let role = match block.role {
                Role::ItemHeading if range.start > start => Role::Paragraph,
                _ if is_listed => Role::ListItem,
                role => role,
            };
            if is_prose(text, role, keep) {
                if sentences.len() == MAX_SENTENCES {
                    return Err(ReadError::TooManySentences);
                }
                let page = block.page_at(range.start);
                let span =
                    source.and_then(|source| Some(counter.count(source, block.text.source_range(range, source)?)));
                sentences.push(Sentence {
                    text: text.to_owned(),
                    item: block.item,
                    label: block.label.map(Into::into),
                    page,
                    span,
                });
            }
        }
    }
    Ok(())
}

/// Turns rising byte offsets into character offsets, in one pass over the source.
#[derive(Default)]
struct CharCounter {
    bytes: usize,
    chars: usize,
}

impl CharCounter {
    fn count(&mut self, source: &str, bytes: Range<usize>) -> Range<usize> {
        let mut advance = |to: usize| {
            self.chars += source.get(self.bytes..to).map_or(0, |passed| passed.chars().count());
            self.bytes = to.max(self.bytes);
            self.chars
        };
        advance(bytes.start)..advance(bytes.end)
    }
}
