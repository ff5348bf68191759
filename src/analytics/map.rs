//! The sentence map: where in each year's filing the disclosures stand.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Analysis, Basis, Company, Counted, Filing};
use crate::domain::{Class, Goal, Item, Kind, Pillar, Theme};
use crate::store::{self, Hit, Store, StoredCompany, Traits};

#[derive(Debug, Serialize, ToSchema)]
pub struct SentenceMap {
    pub company: Company,
    #[serde(flatten)]
    pub basis: Basis,
    pub years: Vec<MapYear>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct MapYear {
    pub year: i32,
    pub filing: Filing,
    pub sentences: u32,
    pub disclosures: usize,
    /// In order of appearance.
    pub marks: Vec<Mark>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Mark {
    /// The sentence's, from 0. With `year`, it picks the sentence out of the company's `/disclosures`.
    pub index: u32,
    pub item: Option<Item>,
    pub class: Class,
    pub pillar: Pillar,
    pub kind: Option<Kind>,
    pub theme: Option<Theme>,
    /// The most central first.
    pub goals: Vec<Goal>,
}

impl SentenceMap {
    pub async fn new(store: &Store, analysis: &Analysis, company: &StoredCompany) -> store::Result<Self> {
        let selection = analysis.of_company(company);
        let filings = selection.filings();
        let ids: Vec<_> = filings.iter().map(|one| one.filing.id).collect();
        let hits = store.hits(analysis.scope.method, Some(&ids), None, false).await?;
        store
            .check_unchanged(analysis.scope.method, filings.iter().map(|one| (one.filing.id, one.scored.serial)))
            .await?;
        let year = |&Counted { filing, year, .. }: &Counted| {
            let passing = hits.get(&filing.id).into_iter().flatten().filter(|hit| analysis.filter.passes(hit.traits));
            let marks: Vec<_> = passing.map(Mark::new).collect();
            let sentences = filing.length.sentences;
            MapYear { year, filing: Filing::new(filing), sentences, disclosures: marks.len(), marks }
        };
        let years = filings.iter().map(year).collect();
        Ok(Self { company: company.into(), basis: selection.basis, years })
    }

    pub fn marks(&self) -> impl Iterator<Item = (&MapYear, &Mark)> {
        self.years.iter().flat_map(|year| year.marks.iter().map(move |mark| (year, mark)))
    }
}

impl Mark {
    fn new(&Hit { index, traits }: &Hit) -> Self {
        let Traits { item, class, pillar, kind, theme, .. } = traits;
        Self { index, item, class, pillar, kind, theme, goals: traits.goals().collect() }
    }
}
