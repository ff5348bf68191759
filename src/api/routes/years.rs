use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::{Analysis, Basis, CompanyFilter, Filter, Scope, Totals, Year};
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::{Problem, Result};
use crate::export::{Table, tables};

#[derive(Serialize, ToSchema)]
pub struct Years {
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    page: Page<Year>,
}

/// All companies, year by year
#[utoipa::path(
    get, path = "/years", operation_id = "years", tag = "trends", params(Scope, Filter, CompanyFilter, Paging, Output),
    responses((status = OK, description = "Totals, and means per filing", content((Years = "application/json"), (String = "text/csv"))))
)]
pub async fn list(Query(paging): Query<Paging>, Query(output): Query<Output>, analysis: Analysis) -> Result<Response> {
    let selection = analysis.of_group(|_| true);
    let page = paging.page(output.format, Year::all(&analysis, &selection), |year| year.year)?;
    let years = Years { basis: selection.basis, page };
    output.respond_page(&years, &years.page, || tables::year(analysis.scope.method))
}

#[derive(Serialize, ToSchema)]
pub struct OneYear {
    #[serde(flatten)]
    basis: Basis,
    year: i32,
    #[serde(flatten)]
    totals: Totals,
}

/// All companies in one year
#[utoipa::path(
    get, path = "/years/{year}", operation_id = "year", tag = "trends",
    params(("year" = i32, Path, example = 2023), Scope, Filter, CompanyFilter, Output),
    responses((status = OK, description = "Totals, and means per filing", content((OneYear = "application/json"), (String = "text/csv"))))
)]
pub async fn one(Path(year): Path<i32>, Query(output): Query<Output>, analysis: Analysis) -> Result<Response> {
    let analysis = analysis.in_year(Some(year))?;
    let selection = analysis.of_group(|_| true);
    let Basis { method, pending, undated, .. } = selection.basis;
    let totals = Totals::of(&analysis, &selection.counted).ok_or_else(|| {
            Problem::NotFound(format!(
                "no filing scored by `{method}` counts in {year} ({pending} wait to be scored, {undated} lack a filing date)"
            ))
        })?;
    let body = OneYear { basis: selection.basis, year, totals };
    output.respond(&body, [&body], || {
        Table::<&OneYear>::new().column("year", |one| one.year).and(|one| &one.totals, tables::totals(method))
    })
}
