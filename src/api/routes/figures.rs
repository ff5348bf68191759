use axum::extract::{FromRequestParts, Path, Query, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::companies::CompanyPath;
use crate::analytics::{Basis, Company, CompanyFilter, FigureFilter, Scope};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::{AnyDocuments, YearParam};
use crate::api::problem::Result;
use crate::domain::{CompanyId, Quantity};
use crate::export::tables;
use crate::figures::Point;
use crate::history::YearFigure;
use crate::store::StoredCompany;

#[derive(FromRequestParts)]
pub struct Listing {
    #[from_request(via(Query))]
    wanted: FigureFilter,
    #[from_request(via(Query))]
    year: YearParam,
    #[from_request(via(Query))]
    paging: Paging,
    #[from_request(via(Query))]
    output: Output,
}

#[derive(Serialize, ToSchema)]
pub struct CompanyFigures {
    company: Company,
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    page: Page<YearFigure>,
}

#[derive(Serialize, ToSchema)]
pub struct MarketFigures {
    #[serde(flatten)]
    basis: Basis,
    /// On all pages.
    total: usize,
    #[serde(flatten)]
    page: Page<CompanyFigure>,
}

#[derive(Serialize, ToSchema)]
pub struct CompanyFigure {
    company: Company,
    #[serde(flatten)]
    figure: YearFigure,
}

fn key((company, point): &(&StoredCompany, Point)) -> (CompanyId, Quantity, i32) {
    (company.id, point.quantity().clone(), point.year)
}

/// A company's reported figures, by metric and year
///
/// `year`, `from` and `to` are the figures' own years. A later document's value takes the place of an earlier one's.
#[utoipa::path(
    get, path = "/companies/{cik}/figures", operation_id = "company_figures", tag = "figures",
    params(CompanyPath, FigureFilter, YearParam, Scope, Paging, Output),
    responses((status = OK, description = "By metric, basis and year", content((CompanyFigures = "application/json"), (String = "text/csv"))))
)]
pub async fn of_company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Listing { wanted, year, paging, output }: Listing,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let analysis = analysis.in_all_kinds().in_year(year.year)?;
    let company = path.find(&analysis.panel)?;
    let points = analysis.figures(company, &wanted).into_iter().map(|point| (company, point));
    let page = paging.page(output.format, points, key)?;
    let figures = YearFigure::quote(&app.store, analysis.scope.method, &page.items).await?;
    let basis = analysis.in_all_years().of_company(company).basis;
    let body = CompanyFigures { company: company.into(), basis, page: page.zip(figures, |_, figure| figure) };
    output.respond_page(&body, &body.page, tables::figure)
}

/// The reported figures of many companies
#[utoipa::path(
    get, path = "/figures", operation_id = "figures", tag = "figures",
    params(FigureFilter, YearParam, Scope, CompanyFilter, Paging, Output),
    responses((status = OK, description = "By company, metric, basis and year", content((MarketFigures = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    State(app): State<App>,
    Listing { wanted, year, paging, output }: Listing,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let analysis = analysis.in_all_kinds().in_year(year.year)?;
    let all_years = analysis.in_all_years();
    let selection = all_years.of_group(|_| true);
    let companies = selection.by_company().map(|own| own[0].company);
    let points: Vec<_> =
        companies.flat_map(|one| analysis.figures(one, &wanted).into_iter().map(move |point| (one, point))).collect();
    let total = points.len();
    let page = paging.bounded_page(output.format, points, key, "figures")?;
    let figures = YearFigure::quote(&app.store, analysis.scope.method, &page.items).await?;
    let page = page.zip(figures, |(company, _), figure| CompanyFigure { company: company.into(), figure });
    let body = MarketFigures { basis: selection.basis, total, page };
    let rows = body.page.items.iter().map(|one| (&one.company, &one.figure));
    output.respond_rows(&body, &body.page, rows, tables::market_figures)
}
