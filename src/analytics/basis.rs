use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{DocumentKind, MethodName, YearBasis};
use crate::method::ClassifierInfo;

/// What a response's counts rest on.
#[derive(Debug, Serialize, ToSchema)]
pub struct Basis {
    pub method: MethodName,
    /// The models whose scores are counted.
    pub models: Vec<String>,
    /// Only under `paper`: each model's classifier.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub classifiers: BTreeMap<String, ClassifierInfo>,
    /// Only under `paper`: how each model differs from the article's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub deviations: BTreeMap<String, Vec<String>>,
    /// The kinds of document that were read.
    pub documents: Vec<DocumentKind>,
    pub year_basis: YearBasis,
    /// Filings in scope that wait to be scored by the current model. They count with older scores if they have any.
    pub pending: u64,
    /// Filings left out because `as_of` or `year_basis=filed` needs a filing date, and theirs is not known.
    pub undated: u64,
    /// Only with `watchlist`: how many of its holdings are left out, as they match no stored company.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmatched: Option<u64>,
}

impl Basis {
    /// In words, for a log or a report.
    pub fn notes(&self) -> Vec<String> {
        let Self { method, models, year_basis, pending, undated, .. } = self;
        let models = if models.is_empty() { "none".into() } else { models.join(", ") };
        let mut notes = vec![format!("Method {method}; model {models}; {year_basis} years.")];
        notes.extend(
            (*pending > 0).then(|| format!("Filings that wait to be scored by the method {method}: {pending}.")),
        );
        notes.extend((*undated > 0).then(|| format!("Filings left out for lack of a filing date: {undated}.")));
        let unmatched = self.unmatched.filter(|&count| count > 0);
        notes
            .extend(unmatched.map(|count| format!("Holdings of the watchlist that match no stored company: {count}.")));
        for (model, deviations) in &self.deviations {
            notes.extend(
                deviations.iter().map(|deviation| format!("Model {model} departs from the article: {deviation}")),
            );
        }
        notes
    }
}
