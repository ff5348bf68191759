//! What a new file is to one stored filing. Facts say where to look, and only the texts show that two are one.

use super::copy::is_distinctive;
use super::facts::{self, annual_form, kind, name_other_companies, share_a_company};
use super::overlap::{COPY, EDITION, Overlap, UNRELATED};
use super::{FilingCopy, Fingerprint, Intent, describe};
use crate::domain::{DocumentKind, Form, may_be_one_name};
use crate::store::{Facts, Record};

const COMPANY: &str = "company";
const PERIOD: &str = "period";
const ACCESSION: &str = "accession number";

/// A stored filing that a copy may be of.
pub struct Candidate {
    pub record: Record,
    pub(super) facts: Facts,
    /// Nothing in common, until the texts have been compared.
    pub(super) overlap: Overlap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Unrelated,
    Copy,
    /// Its text differs, yet it has the place that the file claims.
    Rival,
    /// A report with much the same text.
    OtherEdition,
    /// The text or the number shows that it is this filing, and that fact says otherwise.
    Contradicted(&'static str),
}

impl Candidate {
    pub fn new(record: Record, copy: &FilingCopy) -> Self {
        let is_identical = copy.has_text_of(&record.edition);
        let overlap = if is_identical { Overlap::IDENTICAL } else { Overlap::even(0.0) };
        Self { facts: facts::known(&record.facts), record, overlap }
    }

    /// False where the relation is the same whatever the stored text is, so that it need not be read.
    pub fn needs_text(&self, copy: &FilingCopy) -> bool {
        let relation_at = |share| copy.relation(self, Overlap::even(share));
        !copy.has_text_of(&self.record.edition) && relation_at(0.0) != relation_at(1.0)
    }

    pub fn compare(&mut self, stored: &Fingerprint, copy: &FilingCopy) {
        self.overlap = copy.fingerprint.overlap_with(stored);
    }

    pub(super) fn has_accession_of(&self, copy: &FilingCopy) -> bool {
        copy.facts.accession.is_some() && copy.facts.accession == self.facts.accession
    }

    pub(super) fn describe(&self) -> String {
        let Record { id, edition, .. } = &self.record;
        format!("filing {id}, {}, with {} sentences", describe(&self.facts), edition.length.sentences)
    }
}

impl FilingCopy {
    pub(super) fn relation(&self, stored: &Candidate, overlap: Overlap) -> Relation {
        let Record { id, edition, .. } = &stored.record;
        let (ours, theirs, is_identical) = (&self.facts, &stored.facts, self.has_text_of(edition));
        if let Intent::Reread(own) = self.intent {
            return if own == *id && self.has_file_of(edition) { Relation::Copy } else { Relation::Unrelated };
        }
        if is_identical && self.repeats_import_of(stored) {
            return Relation::Copy;
        }
        if stored.has_accession_of(self) {
            return self.under_same_accession(stored, overlap);
        }
        let is_another_submission = self.has_sure_accession() && theirs.accession.is_some();
        if kind(ours) != kind(theirs) || is_another_submission || self.states_other_form(stored) {
            return Relation::Unrelated;
        }
        if is_identical && self.is_distinctive() && self.intent != Intent::Sync {
            let is_stated_apart = difference(&self.sources.stated, &stored.record.facts.stated).is_some();
            return if is_stated_apart && kind(ours) == DocumentKind::Annual {
                Relation::Unrelated
            } else {
                self.as_copy(stored)
            };
        }
        let Some((period, their_period)) = ours.period().zip(theirs.period()).filter(|_| share_a_company(ours, theirs))
        else {
            return Relation::Unrelated;
        };
        match kind(ours) {
            DocumentKind::Annual if period.is_same_as(their_period) => self.for_same_period(stored, overlap),
            DocumentKind::Annual if period.fiscal_year() == their_period.fiscal_year() => {
                self.for_same_year(stored, overlap)
            }
            DocumentKind::Annual if overlap.containment() < UNRELATED && self.names_another_company(stored) => {
                Relation::Contradicted(COMPANY)
            }
            DocumentKind::Report if period.fiscal_year() == their_period.fiscal_year() => {
                self.for_report_of_same_year(stored, overlap)
            }
            _ => Relation::Unrelated,
        }
    }

    /// Its CIK was only supplied, and its cover has a name that neither that filing nor the user gave the company.
    /// A company that is renamed still repeats some of its text.
    fn names_another_company(&self, stored: &Candidate) -> bool {
        let name = |facts: &Facts| facts.registrants.first()?.name.clone();
        let Some((ours, theirs)) = name(&self.sources.stated).zip(name(&stored.facts)) else { return false };
        let is_confirmed = name(&self.sources.supplied).is_some_and(|given| may_be_one_name(&given, &ours));
        let is_original = |facts| !annual_form(facts).is_some_and(Form::is_amendment);
        let is_comparable =
            is_original(&self.facts) && is_original(&stored.facts) && stored.facts.registrants.len() == 1;
        self.intent == Intent::Add
            && !self.states_company()
            && is_comparable
            && !is_confirmed
            && !may_be_one_name(&ours, &theirs)
    }

    /// A year's reports add up, so what two of them share would count twice.
    fn for_report_of_same_year(&self, stored: &Candidate, overlap: Overlap) -> Relation {
        let are_long = self.is_distinctive() && is_distinctive(&stored.record.edition);
        match () {
            () if overlap == Overlap::IDENTICAL => Relation::Copy,
            () if are_long && overlap.containment() >= EDITION => Relation::OtherEdition,
            () if overlap.of_new.min(overlap.of_stored) >= COPY => Relation::OtherEdition,
            () => Relation::Unrelated,
        }
    }

