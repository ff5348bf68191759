//! One target, as the response shows it.

use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::Progress;
use crate::analytics::{Analysis, FoundTarget, ScoredSentence};
use crate::domain::{DocumentKind, Goal, Pledge, PledgedAmount, Standing, TargetMeasure, Topic, Wording};
use crate::method::Citation;
use crate::store::{Error, FilingId, Quotes, Result, Store};
use crate::targets::{Appearance, Interim, Retreat, Revision, Target, TargetStatus};

#[derive(Serialize, ToSchema)]
pub struct TargetHistory {
    /// From 1, in the order of first statement. Filters keep it; another range of years may not.
    pub id: usize,
    /// Its lasting name, which later filings and other ranges of years keep.
    pub key: String,
    #[schema(example = "Women in senior management: 25% by 2030")]
    pub title: String,
    /// The kind of the filings that it is followed through.
    pub document: DocumentKind,
    pub topic: Topic,
    /// Those of the disclosures that state it.
    pub goals: BTreeSet<Goal>,
    pub first_year: i32,
    /// The last year in which it was stated.
    pub last_year: i32,
    /// In the latest filing.
    pub status: TargetStatus,
    /// Some year's change made it weaker.
    pub weakened: bool,
    /// The gravest in the years in scope, less any silence that has ended.
    pub retreat: Option<Retreat>,
    /// Only for a net-zero pledge: in the last filing that states it.
    pub interim: Option<Interim>,
    /// As it was last stated.
    #[serde(flatten)]
    pub terms: TargetTerms,
    pub progress: Progress,
    /// From the first year to the latest filing.
    pub years: Vec<TargetYear>,
}

/// Each is null where the statement does not give it.
#[derive(Default, Serialize, ToSchema)]
pub struct TargetTerms {
    /// The part of the sentence that holds this target.
    pub text: Option<String>,
    /// The filing's words for what is promised.
    pub subject: Option<String>,
    pub figure: Option<PledgedAmount>,
    pub deadline: Option<i32>,
    pub baseline: Option<i32>,
    /// The filing's words for the part of the business that it covers.
    pub scope: Option<String>,
    pub measure: Option<TargetMeasure>,
    pub wording: Option<Wording>,
    pub standing: Option<Standing>,
}

#[derive(Serialize, ToSchema)]
pub struct TargetYear {
    pub year: i32,
    #[schema(value_type = i64)]
    pub filing_id: FilingId,
    pub status: TargetStatus,
    #[serde(flatten)]
    pub terms: TargetTerms,
    /// In its first year: it is surely a target, and no earlier filing has anything that could be it.
    pub new: bool,
    /// Against each term as it was last given; empty unless `changed`.
    pub changes: Vec<Revision>,
    /// One of them made it weaker.
    pub weakened: bool,
    /// The gravest that this filing brought.
    pub retreat: Option<Retreat>,
    /// Only for a net-zero pledge that it states.
    pub interim: Option<Interim>,
    /// Null if `not_restated`.
    pub sentence: Option<ScoredSentence>,
    /// The sentence that opens the list in which it is an item.
    pub lead_in: Option<ScoredSentence>,
    /// The indices of the filing's other sentences that state it.
    pub repeats: Vec<usize>,
    /// Only if `not_restated`, and null if no sentence is on its subject.
    pub nearest: Option<ScoredSentence>,
    /// Only if `not_restated`: where a document of another kind states it for the same year.
    pub moved_to: Option<ScoredSentence>,
    /// Only if `not_restated`: whether the deadline was over when the filing's period ended. Null with no deadline.
    pub deadline_passed: Option<bool>,
}

