use std::cmp::Reverse;

use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::companies::CompanyPath;
use crate::analytics::size::MarketValue;
use crate::analytics::{Basis, Company, Filing, Filter, Scope, Tally};
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::AnyDocuments;
use crate::api::problem::Result;
use crate::domain::DocumentKind;
use crate::export::{Table, tables};
use crate::store::StoredFiling;

#[derive(Serialize, ToSchema)]
pub struct CompanyFilings {
    company: Company,
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    page: Page<ListedFiling>,
}

#[derive(Serialize, ToSchema)]
pub struct ListedFiling {
    #[serde(flatten)]
    filing: Filing,
    year: Option<i32>,
    /// It is in the company's counts of its kind and year.
    counted: bool,
    sentences: u32,
    words: u32,
    /// Null, like `disclosures`, if the method has not scored it.
    model: Option<String>,
    disclosures: Option<u64>,
    market_value: Option<MarketValue>,
}

/// A company's stored filings of every kind, amendments included
#[utoipa::path(
    get, path = "/companies/{cik}/filings", operation_id = "company_filings", tag = "companies",
    params(CompanyPath, Scope, Filter, Paging, Output),
    responses((status = OK, description = "The latest first", content((CompanyFilings = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    Path(path): Path<CompanyPath>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let analysis = analysis.in_all_kinds();
    let (company, scope) = (path.find(&analysis.panel)?, &analysis.scope);
    let selection = analysis.of_company(company);
    let selected = selection.filings();
    let key = |filing: &&StoredFiling| Reverse((filing.period.last_day(), filing.filed, filing.id));
    let mut filings: Vec<_> = company.filings.iter().filter(|filing| scope.admits(filing)).collect();
    filings.sort_by_key(key);
    let page = paging.page(output.format, filings, key)?.map(|filing| {
        let scored = filing.scored(scope.method);
        let tally = scored.map(|scored| Tally::of(scope.method, filing.length, &scored.counts, &analysis.filter));
        ListedFiling {
            filing: Filing::new(filing),
            year: filing.year(scope.year_basis),
            counted: filing.document != DocumentKind::Other && selected.iter().any(|one| one.filing.id == filing.id),
            sentences: filing.length.sentences,
            words: filing.length.words,
            model: scored.map(|scored| scored.model.model.clone()),
            disclosures: tally.map(|tally| tally.disclosures()),
            market_value: analysis.market_value(company, filing),
        }
    });
    let body = CompanyFilings { company: company.into(), basis: selection.basis, page };
    output.respond_page(&body, &body.page, || {
        Table::<&ListedFiling>::new()
            .and(|one| &one.filing, tables::filing())
            .column("url", |one| one.filing.url.as_ref())
            .column("year", |one| one.year)
            .column("counted", |one| one.counted)
            .column("sentences", |one| one.sentences)
            .column("words", |one| one.words)
            .column("model", |one| one.model.as_ref())
            .column("disclosures", |one| one.disclosures)
            .column("market_value", |one| Some(one.market_value?.value))
            .column("market_value_source", |one| Some(one.market_value?.source))
            .column("document", |one| one.filing.document)
            .column("title", |one| one.filing.title.as_ref())
    })
}
