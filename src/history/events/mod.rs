//! What each filing that was news brought, from its company's history.

mod figures;
mod targets;
mod themes;

use std::collections::HashMap;

use crate::analytics::{Analysis, Counted};
use crate::domain::{DocumentKind, EventType, MethodName};
use crate::method::Citation;
use crate::store::events::{EventDetails, EventQuote, Finding, Findings, YearFindings};
use crate::store::{FigureSources, FilingId, History, Quotes, Result, Store, StoredCompany};

/// A company's filings that were news, and what their findings need from the store.
pub struct NewsFilings {
    peers: HashMap<FilingId, i64>,
    sources: FigureSources,
}

/// One year of a company, with all that its findings are read from.
struct Reading<'a> {
    counted: &'a Counted<'a>,
    /// The edition before, whatever its year.
    before: Option<&'a Counted<'a>>,
    history: &'a History,
    quotes: &'a Quotes,
}

impl NewsFilings {
    /// `None` if it has none.
    pub async fn load(store: &Store, company: &StoredCompany, method: MethodName) -> Result<Option<Self>> {
        let ids: Vec<_> = company.filings.iter().map(|filing| filing.id).collect();
        let mut peers = store.news_among(&ids, method).await?;
        // A joint filing's events are told once.
        peers.retain(|&id, _| company.filing(id).is_some_and(|filing| filing.is_first_registrant));
        if peers.is_empty() {
            return Ok(None);
        }
        let sources = store.figure_sources(method, &Vec::from_iter(ids.into_iter().map(|id| (company, id)))).await?;
        Ok(Some(Self { peers, sources }))
    }

    pub fn findings(
        &self,
        (analysis, company): (&Analysis, &StoredCompany),
        counted: &[Counted],
        history: &History,
        quotes: &Quotes,
    ) -> Result<Findings> {
        let method = analysis.scope.method;
        let mut settled: Vec<_> = self.peers.keys().copied().collect();
        settled.retain(|&id| company.filing(id).is_some_and(|filing| filing.scored(method).is_some()));
        let (figures, mut years) = (analysis.series(company, &DocumentKind::ALL, |_| true), Vec::new());
        for (at, one) in counted.iter().enumerate() {
            // Of a year's several reports, the last to come tells what they bring together.
            let news = one.filings().filter_map(|(filing, _)| Some((filing.id, *self.peers.get(&filing.id)?)));
            let Some((filing, peers)) = news.max() else { continue };
            let before = counted[..at].iter().rfind(|earlier| one.follows(earlier));
            let reading = Reading { counted: one, before, history, quotes };
            if reading.is_being_renewed(method) {
                settled.retain(|&id| !reading.has(id));
            }
            let found = [reading.restated(&figures, &self.sources)?, reading.themes()?, reading.targets()?];
            years.push(YearFindings { filing, peers, found: found.into_iter().flatten().collect() });
        }
        Ok(Findings {
            revision: analysis.panel.revision(),
            companies: company.predecessors.iter().chain([&company.id]).map(ToString::to_string).collect(),
            filings: company.filings.iter().map(|filing| filing.id).collect(),
            settled,
            years,
        })
    }
}

impl Reading<'_> {
    fn has(&self, filing: FilingId) -> bool {
        self.counted.filings().any(|(own, _)| own.id == filing)
    }

    /// Whether one reader and one model made this year and the one before.
    fn is_read_alike(&self) -> bool {
        let is_same_model = |before: &Counted| before.scored.model == self.counted.scored.model;
        self.before.is_none_or(|before| self.counted.is_read_like(before) && is_same_model(before))
    }

    /// What this year lacks may stand in a report that is still to come.
    fn awaits_reports(&self) -> bool {
        self.before.is_some_and(|before| self.counted.filings().count() < before.filings().count())
    }

    /// While filings are read or scored again, a true finding can go missing for a time.
    fn is_being_renewed(&self, method: MethodName) -> bool {
        let Counted { company, filing, year, .. } = self.counted;
        let mut editions = company.filings.iter().filter(|other| {
            other.document == filing.document && (year - 1..=*year).contains(&other.period.fiscal_year())
        });
        !self.is_read_alike() || editions.any(|other| other.scored(method).is_none())
    }

    fn quote(&self, citation: Citation) -> Result<EventQuote> {
        let (sentence, _) = self.quotes.get(citation)?;
        Ok(self.quotation(citation.filing, Some(citation.index), sentence.page, &sentence.text))
    }

    fn quote_all(&self, citations: impl IntoIterator<Item = Citation>) -> Result<Vec<EventQuote>> {
        citations.into_iter().map(|citation| self.quote(citation)).collect()
    }

    fn quotation(&self, filing_id: FilingId, index: Option<usize>, page: Option<u32>, text: &str) -> EventQuote {
        let year = self.counted.company.filing(filing_id).map_or(self.counted.year, |one| one.period.fiscal_year());
        EventQuote { filing_id, year, index, page, text: storable(text) }
    }

    /// `subject` tells it from the year's others of its type.
    fn finding(&self, r#type: EventType, subject: &str, details: EventDetails) -> Finding {
        // The edition goes by its first filing, as its year can be corrected. Any document can restate the same figure.
        let first = self.counted.filings().map(|(filing, _)| filing.id).min();
        let edition = first.filter(|_| r#type != EventType::RestatedFigure).unwrap_or_default();
        let key = storable(&format!("{type} {edition} {subject}"));
        Finding { r#type, key, details: EventDetails { title: storable(&details.title), ..details } }
    }
}

/// PostgreSQL refuses this character in text.
fn storable(text: &str) -> String {
    text.replace('\0', "")
}
