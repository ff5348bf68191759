use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::companies::CompanyPath;
use super::sync::FormsParam;
use crate::api::App;
use crate::api::output::Output;
use crate::api::problem::Result;
use crate::domain::{Cik, CompanyId, Form, MethodName, YearBasis};
use crate::export::Table;
use crate::store::CoverageYear;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CoverageScope {
    #[serde(default)]
    #[param(inline)]
    method: MethodName,
    #[serde(default)]
    #[param(inline)]
    year_basis: YearBasis,
    /// The first year.
    from: Option<i32>,
    /// The last year.
    to: Option<i32>,
}

#[derive(Serialize, ToSchema)]
pub struct Coverage {
    /// The company's; null for all companies.
    id: Option<CompanyId>,
    /// Null for all companies, or one with no CIK.
    cik: Option<Cik>,
    method: MethodName,
    year_basis: YearBasis,
    /// How many companies' lists have been read from EDGAR.
    companies_listed: i64,
    years: Vec<CoverageYear>,
}

/// How much of what EDGAR lists is stored and scored
#[utoipa::path(
    get, path = "/coverage", operation_id = "coverage", tag = "jobs", params(CoverageScope, FormsParam, Output),
    responses((status = OK, description = "Filings by year", content((Coverage = "application/json"), (String = "text/csv"))))
)]
pub async fn all(
    State(app): State<App>,
    Query(scope): Query<CoverageScope>,
    Query(forms): Query<FormsParam>,
    Query(output): Query<Output>,
) -> Result<Response> {
    respond(&app, None, scope, forms, output).await
}

/// How much of what EDGAR lists for a company is stored and scored
#[utoipa::path(
    get, path = "/companies/{cik}/coverage", operation_id = "company_coverage", tag = "companies",
    params(CompanyPath, CoverageScope, FormsParam, Output),
    responses((status = OK, description = "Filings by year", content((Coverage = "application/json"), (String = "text/csv"))))
)]
pub async fn company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Query(scope): Query<CoverageScope>,
    Query(forms): Query<FormsParam>,
    Query(output): Query<Output>,
) -> Result<Response> {
    let stored = path.find(&*app.panels.current().await?).map(|company| company.id);
    let company = match stored {
        Ok(id) => id,
        // All of its filings may have failed, or be waiting.
        Err(unknown) => app.store.listed_company(&path.cik).await?.ok_or(unknown)?.into(),
    };
    respond(&app, Some(company), scope, forms, output).await
}

async fn respond(
    app: &App,
    company: Option<CompanyId>,
    scope: CoverageScope,
    forms: FormsParam,
    output: Output,
) -> Result<Response> {
    let CoverageScope { method, year_basis, from, to } = scope;
    let forms = forms.parse()?.unwrap_or(Form::ALL.into());
    let mut found = app.store.coverage(company, &forms, method, year_basis).await?;
    let range = from.unwrap_or(i32::MIN)..=to.unwrap_or(i32::MAX);
    found.years.retain(|row| row.year.is_none_or(|year| range.contains(&year)));
    let body = Coverage {
        id: company,
        cik: company.and_then(CompanyId::cik),
        method,
        year_basis,
        companies_listed: found.companies_listed,
        years: found.years,
    };
    output.respond(&body, &body.years, || {
        Table::<&CoverageYear>::new()
            .column("year", |one| one.year)
            .column("listed", |one| one.listed)
            .column("missing", |one| one.missing)
            .column("stored", |one| one.stored)
            .column("scored", |one| one.scored)
            .column("incomplete", |one| one.incomplete)
            .column("failed", |one| one.failed)
    })
}
