//! The two passes, apart from the encoder that runs them, so that training validates with the same code.

use std::ops::Range;

use anyhow::Result;

use super::marks::{self, Marks, Term};
use super::outputs::{ANCHOR, STANDING, TERMS, THRESHOLD, TOPIC};
use super::window::{Token, Window};
use crate::domain::{Pledge, Standing, Topic};
use crate::encoder::{TokenId, Tokenizer};
use crate::method::Passage;
use crate::method::probability::{argmax, sigmoid};

/// From sequences to a row of outputs for each of their tokens, with the two that frame each.
pub type Logits<'a> = dyn Fn(&[Vec<TokenId>]) -> Result<Vec<Vec<f32>>> + 'a;

pub struct Reader {
    tokenizer: Tokenizer,
    separator: TokenId,
    marker: TokenId,
}

/// A window that the first pass has read.
struct Scanned {
    passage: usize,
    window: Window,
    /// Each of its own tokens' place, with its probability of being an anchor.
    anchors: Vec<(usize, f32)>,
}

impl Reader {
    pub fn new(tokenizer: Tokenizer) -> Result<Self> {
        Ok(Self { separator: tokenizer.special("[SEP]")?, marker: tokenizer.special("[MASK]")?, tokenizer })
    }

    pub fn windows(&self, passage: &Passage) -> Result<Vec<Window>> {
        let tokens = self.tokenizer.locate(passage.text())?.into_iter().map(|(id, bytes)| Token { id, bytes });
        let (lead_in, sentence): (Vec<_>, Vec<_>) = tokens.partition(|token| token.bytes.start < passage.start());
        Ok(Window::all(&lead_in, self.separator, &sentence))
    }

    /// The sequence that asks for the terms of the pledge at `anchor`.
    pub fn marked(&self, window: &Window, anchor: usize) -> Vec<TokenId> {
        let mut ids = window.ids();
        ids.insert(anchor, self.marker);
        ids
    }

    pub fn pledges(&self, passages: &[&Passage], logits: &Logits) -> Result<Vec<Vec<Pledge>>> {
        let mut found = vec![Vec::new(); passages.len()];
        for Scanned { passage, window, mut anchors } in self.scan(passages, logits)? {
            anchors.retain(|&(_, score)| score >= THRESHOLD);
            let sequences: Vec<_> = anchors.iter().map(|&(anchor, _)| self.marked(&window, anchor)).collect();
            for (mut rows, (anchor, score)) in by_sequence(&sequences, logits)?.into_iter().zip(anchors) {
                let at_marker = rows.remove(anchor);
                found[passage].push(Marks {
                    terms: Term::ALL.map(|term| best_run(&window, &rows, term)),
                    topic: Topic::ALL[argmax(&at_marker[TOPIC])],
                    standing: Standing::ALL[argmax(&at_marker[STANDING])],
                    score,
                });
            }
        }
        Ok(passages.iter().zip(found).map(|(passage, found)| marks::read(passage, &found)).collect())
    }

    fn scan(&self, passages: &[&Passage], logits: &Logits) -> Result<Vec<Scanned>> {
        let mut windows = Vec::new();
        for (place, passage) in passages.iter().enumerate() {
            windows.extend(self.windows(passage)?.into_iter().map(|window| (place, window)));
        }
        let outputs = by_sequence(&Vec::from_iter(windows.iter().map(|(_, window)| window.ids())), logits)?;
        let scanned = |((passage, window), rows): ((usize, Window), Vec<Vec<f32>>)| {
            let anchors = window.own.clone().map(|at| (at, sigmoid(rows[at][ANCHOR]))).collect();
            Scanned { passage, window, anchors }
        };
        Ok(windows.into_iter().zip(outputs).map(scanned).collect())
    }
}

/// The rows of each sequence's own tokens.
fn by_sequence(sequences: &[Vec<TokenId>], logits: &Logits) -> Result<Vec<Vec<Vec<f32>>>> {
    let mut rows = if sequences.is_empty() { Vec::new() } else { logits(sequences)? }.into_iter();
    let own = |sequence: &Vec<TokenId>| {
        let mut own: Vec<_> = rows.by_ref().take(sequence.len() + 2).skip(1).collect();
        own.pop();
        own
    };
    Ok(sequences.iter().map(own).collect())
}

/// The bytes of the run of tokens whose logits for the term have the largest sum, if any is above zero.
fn best_run(window: &Window, rows: &[Vec<f32>], term: Term) -> Option<Range<usize>> {
    let (mut best, mut best_sum) = (None, 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (Token { bytes, .. }, row) in window.tokens.iter().zip(rows) {
        if sum <= 0.0 {
            (start, sum) = (bytes.start, 0.0);
        }
        // No term runs on from a lead-in into its item.
        sum = if bytes.is_empty() { 0.0 } else { sum + row[TERMS][term as usize] };
        if sum > best_sum {
            (best, best_sum) = (Some(start..bytes.end), sum);
        }
    }
    best
}
