//! One target, as the response shows it.

use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::csv::Columns;
use crate::api::ScoredSentence;
use crate::api::texts::{YearFiling, quote};
use crate::domain::{Goal, named_enum};
use crate::method::ScoredText;
use crate::store::FilingId;
use crate::targets::{
    Appearance, Direction, PledgedAmount, Revision, Standing, Statement, Target, TargetMeasure, Topic, Wording,
};

named_enum! {
    /// What one filing says of a target. `not_restated` is silence, and no claim that the target was given up.
    TargetStatus, "a status" {
        Stated = "stated",
        Restated = "restated",
        Changed = "changed",
        NotRestated = "not_restated",
    }
}

#[derive(Serialize, ToSchema)]
pub struct TargetHistory {
    /// From 1, in the order of first statement. Filters keep it; another range of years may not.
    id: usize,
    topic: Topic,
    /// Those of the disclosures that state it.
    goals: BTreeSet<Goal>,
    first_year: i32,
    /// The last year in which it was stated.
    last_year: i32,
    /// In the latest filing.
    status: TargetStatus,
    /// Some year's change made it weaker.
    weakened: bool,
    /// As it was last stated.
    #[serde(flatten)]
    terms: TargetTerms,
    /// From the first year to the latest filing.
    years: Vec<TargetYear>,
}

/// Each is null where the statement does not give it.
#[derive(Default, Serialize, ToSchema)]
pub struct TargetTerms {
    /// The part of the sentence that holds this target.
    text: Option<String>,
    figure: Option<PledgedAmount>,
    deadline: Option<i32>,
    baseline: Option<i32>,
    /// The filing's words for the part of the business that it covers.
    scope: Option<String>,
    measure: Option<TargetMeasure>,
    wording: Option<Wording>,
    standing: Option<Standing>,
}

#[derive(Serialize, ToSchema)]
pub struct TargetYear {
    year: i32,
    #[schema(value_type = i64)]
    filing_id: FilingId,
    status: TargetStatus,
    #[serde(flatten)]
    terms: TargetTerms,
    /// Against the statement before; empty unless `changed`.
    changes: Vec<Revision>,
    /// Null if `not_restated`.
    sentence: Option<ScoredSentence>,
    /// The sentence that opens the list in which it is an item.
    lead_in: Option<ScoredSentence>,
    /// The indices of the filing's other sentences that state it.
    repeats: Vec<usize>,
    /// Only if `not_restated`, and null if no sentence comes near.
    nearest: Option<ScoredSentence>,
    /// Only if `not_restated`: whether the deadline was over when the filing's period ended. Null with no deadline.
    deadline_passed: Option<bool>,
}

/// A line of CSV.
#[derive(Serialize)]
pub struct TargetRow<'a> {
    target: usize,
    topic: Topic,
    #[serde(flatten)]
    year: &'a TargetYear,
    what_changed: Vec<String>,
    weakened: bool,
}

impl TargetHistory {
    pub fn new(id: usize, target: Target, filings: &[YearFiling], texts: &[ScoredText]) -> Self {
        let disclosures = target.sentences().filter_map(|(filing, index)| texts[filing].disclosure(index));
        let goals = disclosures.flat_map(|disclosure| &disclosure.goals).map(|goal| goal.goal).collect();
        let first = target.first_filing;
        let appearances = (first..).zip(target.years);
        let years: Vec<_> = appearances
            .map(|(at, appearance)| TargetYear::new(appearance, at == first, &filings[at], &texts[at]))
            .collect();
        let first_year = filings[first].year;
        Self {
            id,
            topic: target.latest.topic,
            goals,
            first_year,
            last_year: years.iter().rfind(|year| year.sentence.is_some()).map_or(first_year, |year| year.year),
            status: years.last().map_or(TargetStatus::Stated, |year| year.status),
            weakened: years.iter().any(TargetYear::is_weakened),
            terms: target.latest.into(),
            years,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = TargetRow<'_>> {
        let describe = |Revision { term, before, after, .. }: &Revision| {
            format!("{term}: {} -> {}", before.as_deref().unwrap_or("none"), after.as_deref().unwrap_or("none"))
        };
        self.years.iter().map(move |year| TargetRow {
            target: self.id,
            topic: self.topic,
            year,
            what_changed: year.changes.iter().map(describe).collect(),
            weakened: year.is_weakened(),
        })
    }
}

impl From<Statement> for TargetTerms {
    fn from(statement: Statement) -> Self {
        Self {
            deadline: statement.deadline_year(),
            scope: statement.reach.text(),
            text: Some(statement.clause),
            figure: statement.figure,
            baseline: statement.baseline,
            measure: statement.measure,
            wording: statement.wording,
            standing: Some(statement.standing),
        }
    }
}

impl TargetYear {
    fn new(appearance: Appearance, is_first: bool, filing: &YearFiling, text: &ScoredText) -> Self {
        let silent = Self {
            year: filing.year,
            filing_id: filing.filing.id,
            status: TargetStatus::NotRestated,
            terms: TargetTerms::default(),
            changes: Vec::new(),
            sentence: None,
            lead_in: None,
            repeats: Vec::new(),
            nearest: None,
            deadline_passed: None,
        };
        match appearance {
            Appearance::Absent { nearest, deadline_passed } => {
                Self { nearest: nearest.map(|index| quote(text, index)), deadline_passed, ..silent }
            }
            Appearance::Stated { statement, revisions, repeats } => Self {
                status: match (is_first, revisions.is_empty()) {
                    (true, _) => TargetStatus::Stated,
                    (false, true) => TargetStatus::Restated,
                    (false, false) => TargetStatus::Changed,
                },
                sentence: Some(quote(text, statement.sentence)),
                lead_in: statement.lead_in.map(|index| quote(text, index)),
                terms: (*statement).into(),
                changes: revisions,
                repeats,
                ..silent
            },
        }
    }

    fn is_weakened(&self) -> bool {
        self.changes.iter().any(|change| change.direction == Some(Direction::Weaker))
    }
}

impl TargetRow<'_> {
    pub fn columns() -> Columns {
        let columns = "target topic year filing_id status what_changed weakened figure/text figure/value figure/unit \
                       deadline baseline scope measure wording standing deadline_passed text sentence/index \
                       sentence/item sentence/text nearest/index nearest/text";
        Columns::new(columns.split(' '))
    }
}
