//! What the tagger learns from a sentence or row whose figures are labelled.

use anyhow::Result;

use super::objective::{Lesson, example};
use crate::method::figures::Tag;
use crate::method::tagger::Reader;
use crate::method::tagger::outputs::{ANCHOR, BASIS, METRIC, YEAR};
use crate::method::tagger::window::Window;
use crate::method::year;
use crate::ranges::overlap;
use crate::train::Example;
use crate::train::figures::labels::LabelledLine;

/// That of a number alone in its line. Each of several weighs less, as a row's years teach the same thing.
const LINE_WEIGHT: f32 = 3.0;

/// One for the first pass, and one for the year of each figure in a sentence. Only the first window is taught.
pub(super) fn examples(reader: &Reader, LabelledLine { line, tags, .. }: &LabelledLine) -> Result<Vec<Example>> {
    let Some(window) = reader.windows(&line.passage)?.into_iter().next() else { return Ok(Vec::new()) };
    let (text, weight) = (line.passage.text(), LINE_WEIGHT / (line.numbers.len() as f32).sqrt());
    let (mut first_pass, mut examples) = (vec![Lesson::NONE; window.tokens.len()], Vec::new());
    for (place, number) in line.numbers.iter().enumerate() {
        let Some(at) = window.own_token_at(number.bytes.start) else { continue };
        let tag = tags.iter().find(|tag| tag.number == place);
        first_pass[at].choose(METRIC.start + tag.map_or(0, |tag| 1 + tag.metric as usize), weight);
        let Some(tag) = tag else { continue };
        if !tag.metric.bases().is_empty() {
            first_pass[at].choose(BASIS.start + tag.basis.map_or(0, |basis| 1 + basis as usize), weight);
        }
        if number.cell.is_none() {
            // What is reported is no pledge.
            first_pass[at].answer(ANCHOR, false, 1.0);
            let has_years = year::all(text).next().is_some();
            examples.extend(has_years.then(|| example(reader.marked(&window, at), &year_of(tag, text, &window, at))));
        }
    }
    examples.push(example(window.ids(), &first_pass));
    Ok(examples)
}

/// Every mention of the figure's year is a right answer.
fn year_of(tag: &Tag, text: &str, window: &Window, marker: usize) -> Vec<Lesson> {
    let own: Vec<_> = year::all(text).filter(|&(_, year)| Some(year) == tag.year).collect();
    let mut lessons = vec![Lesson::NONE; window.tokens.len()];
    for (lesson, token) in lessons.iter_mut().zip(&window.tokens) {
        lesson.answer(YEAR, own.iter().any(|(bytes, _)| overlap(bytes, &token.bytes)), 1.0);
    }
    lessons.insert(marker, Lesson::NONE);
    lessons
}
