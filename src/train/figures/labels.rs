//! Files of sentences and tables whose figures are labelled, as `labels/README.md` describes them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::document::{self, Document};
use crate::input::{Row, Table};
use crate::method::figures::{Line, Number, Tag};
use crate::method::lead_ins;
use crate::train::labels::{occurrence, sentence_digest};
use crate::train::sentences::is_held_out;

pub struct LabelledLine {
    pub line: Line,
    pub tags: Vec<Tag>,
    pub is_held_out: bool,
    /// Of a document, and not written for training.
    pub is_real: bool,
}

pub struct FigureLabels(Vec<(String, Table)>);

/// What a label can be of.
enum Passage<'a> {
    Sentence(Option<&'a str>, &'a str),
    Table(&'a document::Table),
}

impl FigureLabels {
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let open = |path: &Path| Ok((path.display().to_string(), Table::open(path, &["figures"])?));
        paths.iter().map(|path| open(path.as_ref())).collect::<Result<_>>().map(Self)
    }

    pub fn by_digest(&self) -> usize {
        self.0.iter().flat_map(|(_, table)| table.rows()).filter(|row| row.text("digest").is_some()).count()
    }

    /// With the number of rows that are left out, as their digest is of nothing in the documents.
    pub fn resolve(&self, documents: &[(String, Document)]) -> Result<(Vec<LabelledLine>, usize)> {
        let passages: HashMap<_, _> = documents.iter().flat_map(|(_, document)| passages(document)).collect();
        let (mut labelled, mut unmatched) = (Vec::new(), 0);
        for (name, table) in &self.0 {
            for row in table.rows() {
                let lines = match row.text("digest").map(|digest| passages.get(digest)) {
                    Some(Some(passage)) => passage.lines(),
                    Some(None) => {
                        unmatched += 1;
                        continue;
                    }
                    None => written(row),
                };
                labelled.extend(label(lines, row).with_context(|| format!("cannot read {name}, line {}", row.line()))?);
            }
        }
        Ok((labelled, unmatched))
    }
}

impl Passage<'_> {
    fn lines(&self) -> Vec<Line> {
        match *self {
            Self::Sentence(lead_in, text) => Vec::from_iter(Line::of_sentence(lead_in, text)),
            Self::Table(table) => of_cells(table),
        }
    }
}

/// Each with its digest.
fn passages(Document { sentences, tables, .. }: &Document) -> impl Iterator<Item = (String, Passage<'_>)> {
    let of_sentences = sentences.iter().zip(lead_ins(sentences)).map(|(sentence, lead_in)| {
        (sentence_digest(&sentence.text), Passage::Sentence(lead_in.map(|at| &*sentences[at].text), &sentence.text))
    });
    of_sentences.chain(tables.iter().map(|table| {
        let words: String = table.title.iter().chain(table.rows.iter().flatten()).map(String::as_str).collect();
        (sentence_digest(&words), Passage::Table(table))
    }))
}

/// A table's labels are of its values, and say nothing of any answers in words.
fn of_cells(table: &document::Table) -> Vec<Line> {
    Line::of_table(table).into_iter().filter(|line| line.numbers.iter().all(|number| number.cell.is_some())).collect()
}

fn written(row: Row) -> Vec<Line> {
    let Some(table) = row.text("table") else {
        return Passage::Sentence(row.text("lead_in"), row.text("text").unwrap_or("")).lines();
    };
    let rows = table.split("||").map(|row| row.split('|').map(|cell| cell.trim().to_owned()).collect()).collect();
    of_cells(&document::Table { page: None, title: row.text("title").map(str::to_owned), rows })
}

/// A figure that no rule offers to the tagger cannot be taught, and is passed over.
fn label(lines: Vec<Line>, row: Row) -> Result<Vec<LabelledLine>> {
    let written = row.text("text").or(row.text("table"));
    let (is_held_out, is_real) = (is_held_out(row.text("file"), written.unwrap_or("")), written.is_none());
    let mut labelled: Vec<_> =
        lines.into_iter().map(|line| LabelledLine { line, tags: Vec::new(), is_held_out, is_real }).collect();
    for figure in row.text("figures").into_iter().flat_map(|all| all.split(';')) {
        let parts: Vec<_> = figure.split('|').map(|part| Some(part.trim()).filter(|part| !part.is_empty())).collect();
        let [Some(metric), basis, Some(place), year] = parts[..] else {
            bail!("{figure:?} is not metric|basis|place|year")
        };
        let (metric, basis, year) =
            (metric.parse()?, basis.map(str::parse).transpose()?, year.map(str::parse).transpose()?);
        for LabelledLine { line, tags, .. } in &mut labelled {
            tags.extend(locate(place, line).map(|number| Tag { number, metric, basis, year, score: 1.0 }));
        }
    }
    Ok(labelled)
}

/// `r3c2` is a cell, and `1,200#2` the second number so printed.
fn locate(place: &str, line: &Line) -> Option<usize> {
    let (place, earlier) = occurrence(place);
    let is_it = |one: &Number| match &one.cell {
        Some(cell) => place == format!("r{}c{}", cell.row, cell.column),
        None => place.eq_ignore_ascii_case(line.digits(one)),
    };
    (0..line.numbers.len()).filter(|&at| is_it(&line.numbers[at])).nth(earlier)
}
