//! Counts year by year. A year with no scored filing is left out.

use serde::Serialize;
use utoipa::ToSchema;

use super::csv::Columns;
use super::{Analysis, Counted, CountedFilings, Filing, Normalised, Summary, Tally, Totals};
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
    #[serde(flatten)]
    pub totals: Totals,
    pub normalised: Normalised,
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
    pub fn all(analysis: &Analysis, selection: &CountedFilings) -> Vec<Self> {
        let years = Totals::by(analysis, &selection.counted, |one| one.year);
        let normalised = Normalised::across(years.values());
        years
            .into_iter()
            .zip(normalised)
            .map(|((year, totals), normalised)| Self { year, totals, normalised })
            .collect()
    }

    pub fn columns(method: MethodName) -> Columns {
        Columns::new(["year"]).and(Totals::columns(method)).and(Normalised::columns())
    }
}
