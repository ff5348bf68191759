//! What the tagger learns from a sentence whose pledges are marked.

use std::ops::Range;

use anyhow::Result;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

use super::objective::{Lesson, example};
use crate::domain::Standing;
use crate::method::tagger::Reader;
use crate::method::tagger::marks::{Marks, Term};
use crate::method::tagger::outputs::{ANCHOR, METRIC, STANDING, TERMS, TOPIC};
use crate::method::tagger::window::{Token, Window};
use crate::pattern::pattern;
use crate::ranges::overlap;
use crate::train::Example;
use crate::train::pledges::labels::Marked;

const ANCHOR_WEIGHT: f32 = 3.0;
/// In the order of the terms. A subject or scope has many tokens, and arguable ends.
const TERM_WEIGHTS: [f32; Term::ALL.len()] = [0.4, 1.0, 1.5, 1.5, 0.2, 0.3];
/// In this order, a pledge's terms are tried for its anchor.
const ANCHOR_TERMS: [Term; 5] = [Term::Figure, Term::Deadline, Term::Subject, Term::Scope, Term::Wording];
/// How often an epoch asks about a sentence's decoy, and about a pledge at its second anchor.
const DECOY_SHARE: f64 = 0.5;
const SECOND_ANCHOR_SHARE: f64 = 0.15;

pattern!(LIKE_ANCHOR = r"\b(?:\d[\d,.]*|zero|neutral\w*|half|double|all)\b");

/// One for the first pass, one for each pledge, and at times one for a decoy. Only the first window of a sentence is taught.
pub(super) fn examples(reader: &Reader, marked: &Marked, rng: &mut ChaCha8Rng) -> Result<Vec<Example>> {
    let Some(window) = reader.windows(&marked.passage)?.into_iter().next() else { return Ok(Vec::new()) };
    let mut first_pass = vec![Lesson::NONE; window.tokens.len()];
    first_pass[window.own.clone()].iter_mut().for_each(|lesson| lesson.answer(ANCHOR, false, ANCHOR_WEIGHT));
    let (mut examples, mut taken) = (Vec::new(), Vec::new());
    for marks in &marked.pledges {
        let anchors = anchors(marks, marked, &window);
        // Two pledges on one anchor would each unteach the other's terms.
        let Some(&anchor) = anchors.first().filter(|anchor| !taken.contains(*anchor)) else { continue };
        taken.push(anchor);
        first_pass[anchor].answer(ANCHOR, true, ANCHOR_WEIGHT);
        // What is only promised is no reported figure.
        if marks.standing != Standing::Achieved {
            first_pass[anchor].choose(METRIC.start, 1.0);
        }
        let asked = anchors.get(1).copied().filter(|_| rng.random_bool(SECOND_ANCHOR_SHARE)).unwrap_or(anchor);
        examples.push(example(reader.marked(&window, asked), &terms(marks, &window, asked)));
    }
    if let Some(decoy) = decoys(marked, &window).choose(rng).filter(|_| rng.random_bool(DECOY_SHARE)) {
        let mut lessons = vec![Lesson::NONE; window.tokens.len() + 1];
        lessons[decoy].answer(ANCHOR, false, ANCHOR_WEIGHT);
        examples.push(example(reader.marked(&window, decoy), &lessons));
    }
    examples.push(example(window.ids(), &first_pass));
    Ok(examples)
}

fn terms(marks: &Marks, window: &Window, anchor: usize) -> Vec<Lesson> {
    let lesson = |token: &Token| {
        let mut lesson = Lesson::NONE;
        for ((output, bytes), weight) in TERMS.zip(&marks.terms).zip(TERM_WEIGHTS) {
            lesson.answer(output, bytes.as_ref().is_some_and(|bytes| overlap(bytes, &token.bytes)), weight);
        }
        lesson
    };
    let mut lessons: Vec<_> = window.tokens.iter().map(lesson).collect();
    lessons.insert(anchor, Lesson::NONE);
    lessons[anchor].answer(ANCHOR, true, ANCHOR_WEIGHT);
    lessons[anchor].choose(TOPIC.start + marks.topic as usize, 1.0);
    lessons[anchor].choose(STANDING.start + marks.standing as usize, 1.0);
    lessons
}

/// The tokens that look like anchors, and are no pledge's figure, deadline or subject.
fn decoys<'a>(marked: &'a Marked, window: &'a Window) -> impl Iterator<Item = usize> {
    let is_term = |bytes: Range<usize>| {
        let terms = marked.pledges.iter().flat_map(|marks| ANCHOR_TERMS[..3].iter().map(|&term| marks.term(term)));
        terms.flatten().any(|term| overlap(&term, &bytes))
    };
    let others = LIKE_ANCHOR.find_iter(marked.passage.text()).filter(move |found| !is_term(found.range()));
    others.filter_map(|found| window.own_token_at(found.start()))
}

/// One in each term that is in the sentence and that no other pledge has: its first number, or else its last word.
/// The first pass is taught the first of them, but can settle on the second.
fn anchors(marks: &Marks, marked: &Marked, window: &Window) -> Vec<usize> {
    let own = ANCHOR_TERMS.into_iter().filter_map(|term| Some((term, marks.term(term)?)));
    let own = own.filter(|(_, bytes)| bytes.start >= marked.passage.start());
    let is_shared = |(term, bytes): &(Term, Range<usize>)| {
        marked.pledges.iter().filter(|other| other.term(*term).is_some_and(|other| overlap(&other, bytes))).count() > 1
    };
    let (shared, unshared): (Vec<_>, Vec<_>) = own.partition(is_shared);
    let token = |(term, bytes): &(Term, Range<usize>)| {
        let words = &marked.passage.text()[bytes.clone()];
        let number = words.find(|c: char| c.is_ascii_digit()).filter(|_| matches!(term, Term::Figure | Term::Deadline));
        window.own_token_at(bytes.start + number.unwrap_or_else(|| words.trim_end_matches(char::is_alphanumeric).len()))
    };
    if unshared.is_empty() { &shared[..shared.len().min(1)] } else { &unshared }.iter().map_while(token).collect()
}