impl TargetHistory {
    /// One for each target of a stored history.
    pub async fn quote(store: &Store, analysis: &Analysis, found: &[FoundTarget<'_>]) -> Result<Vec<Self>> {
        let cited = found.iter().flat_map(|found| found.target.citations().map(|one| (found.company, one.filing)));
        Self::of_all(store, analysis, found, &store.quotes(analysis.scope.method, &Vec::from_iter(cited)).await?).await
    }

    pub async fn of_all(
        store: &Store,
        analysis: &Analysis,
        found: &[FoundTarget<'_>],
        quotes: &Quotes,
    ) -> Result<Vec<Self>> {
        let progress = Progress::of_all(store, analysis, found).await?;
        found.iter().zip(progress).map(|(found, progress)| Self::new(found, analysis, quotes, progress)).collect()
    }

    fn new(found: &FoundTarget, analysis: &Analysis, quotes: &Quotes, progress: Progress) -> Result<Self> {
        let (target, latest) = (&*found.target, found.target.latest());
        let year_of = |filing| analysis.year_of(found.company, filing).ok_or(Error::Changed);
        let year = |at: usize| TargetYear::new(target, at, year_of(target.years[at].filing)?, quotes);
        let is_cited =
            |filing| target.statements().flat_map(|stated| stated.sentences()).any(|one| one.filing == filing);
        let disclosures = found.followed.sentences.iter().filter(|(filing, ..)| is_cited(*filing));
        Ok(Self {
            id: found.id,
            key: target.key.clone(),
            title: target.terms().title(),
            document: target.document,
            topic: latest.pledge.topic,
            goals: disclosures.filter_map(|&(.., traits)| traits).flat_map(|traits| traits.goals()).collect(),
            first_year: year_of(target.years[0].filing)?,
            last_year: year_of(latest.sentence.filing)?,
            status: target.status(),
            weakened: target.is_weakened(),
            retreat: found.retreats().min(),
            interim: latest.interim,
            terms: latest.pledge.clone().into(),
            progress,
            years: (0..target.years.len()).map(year).collect::<Result<_>>()?,
        })
    }

    /// Lines of CSV.
    pub fn rows(&self) -> impl Iterator<Item = (&Self, &TargetYear)> {
        self.years.iter().map(move |year| (self, year))
    }
}

impl From<Pledge> for TargetTerms {
    fn from(
        Pledge { text, subject, figure, deadline, baseline, scope, measure, wording, standing, .. }: Pledge,
    ) -> Self {
        Self {
            text: Some(text),
            subject,
            figure,
            deadline,
            baseline,
            scope,
            measure,
            wording,
            standing: Some(standing),
        }
    }
}

impl TargetYear {
    fn new(target: &Target, at: usize, year: i32, quotes: &Quotes) -> Result<Self> {
        let quote = |citation: Option<Citation>| citation.map(|one| ScoredSentence::quote(quotes, one)).transpose();
        let own = &target.years[at];
        let silent = Self {
            year,
            filing_id: own.filing,
            status: target.status_in(at),
            terms: TargetTerms::default(),
            new: at == 0 && target.is_new,
            changes: Vec::new(),
            weakened: own.is_weakened(),
            retreat: target.retreat_in(at),
            interim: None,
            sentence: None,
            lead_in: None,
            repeats: Vec::new(),
            nearest: None,
            moved_to: None,
            deadline_passed: None,
        };
        Ok(match &own.appearance {
            Appearance::Absent(silence) => Self {
                nearest: quote(silence.nearest)?,
                moved_to: quote(silence.moved_to)?,
                deadline_passed: silence.deadline_passed,
                ..silent
            },
            Appearance::Stated(stated) => {
                let repeats = stated.repeats.iter().filter(|repeat| repeat.filing == stated.sentence.filing);
                Self {
                    filing_id: stated.sentence.filing,
                    terms: stated.pledge.clone().into(),
                    changes: stated.revisions.clone(),
                    interim: stated.interim,
                    sentence: quote(Some(stated.sentence))?,
                    lead_in: quote(stated.lead_in)?,
                    repeats: repeats.map(|repeat| repeat.index).collect(),
                    ..silent
                }
            }
        })
    }
}
