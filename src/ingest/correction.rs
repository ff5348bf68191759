//! A user's correction of a stored filing's facts. It outlasts importing or reading the file again.

use chrono::NaiveDate;
use serde_json::json;

use super::identity::facts::{self, compete};
use super::identity::{Refusal, corrected, describe};
use super::save::Refusable;
use super::{hints, owner};
use crate::analytics::Panel;
use crate::domain::{Accession, CompanyId, DocumentKind};
use crate::store::{Clues, FactSources, Facts, Filer, FilingId, Record, SettledFacts, Store};

/// `None` leaves a fact as it is, and `Some(None)` removes it.
#[derive(Debug, Default)]
pub struct Correction {
    /// All of its companies, the first registrant first.
    pub companies: Option<Vec<CompanyId>>,
    /// An annual report's first registrant's name. For any other document, it says whose that is.
    pub company: Option<Option<String>>,
    pub ticker: Option<Option<String>>,
    pub sic: Option<Option<u16>>,
    pub document: Option<DocumentKind>,
    pub title: Option<Option<String>>,
    pub form: Option<Option<String>>,
    pub period_start: Option<Option<NaiveDate>>,
    pub period_end: Option<Option<NaiveDate>>,
    pub year: Option<Option<i32>>,
    pub filed: Option<Option<NaiveDate>>,
    pub accession: Option<Option<Accession>>,
    pub public_float: Option<Option<f64>>,
}

impl Correction {
    pub async fn apply(&self, store: &Store, panel: &Panel, id: FilingId) -> Refusable<()> {
        let mut write = store.begin_write().await?;
        let Some(record) = write.record(id).await? else { return Ok(Err(Refusal::Gone)) };
        let (sources, settled) = match self.correct(record.facts.clone(), panel) {
            Ok(corrected) => corrected,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let clues = Clues {
            accession: settled.facts.accession.as_ref(),
            companies: settled.facts.companies().collect(),
            near: Some(settled.period.last_day()),
            ..Clues::default()
        };
        let others = write.find(&clues).await?;
        // Two that clashed before must not block the correction of any other fact.
        let before = facts::known(&record.facts);
        let is_new_clash = |other: &&Record| other.id != id && clash(&before, other).is_none();
        if let Some(refusal) = others.iter().filter(is_new_clash).find_map(|other| clash(&settled.facts, other)) {
            return Ok(Err(refusal));
        }
        write.write_facts(id, &sources, &settled).await?;
        write.commit().await.map(Ok)
    }

    /// Records each fact that then differs from what the other sources say.
    fn correct(&self, mut sources: FactSources, panel: &Panel) -> Result<(FactSources, SettledFacts), Refusal> {
        let settled = facts::settle(self.change(facts::known(&sources), &sources.stated, panel)?.storable())?;
        self.check(&settled)?;
        sources.corrected.extend(self.document.map(|kind| ("document".into(), json!(kind))));
        let changes =
            corrected::changes(&sources, &facts::uncorrected(&sources), &facts::known(&sources), &settled.facts);
        sources.corrected.extend(changes);
        Ok((sources, settled))
    }

    /// Refuses what would be passed over without a word.
    fn check(&self, SettledFacts { period, .. }: &SettledFacts) -> Result<(), Refusal> {
        if self.year.flatten().is_some_and(|year| year != period.fiscal_year()) {
            return Err(Refusal::Impossible(
                "an annual report's year follows from the end of its period; correct that",
            ));
        }
        if self.period_start.flatten().is_some() && period.start.is_none() {
            return Err(Refusal::Impossible("the period must start before it ends"));
        }
        Ok(())
    }

    fn change(&self, mut facts: Facts, stated: &Facts, panel: &Panel) -> Result<Facts, Refusal> {
        fn set<T: Clone>(fact: &mut T, value: &Option<T>) {
            value.iter().for_each(|value| fact.clone_from(value));
        }
        if let Some(kind) = self.document.filter(|&kind| facts.document != Some(kind)) {
            // What it was stored under belongs to the old kind, where the file itself knows better.
            facts = match kind {
                DocumentKind::Annual => Facts { title: None, ..facts::fill(stated, &facts) },
                DocumentKind::Report => Facts { form: None, public_float: None, ..facts },
                DocumentKind::Other => facts,
            };
            facts.document = Some(kind);
        }
        // A new end brings its own year, and a new year makes the old end wrong.
        facts.year.take_if(|_| self.period_end.flatten().is_some());
        if self.year.flatten().is_some() && facts.document != Some(DocumentKind::Annual) {
            (facts.period_start, facts.period_end) = (None, None);
        }
        set(&mut facts.title, &self.title);
        set(&mut facts.form, &self.form.as_ref().map(|form| form.as_deref().map(hints::edgar_form)));
        set(&mut facts.period_start, &self.period_start);
        set(&mut facts.period_end, &self.period_end);
        set(&mut facts.year, &self.year);
        set(&mut facts.filed, &self.filed);
        set(&mut facts.accession, &self.accession);
        set(&mut facts.public_float, &self.public_float);
        facts.registrants = self.registrants(&facts, panel)?;
        if let Some(first) = facts.registrants.first_mut() {
            set(&mut first.tickers, &self.ticker.as_ref().map(|list| hints::tickers(list.as_deref())));
            set(&mut first.sic, &self.sic);
        }
        Ok(facts)
    }

    fn registrants(&self, facts: &Facts, panel: &Panel) -> Result<Vec<Filer>, Refusal> {
        let old = &facts.registrants;
        let kept = |id| old.iter().find(|filer| filer.id == id).cloned();
        let mut new = match (&self.companies, &self.company) {
            (Some(ids), _) => {
                // Only the number was wrong, unless it is that of a company with a name and ticker of its own.
                let renumbered = |id| old.first().filter(|_| ids.len() == 1 && panel.company(id).is_none()).cloned();
                let named =
                    |id| Filer { name: panel.company(id).and_then(|company| company.name.clone()), ..Filer::default() };
                let filer = |&id| Filer { id: Some(id), ..kept(Some(id)).or(renumbered(id)).unwrap_or(named(id)) };
                ids.iter().map(filer).collect()
            }
            (None, Some(name @ Some(_))) if facts.document != Some(DocumentKind::Annual) => {
                let mut filer = Filer { name: name.clone(), ..Filer::default() };
                owner::identify(&mut filer, panel)?;
                return Ok(vec![Filer {
                    id: filer.id,
                    name: filer.name.clone(),
                    ..kept(filer.id).unwrap_or_default()
                }]);
            }
            _ => old.clone(),
        };
        if let Some((first, name)) = new.first_mut().zip(self.company.clone()) {
            first.name = name;
        }
        Ok(new)
    }
}

/// No two filings have one number, and no correction takes another annual report out of the counts.
fn clash(ours: &Facts, other: &Record) -> Option<Refusal> {
    let theirs = facts::known(&other.facts);
    let fact = if ours.accession.is_some() && ours.accession == theirs.accession {
        "accession number"
    } else {
        compete(ours, &theirs).then_some("company and period")?
    };
    let stored = format!("filing {}, {}", other.id, describe(&theirs));
    Some(Refusal::Contradiction { fact, stored, new: describe(ours) })
}
