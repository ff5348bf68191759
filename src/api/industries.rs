use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::App;
use super::output::Output;
use super::problem::Result;
use crate::analytics::{Analysis, Basis, Filter, Industry, Scope, Year};
use crate::domain::Division;

#[derive(Serialize, ToSchema)]
pub struct IndustryInfo {
    code: String,
    division: Division,
    division_name: &'static str,
    /// Those with a counted filing in any of the years.
    companies: usize,
}

#[derive(Serialize, ToSchema)]
pub struct IndustryTrend {
    industry: IndustryInfo,
    #[serde(flatten)]
    basis: Basis,
    years: Vec<Year>,
}

/// An industry, year by year
#[utoipa::path(
    get, path = "/industries/{code}/trend", operation_id = "industry_trend", tag = "trends",
    params(("code" = String, Path, description = "A division, or a SIC code of 2, 3 or 4 digits", example = "MF"), Scope, Filter, Output),
    responses((status = OK, description = "Totals, and means per filing", content((IndustryTrend = "application/json"), (String = "text/csv"))))
)]
pub async fn trend(
    State(app): State<App>,
    Path(code): Path<String>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let industry: Industry = code.parse()?;
    app.analyse(analysis, move |analysis| {
        let selection = analysis.of_group(|company| industry.has(company));
        let info = IndustryInfo {
            code: industry.code().into(),
            division: industry.division(),
            division_name: industry.division().title(),
            companies: selection.counted.chunk_by(|a, b| a.company.cik == b.company.cik).count(),
        };
        let trend = IndustryTrend { industry: info, years: Year::all(analysis, &selection), basis: selection.basis };
        output.respond(&trend, &trend.years, || Year::columns(analysis.scope.method))
    })
    .await
}
