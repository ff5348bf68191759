//! What the tagger learns from a sentence whose pledges are marked.

use std::ops::Range;

use anyhow::Result;

use super::objective::{Lesson, example};
use crate::domain::Standing;
use crate::method::tagger::Reader;
use crate::method::tagger::marks::{Marks, Term};
use crate::method::tagger::outputs::{ANCHOR, METRIC, STANDING, TERMS, TOPIC};
use crate::method::tagger::window::{Token, Window};
use crate::ranges::overlap;
use crate::train::Example;
use crate::train::pledges::labels::Marked;

const ANCHOR_WEIGHT: f32 = 3.0;
/// In the order of the terms. A subject or scope has many tokens, and arguable ends.
const TERM_WEIGHTS: [f32; Term::ALL.len()] = [0.4, 1.0, 1.5, 1.5, 0.2, 0.3];
/// In this order, a pledge's terms are tried for its anchor.
const ANCHOR_TERMS: [Term; 5] = [Term::Figure, Term::Deadline, Term::Subject, Term::Scope, Term::Wording];

/// One for the first pass, and one for each pledge. Only the first window of a sentence is taught.
pub(super) fn examples(reader: &Reader, marked: &Marked) -> Result<Vec<Example>> {
    let Some(window) = reader.windows(&marked.passage)?.into_iter().next() else { return Ok(Vec::new()) };
    let anchored = marked.pledges.iter().filter_map(|marks| Some((anchor(marks, marked, &window)?, marks)));
    let mut first_pass = vec![Lesson::NONE; window.tokens.len()];
    first_pass[window.own.clone()].iter_mut().for_each(|lesson| lesson.answer(ANCHOR, false, ANCHOR_WEIGHT));
    let (mut examples, mut anchors) = (Vec::new(), Vec::new());
    for (anchor, marks) in anchored {
        // Two pledges on one anchor would each unteach the other's terms.
        if anchors.contains(&anchor) {
            continue;
        }
        anchors.push(anchor);
        first_pass[anchor].answer(ANCHOR, true, ANCHOR_WEIGHT);
        // What is only promised is no reported figure.
        if marks.standing != Standing::Achieved {
            first_pass[anchor].choose(METRIC.start, 1.0);
        }
        examples.push(example(reader.marked(&window, anchor), &terms(marks, &window, anchor)));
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
    lessons[anchor].choose(TOPIC.start + marks.topic as usize, 1.0);
    lessons[anchor].choose(STANDING.start + marks.standing as usize, 1.0);
    lessons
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
    window.own_token_at(at)
}
