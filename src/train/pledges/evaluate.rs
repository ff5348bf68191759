//! How well the pledges found match the labelled ones, by the measure of `labels/guides/PLEDGES.md`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use serde::Serialize;

use crate::document;
use crate::domain::{Pledge, Standing, Topic};
use crate::engine::{Priority, Scorer};
use crate::input::{Row, Table};
use crate::method::Passage;
use crate::train::evaluate::{Confusion, Figures};

/// How far a value may be from the labelled one, as a share of that.
const TOLERANCE: f64 = 0.02;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Truth {
    pub value: Option<f64>,
    pub deadline: Option<i32>,
    pub baseline: Option<i32>,
    pub topic: Option<Topic>,
    pub standing: Option<Standing>,
}

#[derive(Debug, Serialize)]
pub struct PledgeEvaluation {
    /// A pledge is right if it has a labelled one's value and deadline.
    #[serde(flatten)]
    pub pledges: Figures,
    /// These three are shares right among the right pledges.
    pub baseline: Option<f64>,
    pub topic: Option<f64>,
    pub standing: Option<f64>,
}

impl PledgeEvaluation {
    pub fn new<'a>(rows: impl IntoIterator<Item = (&'a [Truth], &'a [Pledge])>) -> Self {
        let (mut pledges, mut pairs) = (Confusion::default(), Vec::new());
        for (truths, found) in rows {
            let mut left = truths.to_vec();
            for found in found.iter().map(Truth::from) {
                let fitting = (0..left.len()).filter(|&at| left[at].matches(&found));
                let truth = fitting.min_by_key(|&at| left[at].topic != found.topic).map(|at| left.remove(at));
                pledges.add(truth.is_some(), true, 1.0);
                pairs.extend(truth.map(|truth| (truth, found)));
            }
            left.iter().for_each(|_| pledges.add(true, false, 1.0));
        }
        let share = |agree: fn(&Truth, &Truth) -> bool| {
            pairs.iter().map(|(a, b)| (true, agree(a, b), 1.0)).collect::<Confusion>().figures().recall
        };
        Self {
            pledges: Figures { accuracy: None, ..pledges.figures() },
            baseline: share(|a, b| a.baseline == b.baseline),
            topic: share(|a, b| a.topic == b.topic),
            standing: share(|a, b| a.standing == b.standing),
        }
    }
}

impl From<&Pledge> for Truth {
    fn from(&Pledge { ref figure, deadline, baseline, topic, standing, .. }: &Pledge) -> Self {
        let value = figure.as_ref().map(|figure| figure.value);
        Self { value, deadline, baseline, topic: Some(topic), standing: Some(standing) }
    }
}

impl Truth {
    fn matches(&self, found: &Self) -> bool {
        let is_near = match self.value.zip(found.value) {
            Some((truth, found)) => (truth - found).abs() <= TOLERANCE * truth.abs(),
            None => self.value == found.value,
        };
        is_near && self.deadline == found.deadline
    }

    /// `topic|value|deadline|baseline|standing`
    fn parse(text: &str) -> Result<Self> {
        let parts: Vec<_> = text.split('|').map(|part| Some(part.trim()).filter(|part| !part.is_empty())).collect();
        let [topic, value, deadline, baseline, standing] = parts[..] else { bail!("{text:?} has not five parts") };
        Ok(Self {
            value: value.map(str::parse).transpose()?,
            deadline: deadline.map(str::parse).transpose()?,
            baseline: baseline.map(str::parse).transpose()?,
            topic: topic.map(str::parse).transpose()?,
            standing: standing.map(str::parse).transpose()?,
        })
    }
}

/// Sentences with all their `pledges`, by their `source`.
pub async fn of_sentences(table: &Table, scorer: &Scorer) -> Result<BTreeMap<String, PledgeEvaluation>> {
    let passage = |row: Row| Ok(Passage::new(row.text("lead_in"), &row.required::<String>("text")?));
    let found = scorer.pledges(table.rows().map(passage).collect::<Result<_>>()?, Priority::Bulk).await?;
    let mut by_source = BTreeMap::<&str, Vec<_>>::new();
    for (row, found) in table.rows().zip(found) {
        let truths = row.read("pledges", |all| all.split(';').map(Truth::parse).collect::<Result<Vec<_>>>())?;
        by_source.entry(row.text("source").unwrap_or("all")).or_default().push((truths.unwrap_or_default(), found));
    }
    let evaluate = |rows: &[(Vec<_>, Vec<_>)]| PledgeEvaluation::new(rows.iter().map(|(a, b)| (&a[..], &b[..])));
    Ok(by_source.into_iter().map(|(source, rows)| (source.to_owned(), evaluate(&rows))).collect())
}

/// Texts with one pledge each. A row is found if some pledge has its `value`, `deadline` and `baseline`.
pub async fn of_texts(table: &Table, scorer: &Scorer) -> Result<Figures> {
    let is_found = async |row: Row| {
        let text = row.required::<String>("text")?;
        let sentences = document::read_text(&text).with_context(|| format!("line {}", row.line()))?.sentences;
        let found = scorer.pledges(Passage::all(&sentences), Priority::Bulk).await?;
        let (value, deadline, baseline) =
            (row.optional("value")?, row.optional("deadline")?, row.optional("baseline")?);
        let truth = Truth { value, deadline, baseline, topic: None, standing: None };
        anyhow::Ok(found.iter().flatten().any(|one| truth.matches(&one.into()) && one.baseline == baseline))
    };
    let found = try_join_all(table.rows().map(is_found)).await?;
    let Figures { n, recall, .. } = found.into_iter().map(|is| (true, is, 1.0)).collect::<Confusion>().figures();
    Ok(Figures { n, recall, precision: None, f1: None, accuracy: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_labelled_pledge_is_matched_once_by_value_and_deadline() {
        let truths = ["waste|50|2030||pursued", "water|20|2030|2019|pursued"].map(|one| Truth::parse(one).unwrap());
        let found = [50.5, 50.0, 25.0].map(|value| Pledge::made_up(Topic::Water, "water", Some(value), Some(2030)));
        let PledgeEvaluation { pledges, topic, baseline, .. } = PledgeEvaluation::new([(&truths[..], &found[..])]);
        assert_eq!((pledges.precision, pledges.recall), (Some(1.0 / 3.0), Some(0.5)));
        assert_eq!((topic, baseline), (Some(0.0), Some(1.0)));
    }
}
