//! What is known of a filing, as it is stored. `ingest` decides how the sources combine.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::document::{Cover, Registrant};
use crate::domain::{Accession, CompanyId, DocumentKind, Period};

/// What one source says of a filing.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// The first registrant first.
    pub registrants: Vec<Filer>,
    pub document: Option<DocumentKind>,
    pub title: Option<String>,
    pub form: Option<String>,
    pub period_start: Option<NaiveDate>,
    pub period_end: Option<NaiveDate>,
    pub year: Option<i32>,
    pub filed: Option<NaiveDate>,
    pub accession: Option<Accession>,
    pub public_float: Option<f64>,
}

/// A company, as one filing names it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filer {
    /// Rows of schema 0005 have the alias.
    #[serde(alias = "cik")]
    pub id: Option<CompanyId>,
    pub name: Option<String>,
    pub tickers: Vec<String>,
    pub sic: Option<u16>,
}

/// Kept apart, so that the same source wins whichever came first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FactSources {
    /// What the filing's own files say.
    pub stated: Facts,
    /// What EDGAR's list, a manifest, a request or a folder's name says.
    pub supplied: Facts,
    /// The fields of [`Facts`] that the user has changed since. Null is a fact that they removed.
    pub corrected: serde_json::Map<String, serde_json::Value>,
}

/// The facts under which a filing is stored, once they are known to be enough.
#[derive(Debug, Clone, PartialEq)]
pub struct SettledFacts {
    pub first_registrant: CompanyId,
    pub document: DocumentKind,
    pub period: Period,
    pub facts: Facts,
}

impl Facts {
    pub fn companies(&self) -> impl Iterator<Item = CompanyId> {
        self.registrants.iter().filter_map(|filer| filer.id)
    }

    pub fn period(&self) -> Option<Period> {
        Period::new(self.period_start, self.period_end, self.year)
    }

    /// PostgreSQL's text cannot hold NUL.
    pub fn storable(mut self) -> Self {
        let texts = self.registrants.iter_mut().flat_map(|one| one.name.iter_mut().chain(&mut one.tickers));
        texts.chain(&mut self.form).chain(&mut self.title).for_each(|text| text.retain(|c| c != '\0'));
        self
    }
}

impl From<Cover> for Facts {
    fn from(cover: Cover) -> Self {
        Self {
            registrants: cover.registrants.into_iter().map(Filer::from).collect(),
            form: cover.form,
            period_start: cover.period_start,
            period_end: cover.period_end,
            filed: cover.filed,
            accession: cover.accession,
            public_float: cover.public_float,
            ..Self::default()
        }
    }
}

impl From<Registrant> for Filer {
    fn from(Registrant { cik, name, tickers, sic }: Registrant) -> Self {
        Self { id: cik.map(CompanyId::from), name, tickers, sic }
    }
}
