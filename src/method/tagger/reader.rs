//! The two passes, apart from the encoder that runs them, so that training validates with the same code.

use std::ops::Range;

use anyhow::Result;

use super::marks::{self, Marks, Term};
use super::outputs::{ANCHOR, CANDIDATE, STANDING, STANDING_THRESHOLD, TERMS, THRESHOLD, TOPIC};
use super::window::{Token, Window};
use crate::domain::{Pledge, Standing, Topic};
use crate::encoder::{TokenId, Tokenizer};
use crate::method::Passage;
use crate::method::probability::{argmax, sigmoid, softmax};

/// From sequences to a row of outputs for each of their tokens, with the two that frame each.
pub type Logits<'a> = dyn Fn(&[Vec<TokenId>]) -> Result<Vec<Vec<f32>>> + 'a;

pub struct Reader {
    tokenizer: Tokenizer,
    separator: TokenId,
    marker: TokenId,
}

/// A window that the first pass has read.
pub(super) struct Scanned {
    pub passage: usize,
    pub window: Window,
    /// The outputs of each of its tokens.
    pub rows: Vec<Vec<f32>>,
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

    /// The sequence that asks for the terms of the pledge at `anchor`, or for the year of the figure there.
    pub fn marked(&self, window: &Window, anchor: usize) -> Vec<TokenId> {
        let mut ids = window.ids();
        ids.insert(anchor, self.marker);
        ids
    }

    pub fn pledges(&self, passages: &[&Passage], logits: &Logits) -> Result<Vec<Vec<Pledge>>> {
        let mut found = vec![Vec::new(); passages.len()];
        for Scanned { passage, window, rows } in self.scan(passages, logits)? {
            let first_logits = window.own.clone().map(|at| (at, rows[at][ANCHOR]));
            for (anchor, first) in first_logits.filter(|&(_, logit)| sigmoid(logit) >= CANDIDATE) {
                let (rows, at_marker) = self.ask(&window, anchor, logits)?;
                let score = sigmoid(first.midpoint(at_marker[ANCHOR]));
                if score < THRESHOLD {
                    continue;
                }
                found[passage].push(Marks {
                    terms: Term::ALL.map(|term| best_run(&window, &rows, TERMS.start + term as usize)),
                    topic: Topic::ALL[argmax(&at_marker[TOPIC])],
                    standing: standing(&at_marker[STANDING]),
                    score,
                });
            }
        }
        Ok(passages.iter().zip(found).map(|(passage, found)| marks::read(passage, &found)).collect())
    }

    /// The outputs of the window's tokens with a marker before one of them, and those of the marker.
    pub(super) fn ask(&self, window: &Window, anchor: usize, logits: &Logits) -> Result<(Vec<Vec<f32>>, Vec<f32>)> {
        let mut rows = by_sequence(&[self.marked(window, anchor)], logits)?.concat();
        let at_marker = rows.remove(anchor);
        Ok((rows, at_marker))
    }

    pub(super) fn scan(&self, passages: &[&Passage], logits: &Logits) -> Result<Vec<Scanned>> {
        let mut windows = Vec::new();
        for (place, passage) in passages.iter().enumerate() {
            windows.extend(self.windows(passage)?.into_iter().map(|window| (place, window)));
        }
        let outputs = by_sequence(&Vec::from_iter(windows.iter().map(|(_, window)| window.ids())), logits)?;
        Ok(windows
            .into_iter()
            .zip(outputs)
            .map(|((passage, window), rows)| Scanned { passage, window, rows })
            .collect())
    }
}

/// To say that a pledge was withdrawn or achieved is a claim, which a doubt does not support.
fn standing(logits: &[f32]) -> Standing {
    let best = argmax(logits);
    if softmax(logits)[best] >= STANDING_THRESHOLD { Standing::ALL[best] } else { Standing::Pursued }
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

/// The bytes of the run of tokens whose logits for that output have the largest sum, if any is above zero.
pub(super) fn best_run(window: &Window, rows: &[Vec<f32>], output: usize) -> Option<Range<usize>> {
    let (mut best, mut best_sum) = (None, 0.0);
    let (mut start, mut sum) = (0, 0.0);
    for (Token { bytes, .. }, row) in window.tokens.iter().zip(rows) {
        if sum <= 0.0 {
            (start, sum) = (bytes.start, 0.0);
        }
        // No term runs on from a lead-in into its item.
        sum = if bytes.is_empty() { 0.0 } else { sum + row[output] };
        if sum > best_sum {
            (best, best_sum) = (Some(start..bytes.end), sum);
        }
    }
    best
}
