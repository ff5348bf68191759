//! How well the figures found match the labelled ones.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::labels::LabelledLine;
use crate::domain::Metric;
use crate::figures::Figure;
use crate::input::Table;
use crate::method::figures::Tag;
use crate::train::evaluate::{Confusion, Figures};

/// How far a value may be from a labelled one, as a share of that.
const TOLERANCE: f64 = 0.01;

type Truth = (Metric, f64);

/// Each document's labelled values, by its file's name.
pub struct DocumentLabels(BTreeMap<String, Vec<Truth>>);

/// By the measure of `labels/guides/FIGURES.md`.
#[derive(Debug, Serialize)]
pub struct FigureEvaluation {
    #[serde(flatten)]
    pub all: Figures,
    pub by_metric: BTreeMap<Metric, Figures>,
}

impl DocumentLabels {
    pub fn read(table: &Table) -> Result<Self> {
        let mut labels = BTreeMap::<_, Vec<_>>::new();
        for row in table.rows() {
            let own = labels.entry(row.required("file")?).or_default();
            if row.text("metric").is_some_and(|metric| !metric.eq_ignore_ascii_case("none")) {
                own.push((row.required("metric")?, row.required("value")?));
            }
        }
        Ok(Self(labels))
    }

    pub fn of(&self, file: &Path) -> Option<&[Truth]> {
        self.0.get(file.file_name()?.to_str()?).map(Vec::as_slice)
    }

    pub fn files(&self) -> usize {
        self.0.len()
    }
}

impl FigureEvaluation {
    /// A metric that none of the documents has a label for was not looked for, and is not judged.
    pub fn new(documents: &[(&[Truth], Vec<Figure>)]) -> Self {
        let labelled = documents.iter().flat_map(|(truths, _)| truths.iter().map(|&(metric, _)| metric));
        let mut by_metric: BTreeMap<_, _> = labelled.map(|metric| (metric, Confusion::default())).collect();
        let mut all = Confusion::default();
        for (truths, found) in documents {
            for (&metric, own) in &mut by_metric {
                let mut truths = truths.iter().filter(|(own, _)| *own == metric).map(|&(_, truth)| truth).peekable();
                let latest = found.iter().rev().filter(|one| one.quantity.metric == metric).max_by_key(|one| one.year);
                let is_labelled = truths.peek().is_some();
                let is_right =
                    latest.is_some_and(|one| truths.any(|truth| (one.amount.value - truth).abs() <= TOLERANCE * truth));
                // A wrong value is both a false claim and a miss.
                let outcomes = [(is_right, latest.is_some()), (is_labelled && !is_right, false)];
                for (truth, claim) in outcomes {
                    [&mut *own, &mut all].into_iter().for_each(|sum| sum.add(truth, claim, 1.0));
                }
            }
        }
        let figures = |sum: Confusion| Figures { accuracy: None, ..sum.figures() };
        Self {
            all: figures(all),
            by_metric: by_metric.into_iter().map(|(metric, own)| (metric, figures(own))).collect(),
        }
    }
}

/// Number by number: a tag is right if it has the labelled metric and basis and, in a sentence, the year.
pub fn of_lines(lines: &[&LabelledLine], found: &[Vec<Tag>]) -> Figures {
    let mut all = Confusion::default();
    for (LabelledLine { line, tags, .. }, found) in lines.iter().zip(found) {
        let key = |tag: &Tag| {
            (tag.number, tag.metric, tag.basis, tag.year.filter(|_| line.numbers[tag.number].cell.is_none()))
        };
        let is_among = |tag, others: &[Tag]| others.iter().any(|other| key(other) == key(tag));
        found.iter().for_each(|tag| all.add(is_among(tag, tags), true, 1.0));
        tags.iter().filter(|tag| !is_among(tag, found)).for_each(|_| all.add(true, false, 1.0));
    }
    Figures { accuracy: None, ..all.figures() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_latest_year_is_judged_and_a_wrong_value_counts_twice() {
        let truths = [(Metric::Scope1, 100.0), (Metric::Employees, 50.0), (Metric::Turnover, 9.0)];
        let found = [
            (Metric::Scope1, 2022, 7.0),
            (Metric::Scope1, 2023, 100.9),
            (Metric::Employees, 2023, 51.0),
            (Metric::Scope3, 2023, 1.0),
        ];
        let found = found.map(|(metric, year, value)| Figure::made_up(metric, None, year, value));
        let Figures { precision, recall, .. } = FigureEvaluation::new(&[(&truths, found.into())]).all;
        assert_eq!((precision, recall), (Some(0.5), Some(1.0 / 3.0)));
    }
}
