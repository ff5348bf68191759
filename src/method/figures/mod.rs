//! From a document's sentences and tables to its measurements.
//!
//! Rules find the numbers and lay each table's rows out as text. The tagger then says what each number is of, if
//! anything, and rules turn its digits and unit into a value.

mod cell;
mod headings;
mod line;
mod number;
mod ratio;
mod row;
mod table;
#[cfg(test)]
mod tests;
mod unit;

use std::collections::HashSet;

pub use line::{Line, Number};

use crate::document::{Sentence, Table};
use crate::domain::{FigureBasis, FigureSource, Measurement, Metric};
use crate::method::lead_ins;
use number::Decimals;

/// A number that the tagger takes for a figure.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tag {
    /// Among its line's.
    pub number: usize,
    pub metric: Metric,
    pub basis: Option<FigureBasis>,
    pub year: Option<i32>,
    pub score: f32,
}

pub type Mention = (Measurement, FigureSource);

/// All that could hold a figure. With `is_list`, no sentence is the lead-in of another.
pub fn lines(sentences: &[Sentence], tables: &[Table], is_list: bool) -> Vec<Line> {
    let line = |(index, lead_in): (usize, Option<usize>)| {
        let lead_in = lead_in.filter(|_| !is_list).map(|at| &*sentences[at].text);
        let line = Line::of_sentence(lead_in, &sentences[index].text)?;
        Some(Line { page: sentences[index].page, sentence: Some(index), ..line })
    };
    let of_sentences = lead_ins(sentences).into_iter().enumerate().filter_map(line);
    let prose: HashSet<_> = sentences.iter().map(|sentence| &*sentence.text).collect();
    let of_tables = tables.iter().flat_map(Line::of_table).filter(|line| !prose.contains(line.passage.sentence()));
    let mut lines: Vec<_> = of_sentences.chain(of_tables).collect();
    // What a document only repeats is no better supported.
    let mut seen = HashSet::new();
    lines.retain(|line| seen.insert(line.passage.clone()));
    let usual = Decimals::commonest(lines.iter().filter_map(|line| line.decimals));
    lines.iter_mut().for_each(|line| line.decimals = line.decimals.or(usual));
    lines
}