    /// It comes with the facts that the filing has, or had before the user corrected them.
    fn repeats_import_of(&self, stored: &Candidate) -> bool {
        let ours = &self.facts;
        let agrees = |theirs: &Facts| {
            kind(ours) == kind(theirs)
                && difference(ours, theirs).is_none()
                && (self.is_distinctive() || share_a_company(ours, theirs) && ours.period().is_some())
        };
        !self.states_other_form(stored) && (agrees(&stored.facts) || agrees(&facts::uncorrected(&stored.record.facts)))
    }

    /// An amendment can repeat its original word for word.
    fn states_other_form(&self, stored: &Candidate) -> bool {
        let forms = self.sources.stated.form.as_deref().zip(stored.record.facts.stated.form.as_deref());
        forms.is_some_and(|(a, b)| {
            facts::cover_form(a) != facts::cover_form(b) && (a.ends_with("/A") || b.ends_with("/A"))
        })
    }

    fn under_same_accession(&self, stored: &Candidate, overlap: Overlap) -> Relation {
        let difference = difference(&self.facts, &stored.facts);
        // A small company's report can be nearly the same as last year's. A header's period can be wrong.
        let needed = if difference == Some(PERIOD) && !self.has_sure_accession() { 1.0 } else { COPY };
        let is_stated_apart = name_other_companies(&self.sources.stated, &stored.record.facts.stated);
        match () {
            () if kind(&self.facts) != kind(&stored.facts) => Relation::Contradicted("kind of document"),
            // Sister companies can file nearly the same text.
            () if is_stated_apart && !self.has_sure_accession() && !self.is_listed_with(stored) => {
                Relation::Contradicted(ACCESSION)
            }
            () if overlap.containment() >= needed => self.as_copy(stored),
            () if difference.is_some() => Relation::Contradicted(ACCESSION),
            () => Relation::Rival,
        }
    }

    fn for_same_period(&self, stored: &Candidate, overlap: Overlap) -> Relation {
        let [form, their_form] = [&self.facts, &stored.facts].map(|facts| annual_form(facts).unwrap_or(Form::K));
        let has_own_number = self.facts.accession.is_some() && stored.facts.accession.is_some();
        let is_copy = overlap.containment() >= COPY;
        match () {
            // Two amendments can differ in a single word.
            () if form.is_amendment() || their_form.is_amendment() => Relation::Unrelated,
            // A company does file a report twice, but only a header or EDGAR can show that.
            () if is_copy && has_own_number => Relation::Contradicted(ACCESSION),
            () if is_copy => Relation::Copy,
            () if self.intent == Intent::Sync || form.is_transition() && !their_form.is_transition() => {
                Relation::Unrelated
            }
            () => Relation::Rival,
        }
    }

    /// It would be counted in the other's place. Only a change of fiscal year gives a company two in one year.
    fn for_same_year(&self, stored: &Candidate, overlap: Overlap) -> Relation {
        let states_period = self.sources.stated.period_end.is_some();
        let is_sure = self.has_sure_accession() || self.states_company() && states_period;
        match overlap.containment() {
            _ if is_sure || !facts::compete(&self.facts, &stored.facts) => Relation::Unrelated,
            UNRELATED.. if states_period => Relation::Unrelated,
            COPY.. => Relation::Contradicted(PERIOD),
            _ => Relation::Rival,
        }
    }

    /// For a text that is the stored one's: a file or EDGAR may overrule what is stored, and a user may not.
    fn as_copy(&self, stored: &Candidate) -> Relation {
        let (ours, theirs) = (&self.facts, &stored.facts);
        let is_annual = kind(ours) == DocumentKind::Annual;
        let has_sure_period = is_annual && self.sources.stated.period_end.is_some() || self.intent == Intent::Sync;
        match () {
            () if name_other_companies(ours, theirs)
                && !(is_annual && self.states_company() || self.is_listed_with(stored)) =>
            {
                Relation::Contradicted(COMPANY)
            }
            () if have_other_periods(ours, theirs) && !has_sure_period => Relation::Contradicted(PERIOD),
            () if have_other_numbers(ours, theirs) => Relation::Contradicted(ACCESSION),
            () => Relation::Copy,
        }
    }

    /// One manifest gives its number to both companies.
    fn is_listed_with(&self, stored: &Candidate) -> bool {
        stored.facts.companies().any(|id| self.joint_filers.contains(&id))
    }

    pub(super) fn states_company(&self) -> bool {
        self.sources.stated.companies().next().is_some()
    }
}

/// The first fact by which the two cannot be of one filing.
fn difference(a: &Facts, b: &Facts) -> Option<&'static str> {
    let tests = [
        (name_other_companies(a, b), COMPANY),
        (have_other_periods(a, b), PERIOD),
        (have_other_numbers(a, b), ACCESSION),
    ];
    tests.into_iter().find_map(|(differs, fact)| differs.then_some(fact))
}

fn have_other_periods(a: &Facts, b: &Facts) -> bool {
    a.period().zip(b.period()).is_some_and(|(a, b)| !a.is_same_as(b))
}

fn have_other_numbers(a: &Facts, b: &Facts) -> bool {
    a.accession.is_some() && b.accession.is_some() && a.accession != b.accession
}
