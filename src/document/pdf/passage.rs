use serde::{Deserialize, Serialize};

use super::drawing::UNKNOWN;
use crate::document::block::Role;

/// Fewer unknown letters in a row can be a ligature or a sign.
const GARBLED_WORD: &str = "\u{fffd}\u{fffd}\u{fffd}";

/// A block, as it passes between processes.
#[derive(Serialize, Deserialize)]
pub struct Passage {
    pub text: String,
    pub role: Role,
    /// The byte at which each of its pages starts, and that page's number.
    pub pages: Vec<(u32, u32)>,
}

impl Passage {
    /// A link or heading in a garbled font hides the stop between two sentences. Within one, it stays to show the gap.
    pub fn cut_at_garbled_words(self) -> Vec<Self> {
        let (mut pieces, mut start, mut searched) = (Vec::new(), 0, 0);
        while let Some(found) = self.text[searched..].find(GARBLED_WORD) {
            let end = searched + found;
            let rest = self.text[end..].trim_start_matches([UNKNOWN, ' ']);
            searched = self.text.len() - rest.len();
            if rest.chars().next().is_none_or(char::is_uppercase) {
                pieces.push(self.piece(start, end));
                start = searched;
            }
        }
        pieces.push(if start == 0 { self } else { self.piece(start, self.text.len()) });
        pieces.retain(|piece| !piece.text.is_empty());
        pieces
    }

    fn piece(&self, start: usize, end: usize) -> Self {
        let pages = self.pages.iter().map(|&(byte, page)| (byte.saturating_sub(start as u32), page)).collect();
        Self { text: self.text[start..end].trim_end().to_owned(), role: self.role, pages }
    }
}
