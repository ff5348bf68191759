use axum::extract::{Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::task::block_in_place;
use utoipa::{IntoParams, ToSchema};

use crate::analytics::csv::Columns;
use crate::analytics::size::{SizeCorrelation, SizeGroups, SizeMeasure, SizeTrend};
use crate::analytics::{Analysis, Basis, CompanyFilter, Filter, Scope, Totals};
use crate::api::App;
use crate::api::output::Output;
use crate::api::problem::Result;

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
    State(app): State<App>,
    Query(groups): Query<SizeGroups>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    app.analyse(analysis, move |analysis| {
        let selection = analysis.of_group(|_| true);
        let body = SizeTrendBody { trend: SizeTrend::new(analysis, &selection, groups)?, basis: selection.basis };
        let rows = body.trend.years.iter().flat_map(|year| {
            [("top", &year.top), ("bottom", &year.bottom)].map(|(name, group)| {
                let mut row = json!(group);
                (row["year"], row["group"], row["ranked"]) = (json!(year.year), json!(name), json!(year.ranked));
                row["reason"] = json!(year.reason.as_ref().filter(|_| group.is_none()));
                row
            })
        });
        let columns = Columns::new(["year", "group", "ranked", "cutoff", "reason"]);
        output.respond(&body, rows, || columns.and(Totals::columns(analysis.scope.method)))
    })
    .await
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
    State(app): State<App>,
    Query(CorrelationParams { year, measure }): Query<CorrelationParams>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let year = year.or_else(|| block_in_place(|| SizeCorrelation::usual_year(&analysis.of_group(|_| true))));
    app.analyse(analysis.in_year(year)?, move |analysis| {
        let selection = analysis.of_group(|_| true);
        let correlation = SizeCorrelation::new(analysis, &selection, year, measure);
        let body = SizeCorrelationBody { basis: selection.basis, correlation };
        let rows = body.correlation.rows().map(|(division, correlation)| {
            let mut row = json!(correlation);
            (row["year"], row["division"]) = (json!(year), json!(division));
            row
        });
        output.respond(&body, rows, || Columns::new(["year", "division", "n", "r", "p", "reason"]))
    })
    .await
}
