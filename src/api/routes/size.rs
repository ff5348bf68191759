use axum::extract::Query;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::analytics::size::{SizeCorrelation, SizeGroups, SizeMeasure, SizeTrend};
use crate::analytics::{Analysis, Basis, CompanyFilter, Filter, Scope};
use crate::api::output::Output;
use crate::api::problem::Result;
use crate::export::{Table, tables};

#[derive(Serialize, ToSchema)]
pub struct SizeTrendBody {
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    trend: SizeTrend,
}

/// The largest companies against the smallest, year by year
#[utoipa::path(
    get, path = "/size/trend", operation_id = "size_trend", tag = "size", params(SizeGroups, Scope, Filter, CompanyFilter, Output),
    responses((status = OK, description = "Each group's totals and means", content((SizeTrendBody = "application/json"), (String = "text/csv"))))
)]
pub async fn trend(
    Query(groups): Query<SizeGroups>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let selection = analysis.of_group(|_| true);
    let body = SizeTrendBody { trend: SizeTrend::new(&analysis, &selection, groups)?, basis: selection.basis };
    let years = body.trend.years.iter();
    let rows = years.flat_map(|year| [(year, "top", year.top.as_ref()), (year, "bottom", year.bottom.as_ref())]);
    output.respond(&body, rows, || tables::size_trend(analysis.scope.method))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CorrelationParams {
    /// By default, the latest year with at least half as many filings as the fullest.
    year: Option<i32>,
    #[serde(default)]
    #[param(inline)]
    measure: SizeMeasure,
}

#[derive(Serialize, ToSchema)]
pub struct SizeCorrelationBody {
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    correlation: SizeCorrelation,
}

/// Pearson's r between disclosures and the logarithm of market value
#[utoipa::path(
    get, path = "/size/correlation", operation_id = "size_correlation", tag = "size",
    params(CorrelationParams, Scope, Filter, CompanyFilter, Output),
    responses((status = OK, description = "Overall and by division, with the points", content((SizeCorrelationBody = "application/json"), (String = "text/csv"))))
)]
pub async fn correlation(
    Query(CorrelationParams { year, measure }): Query<CorrelationParams>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let year = year.or_else(|| analysis.of_group(|_| true).usual_year(None));
    let analysis = analysis.in_year(year)?;
    let selection = analysis.of_group(|_| true);
    let correlation = SizeCorrelation::new(&analysis, &selection, year, measure);
    let body = SizeCorrelationBody { basis: selection.basis, correlation };
    let table = || Table::new().column("year", move |_| year).and(|row| row, tables::correlation());
    output.respond(&body, body.correlation.rows(), table)
}
