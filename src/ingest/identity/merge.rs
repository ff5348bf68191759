//! What storing a copy comes to, given the stored filings around it.

use std::cmp::{Ordering, Reverse};

use super::facts::{self, fill, kind, share_a_company, unite};
use super::overlap::COPY;
use super::relation::Relation;
use super::{Candidate, FilingCopy, Intent, Refusal};
use crate::domain::DocumentKind;
use crate::store::{Edition, FactSources, Facts, Record, SettledFacts};

pub struct Merge {
    /// `None` for a new filing.
    pub into: Option<Record>,
    /// Further copies of the same filing, which a joint filing can reveal.
    pub doubles: Vec<Record>,
    pub sources: FactSources,
    pub settled: SettledFacts,
    pub takes_text: bool,
    /// The text stays, and the copy's file is the original that it lacks.
    pub takes_file: bool,
}

/// A total order, for choosing among stored copies.
fn rank(edition: &Edition) -> impl Ord + use<> {
    let Edition { reader, length, .. } = *edition;
    (source_rank(edition), reader, length.sentences, length.words, edition.text_digest.clone())
}

fn source_rank(edition: &Edition) -> (bool, bool) {
    (edition.has_annual_report, edition.format.is_none_or(|format| format.is_markup()))
}

impl FilingCopy {
    pub fn merge(&self, mut candidates: Vec<Candidate>) -> Result<Merge, Refusal> {
        // The likeliest first.
        candidates.sort_by_cached_key(|one| {
            (!one.has_accession_of(self), !self.has_text_of(&one.record.edition), one.facts.accession.clone())
        });
        let (mut copies, mut others) = (Vec::new(), Vec::new());
        for candidate in candidates {
            match self.relation(&candidate, candidate.overlap) {
                Relation::Copy => copies.push(candidate),
                relation => others.push((relation, candidate)),
            }
        }
        // A filing that the copy is of settles the matter, unless another has its number.
        let mut obstacles = others.iter().filter(|(relation, one)| {
            *relation != Relation::Unrelated && (copies.is_empty() || one.has_accession_of(self))
        });
        let contradiction = obstacles.clone().find(|(relation, _)| matches!(relation, Relation::Contradicted(_)));
        match contradiction.or(obstacles.next()) {
            Some((Relation::Rival | Relation::OtherEdition, rival))
                if self.intent == Intent::Replace && copies.is_empty() =>
            {
                self.in_place_of(rival)
            }
            Some((relation, obstacle)) => Err(self.refusal(*relation, obstacle)),
            None if !copies.is_empty() => self.with_copies(copies),
            None => match (self.intent, kind(&self.facts)) {
                (Intent::Reread(_), _) => Err(Refusal::Gone),
                (Intent::Replace, DocumentKind::Report | DocumentKind::Other) => self
                    .to_replace(others.iter().map(|(_, one)| one))?
                    .map_or_else(|| self.alone(), |one| self.in_place_of(one)),
                _ => self.alone(),
            },
        }
    }

    fn refusal(&self, relation: Relation, obstacle: &Candidate) -> Refusal {
        let (stored, new) = (obstacle.describe(), self.describe());
        match relation {
            Relation::Contradicted(fact) => Refusal::Contradiction { fact, stored, new },
            Relation::OtherEdition => Refusal::OtherEdition { stored, new },
            _ => Refusal::DifferentText { stored, new },
        }
    }

