//! The reader is tested through its public functions, on filings of a made-up company.

mod cover;
mod ending;
mod footnotes;
mod html;
mod items;
mod language;
mod pasted;
mod pdf;
mod placed;
mod properties;
mod refusals;
mod saved;
mod shared;
mod submission;
mod tables;
mod twenty_f;

use super::{Document, read_text};

const COVER: &str = "<p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM 10-K</p>";

/// An HTML 10-K with `body` after its cover.
fn filing(body: &str) -> String {
    format!("<html><body>{COVER}{body}</body></html>")
}

fn document(text: &str) -> Document {
    read_text(text).unwrap()
}

fn sentences(text: &str) -> Vec<String> {
    document(text).sentences.into_iter().map(|sentence| sentence.text).collect()
}

/// Each sentence's Item, with `-` for none.
fn items(text: &str) -> String {
    let items: Vec<_> = document(text).sentences.iter().map(|s| s.item.map_or("-", |item| item.as_str())).collect();
    items.join(" ")
}

/// What each sentence's span covers in `text`.
fn spans(text: &str) -> Vec<String> {
    let covered = |span: std::ops::Range<usize>| text.chars().skip(span.start).take(span.len()).collect();
    document(text).sentences.into_iter().map(|sentence| covered(sentence.span.unwrap())).collect()
}
