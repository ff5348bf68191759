//! What stands for a company in a year.

use std::iter;

use crate::domain::{DocumentKind, Form};
use crate::store::{Scored, StoredCompany, StoredFiling};

/// Less than a year, and for want of better, half of one.
const USUAL_TRANSITION_MONTHS: i64 = 6;

/// An annual report, or all of the year's reports together.
#[derive(Clone)]
pub struct Counted<'a> {
    pub company: &'a StoredCompany,
    /// Of several reports, the longest.
    pub filing: &'a StoredFiling,
    pub year: i32,
    pub scored: &'a Scored,
    further_reports: Vec<(&'a StoredFiling, &'a Scored)>,
}

impl<'a> Counted<'a> {
    pub fn new(company: &'a StoredCompany, filing: &'a StoredFiling, year: i32, scored: &'a Scored) -> Self {
        Self { company, filing, year, scored, further_reports: Vec::new() }
    }

    pub fn add_report(&mut self, filing: &'a StoredFiling, scored: &'a Scored) {
        if filing.length.sentences > self.filing.length.sentences {
            self.further_reports.push((self.filing, self.scored));
            (self.filing, self.scored) = (filing, scored);
        } else {
            self.further_reports.push((filing, scored));
        }
    }

    /// `filing` first.
    pub fn filings(&self) -> impl Iterator<Item = (&'a StoredFiling, &'a Scored)> {
        iter::once((self.filing, self.scored)).chain(self.further_reports.iter().copied())
    }

    /// Each of its filings by itself.
    pub fn apart(&self) -> impl Iterator<Item = Self> {
        self.filings().map(|(filing, scored)| Self::new(self.company, filing, self.year, scored))
    }

    pub fn is_incomplete(&self) -> bool {
        self.filings().any(|(filing, _)| filing.incomplete)
    }

    /// Scores that an earlier release stored have no targets.
    pub fn is_tagged(&self) -> bool {
        self.filings().all(|(_, scored)| scored.model.tagger.is_some())
    }

    /// What stands on its unread pages must not pass for removed, or for no longer stated.
    pub fn is_partly_unread(&self) -> bool {
        self.filings().any(|(filing, _)| filing.is_partly_unread)
    }

    /// Whether `earlier` is an edition of the same document, for an earlier period.
    pub fn follows(&self, earlier: &Self) -> bool {
        let (own, other) = (self.filing, earlier.filing);
        own.document == other.document
            && own.document != DocumentKind::Other
            && other.period.last_day() < own.period.last_day()
    }

    pub fn can_be_compared_with(&self, other: &Self) -> bool {
        self.is_read_like(other) && !self.is_partly_unread() && !other.is_partly_unread()
    }

    /// Two versions of the reader can make different sentences of the same words, which must not pass for an edit.
    pub fn is_read_like(&self, other: &Self) -> bool {
        self.filings().chain(other.filings()).all(|(filing, _)| filing.reader == self.filing.reader)
    }
}

/// How long an annual report's period is: as it states, or for a transition report the time since the report before.
pub(super) fn months(company: &StoredCompany, filing: &StoredFiling) -> i64 {
    if let Some(start) = filing.period.start {
        return filing.period.months_since(start).min(12);
    }
    if !filing.annual_form.is_some_and(Form::is_transition) {
        return 12;
    }
    let annual = company.filings.iter().filter(|other| other.annual_form.is_some());
    let gaps = annual.map(|other| filing.period.months_since(other.period.last_day()));
    gaps.filter(|gap| (1..12).contains(gap)).min().unwrap_or(USUAL_TRANSITION_MONTHS)
}
