//! What the tagger is trained to get right.

use std::ops::Range;

use anyhow::Result;
use candle_core::Tensor;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::labels::Marked;
use crate::encoder::Pooling;
use crate::method::tagger::Reader;
use crate::method::tagger::marks::{Marks, Term, overlap};
use crate::method::tagger::outputs::{ANCHOR, COUNT, STANDING, TERMS, TOPIC};
use crate::method::tagger::window::{Token, WINDOW, Window};
use crate::train::losses::{columns, one_of, softplus};
use crate::train::{Example, Task};

pub(super) const TASK: Task = Task { pooling: Pooling::Tokens, window: WINDOW, outputs: COUNT, loss };

/// A token's target is what each output should stand for, and then how much each up to the last term counts.
const ROW: usize = COUNT + TERMS.end;
const ANCHOR_WEIGHT: f32 = 3.0;
/// In the order of the terms. A subject or scope has many tokens, and arguable ends.
const TERM_WEIGHTS: [f32; Term::ALL.len()] = [0.4, 1.0, 1.5, 1.5, 0.2, 0.3];
/// In this order, a pledge's terms are tried for its anchor.
const ANCHOR_TERMS: [Term; 5] = [Term::Figure, Term::Deadline, Term::Subject, Term::Scope, Term::Wording];
/// The share of tokens that an epoch swaps for others, so that no one word carries a sentence.
const SWAPPED: f64 = 0.05;

/// One for the first pass, and one for each pledge. Only the first window of a sentence is taught.
pub(super) fn examples(reader: &Reader, marked: &Marked) -> Result<Vec<Example>> {
    let Some(window) = reader.windows(&marked.passage)?.into_iter().next() else { return Ok(Vec::new()) };
    let anchored = marked.pledges.iter().filter_map(|marks| Some((anchor(marks, marked, &window)?, marks)));
    let mut first_pass = vec![[0.0; ROW]; window.tokens.len()];
    first_pass[window.own.clone()].iter_mut().for_each(|row| row[COUNT + ANCHOR] = ANCHOR_WEIGHT);
    let mut examples = Vec::new();
    for (anchor, marks) in anchored {
        // Two pledges on one anchor would each unteach the other's terms.
        if std::mem::replace(&mut first_pass[anchor][ANCHOR], 1.0) == 0.0 {
            examples.push(Example {
                tokens: reader.marked(&window, anchor),
                target: framed(terms(marks, &window, anchor)),
            });
        }
    }
    examples.push(Example { tokens: window.ids(), target: framed(first_pass) });
    Ok(examples)
}

fn terms(marks: &Marks, window: &Window, anchor: usize) -> Vec<[f32; ROW]> {
    let row = |token: &Token| {
        let mut row = [0.0; ROW];
        for (at, bytes) in TERMS.zip(&marks.terms) {
            row[at] = f32::from(bytes.as_ref().is_some_and(|bytes| overlap(bytes, &token.bytes)));
        }
        row[COUNT + TERMS.start..].copy_from_slice(&TERM_WEIGHTS);
        row
    };
    let mut rows: Vec<_> = window.tokens.iter().map(row).collect();
    rows.insert(anchor, [0.0; ROW]);
    rows[anchor][TOPIC.start + marks.topic as usize] = 1.0;
    rows[anchor][STANDING.start + marks.standing as usize] = 1.0;
    rows
}

fn framed(rows: Vec<[f32; ROW]>) -> Vec<f32> {
    [&[0.0; ROW], rows.as_flattened(), &[0.0; ROW]].concat()
}

/// In the first term that is in the sentence and that no other pledge has: its first number, or else its last word.
fn anchor(marks: &Marks, marked: &Marked, window: &Window) -> Option<usize> {
    let text = marked.passage.text();
    let own = || ANCHOR_TERMS.into_iter().filter_map(|term| Some((term, marks.term(term)?)));
    let own = || own().filter(|(_, bytes)| bytes.start >= marked.passage.start());
    let is_shared = |term: Term, bytes: &Range<usize>| {
        marked.pledges.iter().filter(|other| other.term(term).is_some_and(|other| overlap(&other, bytes))).count() > 1
    };
    let (term, bytes) = own().find(|(term, bytes)| !is_shared(*term, bytes)).or_else(|| own().next())?;
    let words = &text[bytes.clone()];
    let number = words.find(|c: char| c.is_ascii_digit()).filter(|_| matches!(term, Term::Figure | Term::Deadline));
    let at = bytes.start + number.unwrap_or_else(|| words.trim_end_matches(char::is_alphanumeric).len());
    window.own.clone().find(|&place| window.tokens[place].bytes.contains(&at))
}

/// Spares each token that has something to be taught, and the special ones, whose ids come first.
pub(super) fn varied(examples: &[Example], rng: &mut ChaCha8Rng) -> Vec<Example> {
    let is_word = |token: &u32| *token > 999;
    let mut varied = examples.to_vec();
    for Example { tokens, target } in &mut varied {
        for (token, row) in tokens.iter_mut().zip(target.chunks(ROW).skip(1)) {
            if is_word(token) && row[..COUNT].iter().all(|&wanted| wanted == 0.0) && rng.random_bool(SWAPPED) {
                let other = examples.choose(rng).and_then(|donor| donor.tokens.choose(rng));
                *token = other.copied().filter(is_word).unwrap_or(*token);
            }
        }
    }
    varied
}

fn loss(logits: &Tensor, targets: &Tensor) -> candle_core::Result<Tensor> {
    let yes_or_no = columns(logits, 0..TERMS.end)?;
    let losses = (softplus(&yes_or_no)? - (yes_or_no * columns(targets, 0..TERMS.end)?)?)?;
    (losses * columns(targets, COUNT..ROW)?)?.sum_all()?
        + one_of(logits, targets, TOPIC)?
        + one_of(logits, targets, STANDING)?
}
