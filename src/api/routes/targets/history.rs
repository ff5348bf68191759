//! One target, as the response shows it.

use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::ScoredSentence;
use crate::api::texts::{YearFiling, quote};
use crate::domain::{DocumentKind, Goal};
use crate::export::{Table, list};
use crate::method::ScoredText;
use crate::store::FilingId;
use crate::targets::{
    Appearance, PledgedAmount, Revision, Standing, Statement, Target, TargetMeasure, TargetStatus, Topic, Wording,
};

#[derive(Serialize, ToSchema)]
pub struct TargetHistory {
    /// From 1, in the order of first statement. Filters keep it; another range of years may not.
    id: usize,
    /// The kind of the filings that it is followed through.
    document: DocumentKind,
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
    /// One of them made it weaker.
    weakened: bool,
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
type TargetRow<'a> = (&'a TargetHistory, &'a TargetYear);

impl TargetHistory {
    pub fn new(id: usize, target: Target, filings: &[YearFiling], texts: &[ScoredText]) -> Self {
        let statuses: Vec<_> = target.statuses().collect();
        Self {
            id,
            document: filings[target.first_filing].filing.document,
            topic: target.latest.topic,
            goals: target.goals(texts),
            first_year: filings[target.first_filing].year,
            last_year: filings[target.last_filing()].year,
            status: target.status(),
            weakened: target.is_weakened(),
            terms: target.latest.into(),
            years: ((target.first_filing..).zip(target.years).zip(statuses))
                .map(|((at, appearance), status)| TargetYear::new(appearance, status, &filings[at], &texts[at]))
                .collect(),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = TargetRow<'_>> {
        self.years.iter().map(move |year| (self, year))
    }

    pub fn table<'a>() -> Table<'a, &'a TargetRow<'a>> {
        Table::<&TargetRow>::new()
            .column("target", |(target, _)| target.id)
            .column("topic", |(target, _)| target.topic)
            .and(|&(_, year)| year, TargetYear::table())
            .column("document", |(target, _)| target.document)
            .column("sentence_page", |(_, year)| year.sentence.as_ref()?.place.page)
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
    fn new(appearance: Appearance, status: TargetStatus, filing: &YearFiling, text: &ScoredText) -> Self {
        let silent = Self {
            year: filing.year,
            filing_id: filing.filing.id,
            status,
            terms: TargetTerms::default(),
            changes: Vec::new(),
            weakened: appearance.is_weakened(),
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
                filing_id: text.source(statement.sentence).0,
                repeats: (repeats.into_iter().map(|index| text.source(index)))
                    .filter_map(|(filing, index)| (filing == text.source(statement.sentence).0).then_some(index))
                    .collect(),
                sentence: Some(quote(text, statement.sentence)),
                lead_in: statement.lead_in.map(|index| quote(text, index)),
                terms: (*statement).into(),
                changes: revisions,
                ..silent
            },
        }
    }

    fn table<'a>() -> Table<'a, &'a Self> {
        Table::<&Self>::new()
            .column("year", |year| year.year)
            .column("filing_id", |year| year.filing_id)
            .column("status", |year| year.status)
            .column("what_changed", |year| list(year.changes.iter().map(Revision::to_string)))
            .column("weakened", |year| year.weakened)
            .column("figure_text", |year| Some(&year.terms.figure.as_ref()?.text))
            .column("figure_value", |year| Some(year.terms.figure.as_ref()?.value))
            .column("figure_unit", |year| Some(&year.terms.figure.as_ref()?.unit))
            .column("deadline", |year| year.terms.deadline)
            .column("baseline", |year| year.terms.baseline)
            .column("scope", |year| year.terms.scope.as_ref())
            .column("measure", |year| year.terms.measure)
            .column("wording", |year| year.terms.wording)
            .column("standing", |year| year.terms.standing)
            .column("deadline_passed", |year| year.deadline_passed)
            .column("text", |year| year.terms.text.as_ref())
            .column("sentence_index", |year| Some(year.sentence.as_ref()?.index))
            .column("sentence_item", |year| year.sentence.as_ref()?.place.item)
            .column("sentence_text", |year| Some(&year.sentence.as_ref()?.text))
            .column("nearest_index", |year| Some(year.nearest.as_ref()?.index))
            .column("nearest_text", |year| Some(&year.nearest.as_ref()?.text))
    }
}
