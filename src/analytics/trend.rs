//! Counts year by year. A year with no scored filing is left out.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use utoipa::ToSchema;

use super::csv::Columns;
use super::{Analysis, Counted, Filing, Means, Selection, Summary, Tally};
use crate::domain::MethodName;

/// One company in one year.
#[derive(Debug, Serialize, ToSchema)]
pub struct CompanyYear {
    pub year: i32,
    pub filing: Filing,
    pub model: String,
    #[serde(flatten)]
    pub summary: Summary,
}

/// Many companies in one year.
#[derive(Debug, Serialize, ToSchema)]
pub struct Year {
    pub year: i32,
    pub filings: u64,
    /// How many of the filings lack the annual report that they point to.
    pub incomplete: u64,
    pub models: Vec<String>,
    #[serde(flatten)]
    pub summary: Summary,
    pub mean: Means,
}

impl CompanyYear {
    pub fn new(analysis: &Analysis, counted: &Counted) -> Self {
        Self {
            year: counted.year,
            filing: Filing::new(counted.company.cik, counted.filing),
            model: counted.scored.model.model.clone(),
            summary: analysis.tally([counted]).summary(),
        }
    }

    pub fn columns(method: MethodName) -> Columns {
        let filing =
            ["id", "accession", "form", "period_end", "filed", "incomplete"].map(|field| format!("filing/{field}"));
        let summary = serde_json::json!(Tally::new(method).summary());
        Columns::new(["year"]).and(Columns::new(filing)).and(Columns::new(["model"])).and(Columns::like("", &summary))
    }
}

impl Year {
    pub fn all(analysis: &Analysis, selection: &Selection) -> Vec<Self> {
        let mut years = BTreeMap::<_, Vec<_>>::new();
        selection.counted.iter().for_each(|counted| years.entry(counted.year).or_default().push(counted));
        years.into_iter().map(|(year, counted)| Self::new(analysis, year, &counted)).collect()
    }

    fn new(analysis: &Analysis, year: i32, counted: &[&Counted]) -> Self {
        let tally = analysis.tally(counted.iter().copied());
        let mut models = BTreeSet::new();
        models.extend(counted.iter().map(|one| &one.scored.model.model));
        Self {
            year,
            filings: tally.filings,
            incomplete: counted.iter().filter(|one| one.filing.incomplete).count() as u64,
            models: models.into_iter().cloned().collect(),
            summary: tally.summary(),
            mean: tally.means(),
        }
    }

    pub fn columns(method: MethodName) -> Columns {
        let tally = Tally::new(method);
        let counts = Columns::like("", &serde_json::json!(tally.summary()));
        let means = Columns::like("/mean", &serde_json::json!(tally.means()));
        Columns::new(["year", "filings", "incomplete", "models"]).and(counts).and(means)
    }
}
