//! The tokens that the encoder reads of a passage at once.

use std::ops::Range;

use crate::encoder::TokenId;

/// The most tokens of a sequence, with the two that frame it and the marker.
pub const WINDOW: usize = 256;
/// A lead-in pledges at its end, so that is what is kept.
const LEAD_IN: usize = 80;
/// A sentence too long for one window is read in several, and each anchor has this many tokens on either side.
const MARGIN: usize = 40;

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub id: TokenId,
    /// In the passage's text. The separator after a lead-in has none.
    pub bytes: Range<usize>,
}

pub struct Window {
    pub tokens: Vec<Token>,
    /// The places where this window, and no other, looks for anchors.
    pub own: Range<usize>,
}

impl Window {
    /// `sentence` is all of its tokens.
    pub fn all(lead_in: &[Token], separator: TokenId, sentence: &[Token]) -> Vec<Self> {
        let mut opening = lead_in[lead_in.len().saturating_sub(LEAD_IN)..].to_vec();
        opening.extend(lead_in.last().map(|_| Token { id: separator, bytes: 0..0 }));
        let room = WINDOW - 3 - opening.len();
        let stride = if sentence.len() <= room { room } else { room - 2 * MARGIN };
        let window = |start: usize| {
            let end = sentence.len().min(start + stride);
            let seen = start.saturating_sub(MARGIN)..sentence.len().min(end + MARGIN);
            let first = opening.len() + start - seen.start;
            Self { tokens: [&opening, &sentence[seen]].concat(), own: first..first + end - start }
        };
        (0..sentence.len()).step_by(stride).map(window).collect()
    }

    /// The place of the token that has this byte of the passage.
    pub fn own_token_at(&self, byte: usize) -> Option<usize> {
        self.own.clone().find(|&place| self.tokens[place].bytes.contains(&byte))
    }

    pub fn ids(&self) -> Vec<TokenId> {
        self.tokens.iter().map(|token| token.id).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_fit_and_own_each_token_of_the_sentence_once() {
        let tokens = |ids: Range<TokenId>| Vec::from_iter(ids.map(|id| Token { id, bytes: 0..1 }));
        for (lead_in, length) in [(0, 0), (0, 1), (0, 253), (0, 254), (5, 247), (5, 248), (300, 173), (300, 2000)] {
            let windows = Window::all(&tokens(9000..9000 + lead_in), 8000, &tokens(0..length));
            assert!(windows.iter().all(|window| window.tokens.len() + 3 <= WINDOW));
            let owned = windows.iter().flat_map(|window| window.ids()[window.own.clone()].to_vec());
            assert!(owned.eq(0..length), "{lead_in} {length}");
        }
    }
}
