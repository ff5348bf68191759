//! Evaluation on passages that are each judged yes or no for some goals, as public benchmarks are.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use serde::Serialize;

use super::evaluate::{Confusion, Figures};
use crate::document;
use crate::domain::{Goal, Invalid, Pillar};
use crate::engine::{Priority, Scorer};
use crate::input::{Row, Table};

#[derive(Debug, Serialize)]
pub struct PassageEvaluation {
    pub passages: usize,
    pub all: Figures,
    /// Of the rows that name a goal in `sdg`.
    pub by_goal: BTreeMap<Goal, Figures>,
    pub mean_accuracy: Option<f64>,
}

/// What a yes stands for in a row that names no goal: any of these goals, or this pillar.
#[derive(Clone, Copy)]
pub struct Yes<'a> {
    pub goals: &'a [Goal],
    pub pillar: Option<Pillar>,
}

/// A passage gets a yes if any of its disclosures has the row's `sdg`.
pub async fn evaluate(table: &Table, yes: Yes<'_>, scorer: &Scorer) -> Result<PassageEvaluation> {
    let rows = try_join_all(table.rows().map(|row| judge(row, yes, scorer))).await?;
    let (mut all, mut by_goal) = (Confusion::default(), BTreeMap::<Goal, Confusion>::new());
    for &(goal, truth, decision) in &rows {
        all.add(truth, decision, 1.0);
        if let Some(goal) = goal {
            by_goal.entry(goal).or_default().add(truth, decision, 1.0);
        }
    }
    let by_goal: BTreeMap<_, _> = by_goal.into_iter().map(|(goal, confusion)| (goal, confusion.figures())).collect();
    let accuracies = by_goal.values().filter_map(|figures| figures.accuracy);
    let mean_accuracy = (!by_goal.is_empty()).then(|| accuracies.sum::<f64>() / by_goal.len() as f64);
    Ok(PassageEvaluation { passages: rows.len(), all: all.figures(), by_goal, mean_accuracy })
}

/// It holds the row's place in the table.
#[derive(Debug, thiserror::Error)]
#[error("{0} has no sdg, and no goals are named for such rows")]
pub struct NoGoal(pub String);

/// The row's goal, its label, and the method's decision.
async fn judge(row: Row<'_>, yes: Yes<'_>, scorer: &Scorer) -> Result<(Option<Goal>, bool, bool)> {
    let line = || format!("line {}", row.line());
    let goal: Option<Goal> = row.optional("sdg")?;
    let Yes { goals, pillar } = if goal.is_some() { Yes { goals: goal.as_slice(), pillar: None } } else { yes };
    ensure!(!goals.is_empty() || pillar.is_some(), NoGoal(line()));
    let truth = row.read("label", parse_yes)?.with_context(|| format!("{}: label is empty", line()))?;
    let sentences = document::read_text(&row.required::<String>("text")?).with_context(line)?.sentences;
    let scores = scorer.score(sentences.into_iter().map(|sentence| sentence.text).collect(), Priority::Bulk).await?;
    let mut disclosures = scores.iter().filter_map(|score| score.disclosure.as_ref());
    Ok((
        goal,
        truth,
        disclosures.any(|found| Some(found.pillar()) == pillar || goals.iter().any(|&goal| found.has_goal(goal))),
    ))
}

fn parse_yes(text: &str) -> Result<bool, Invalid> {
    match &*text.to_lowercase() {
        "1" | "1.0" | "true" | "yes" => Ok(true),
        "0" | "0.0" | "false" | "no" => Ok(false),
        _ => Err(Invalid::new(text, "true or false, yes or no, 1 or 0")),
    }
}