    /// A company can have many such documents in a year: it is the one with the same title, or the only one.
    fn to_replace<'a>(&self, stored: impl Iterator<Item = &'a Candidate>) -> Result<Option<&'a Candidate>, Refusal> {
        let place = |facts: &Facts| (kind(facts), facts.period().map(|period| period.fiscal_year()));
        let stored =
            stored.filter(|one| share_a_company(&one.facts, &self.facts) && place(&one.facts) == place(&self.facts));
        let (namesakes, rest): (Vec<_>, Vec<_>) = stored.partition(|one| one.facts.title == self.facts.title);
        match (&namesakes[..], &rest[..]) {
            ([], []) => Ok(None),
            ([one], _) | ([], [one]) => Ok(Some(*one)),
            _ => Err(Refusal::AmbiguousReplacement(namesakes.len() + rest.len())),
        }
    }

    fn alone(&self) -> Result<Merge, Refusal> {
        Merge::new(None, self.sources.clone())
    }

    /// The filing keeps its id, and the facts that the copy does not give.
    fn in_place_of(&self, stored: &Candidate) -> Result<Merge, Refusal> {
        let inherited = Facts { period_start: None, public_float: None, ..stored.facts.clone() };
        let supplied = fill(&self.sources.supplied, &inherited);
        Merge::new(Some(stored.record.clone()), FactSources { supplied, ..self.sources.clone() })
    }

    fn with_copies(&self, mut copies: Vec<Candidate>) -> Result<Merge, Refusal> {
        if self.facts.accession.is_none() {
            // It can be only one of several filings for the same period.
            copies.truncate(1);
        }
        copies.sort_by_cached_key(|one| Reverse(rank(&one.record.edition)));
        let takes_text = self.improves_on(&copies[0]);
        let mut sources = self.sources.clone();
        for Candidate { record, .. } in &copies {
            sources = self.add_sources(sources, record, takes_text);
        }
        let mut records = copies.into_iter().map(|one| one.record);
        let merge = Merge::new(records.next(), sources)?;
        let lacks_file = merge.into.as_ref().is_some_and(|best| !best.has_original && self.has_text_of(&best.edition));
        let takes_file = !takes_text && lacks_file && self.content.original.is_some();
        Ok(Merge { doubles: records.collect(), takes_text, takes_file, ..merge })
    }

    fn improves_on(&self, Candidate { record, overlap, .. }: &Candidate) -> bool {
        let (ours, theirs) = (&self.content.edition, &record.edition);
        if self.has_file_of(theirs) {
            return ours.reader > theirs.reader;
        }
        let by_source = (source_rank(ours), ours.reader).cmp(&(source_rank(theirs), theirs.reader));
        let holds_stored = overlap.of_stored >= COPY;
        match (self.intent, by_source) {
            (_, Ordering::Less | Ordering::Equal) if self.has_text_of(theirs) => false,
            (Intent::Replace, _) => true,
            (_, Ordering::Less) => false,
            // EDGAR's file is the filing, whatever a user's copy has besides.
            (Intent::Sync, _) => holds_stored,
            (_, Ordering::Equal) => holds_stored && overlap.is_fuller(),
            (_, Ordering::Greater) => holds_stored && !overlap.is_excerpt,
        }
    }

    fn add_sources(&self, ours: FactSources, stored: &Record, takes_text: bool) -> FactSources {
        let theirs = &stored.facts;
        // A submission's header, the only place that states an accession number, is the better source.
        let is_ours_better = (ours.stated.accession.is_some(), takes_text) >= (theirs.stated.accession.is_some(), true);
        let mut stated =
            if is_ours_better { unite(&ours.stated, &theirs.stated) } else { unite(&theirs.stated, &ours.stated) };
        // EDGAR's list may have overruled the form on this file's cover.
        match self.intent {
            Intent::Sync => stated.form = fill(&ours.stated, &stated).form,
            _ if self.has_file_of(&stored.edition) => stated.form = fill(&theirs.stated, &stated).form,
            _ => {}
        }
        let is_joint = theirs.supplied.companies().any(|id| self.joint_filers.contains(&id));
        let is_overruled =
            kind(&self.facts) == DocumentKind::Annual && facts::name_other_companies(&ours.supplied, &ours.stated);
        // Of supplied facts the later win, so that a manifest can be corrected.
        let supplied = match () {
            () if matches!(self.intent, Intent::Reread(_)) => theirs.supplied.clone(),
            () if is_joint => unite(&ours.supplied, &theirs.supplied),
            () if is_overruled => fill(&Facts { registrants: Vec::new(), ..ours.supplied }, &theirs.supplied),
            () => fill(&ours.supplied, &theirs.supplied),
        };
        FactSources {
            stated,
            supplied,
            corrected: theirs.corrected.clone().into_iter().chain(ours.corrected).collect(),
        }
    }
}

impl Merge {
    fn new(into: Option<Record>, sources: FactSources) -> Result<Self, Refusal> {
        let settled = facts::settle(facts::known(&sources))?;
        Ok(Self { into, doubles: Vec::new(), sources, settled, takes_text: true, takes_file: false })
    }
}
