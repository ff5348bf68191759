//! A sentence, or what a table's row says of one thing, as the tagger reads it.

use std::ops::Range;

use super::number::{self, Decimals};
use super::{Mention, Tag, ratio, unit};
use crate::document::Table;
use crate::domain::{FigureSource, Measurement, Metric, Quantity};
use crate::method::Passage;
use crate::pattern::pattern;

pattern!(
    /// The words of a sentence on a subject that a table would name in other ways.
    ALSO_ON_SUBJECT = r"\b(?:employ(?:s|ed|ing)?\b|employee\b (?:base|count|population)|(?:an|one|1) employee\b|persons\b|individuals\b|",
    r"professionals\b|crew ?members|(?:clean|green) (?:power|energy|electricity)|labor agreement|represented by)",
);

pattern!(WHOLE = r"\b(?:total|group|consolidated|worldwide|global|company)\b");

pub struct Line {
    pub passage: Passage,
    pub numbers: Vec<Number>,
    pub page: Option<u32>,
    /// Its index in the document. A row has none.
    pub sentence: Option<usize>,
    pub(super) decimals: Option<Decimals>,
    /// `None` for a sentence.
    pub(super) row: Option<RowWords>,
}

pub struct Number {
    /// In the passage's text.
    pub bytes: Range<usize>,
    pub cell: Option<Cell>,
}

pub struct Cell {
    pub row: usize,
    pub column: usize,
    /// From the table's structure.
    pub year: Option<i32>,
    /// In the passage's text.
    pub(super) bytes: Range<usize>,
    pub(super) heading: String,
}

/// What a row's values are read by.
#[derive(Clone)]
pub(super) struct RowWords {
    pub label: String,
    pub subheading: String,
    pub title: String,
    /// The nearest words above, or else the table's first, that give a unit of mass, which the rows below them often leave out.
    pub unit_above: String,
    pub is_among_money: bool,
    /// The whole row, under its headings.
    pub quotation: String,
}

impl Line {
    /// `None` if it cannot hold a figure.
    pub fn of_sentence(lead_in: Option<&str>, sentence: &str) -> Option<Self> {
        let is_on_subject = |text| Table::is_on_subject(text) || ALSO_ON_SUBJECT.is_match(text);
        lead_in.into_iter().chain([sentence]).any(is_on_subject).then_some(())?;
        let passage = Passage::new(lead_in, sentence);
        let number =
            |own: Range<usize>| Number { bytes: passage.start() + own.start..passage.start() + own.end, cell: None };
        let numbers: Vec<_> = number::in_sentence(sentence).map(number).collect();
        let decimals = Decimals::shown_by([sentence]);
        (!numbers.is_empty()).then_some(Self { passage, numbers, page: None, sentence: None, decimals, row: None })
    }

    pub fn digits(&self, number: &Number) -> &str {
        &self.passage.text()[number.bytes.clone()]
    }

    /// `None` if the number's unit is unknown, or its value impossible.
    pub fn read(&self, tag: Tag) -> Option<Mention> {
        let (Tag { metric, basis, year, score, .. }, number) = (tag, &self.numbers[tag.number]);
        if number.cell.is_none() && self.has_run_of_values() {
            return None;
        }
        let words = self.around(number);
        let amount = unit::amount(self.digits(number), self.decimals, metric, &words)?;
        let ratio = if metric == Metric::Intensity { Some(ratio::read(&words)?.into()) } else { None };
        let source = FigureSource {
            printed: [self.digits(number), unit::printed_with(words.after)].concat(),
            text: self.row.as_ref().map_or_else(|| self.passage.text().replace('\n', " "), |row| row.quotation.clone()),
            page: self.page,
            sentence: self.sentence,
        };
        // Its row and its column can each call it the whole, which tells it from the parts around it.
        let wholes = words.near.iter().take(2).filter(|text| WHOLE.is_match(text)).count();
        let weight = score * 2f32.powi(wholes as i32);
        Some((Measurement { quantity: Quantity { metric, basis, ratio }, amount, year, weight }, source))
    }

    /// As in a table's row that has run into the prose, and lost the headings that tell its values apart.
    fn has_run_of_values(&self) -> bool {
        let between = |pair: &[Number]| &self.passage.text()[pair[0].bytes.end..pair[1].bytes.start];
        self.numbers.windows(2).filter(|pair| matches!(between(pair), " " | "% ")).count() > 1
    }

    fn around<'a>(&'a self, Number { bytes, cell }: &'a Number) -> unit::Surroundings<'a> {
        let text = self.passage.text();
        match cell.as_ref().zip(self.row.as_ref()) {
            Some((cell, row)) => unit::Surroundings {
                after: &text[bytes.end..cell.bytes.end],
                near: vec![&row.label, &cell.heading, &row.subheading],
                far: vec![&row.title, &row.unit_above],
                is_in_table: true,
                is_among_money: row.is_among_money,
            },
            None => unit::Surroundings {
                after: &text[bytes.end..],
                near: Vec::new(),
                far: vec![&text[bytes.end..], &text[..bytes.start]],
                is_in_table: false,
                is_among_money: false,
            },
        }
    }
}
