use axum::extract::Query;
use axum::response::Response;

use crate::analytics::{Analysis, Comparison, Filter, Scope};
use crate::api::output::Output;
use crate::api::problem::Result;
use crate::export::tables;

/// Companies side by side
#[utoipa::path(
    get, path = "/compare", operation_id = "compare", tag = "comparisons",
    params(
        ("companies" = Option<String>, Query, description = "CIKs or tickers, separated by commas", example = "AAPL,MSFT"),
        ("watchlist" = Option<String>, Query, description = "The companies of this watchlist, in place of `companies`"),
        Scope, Filter, Output),
    responses((status = OK, description = "Each one's trend, and what moved most", content((Comparison = "application/json"), (String = "text/csv"))))
)]
pub async fn companies(Query(output): Query<Output>, analysis: Analysis) -> Result<Response> {
    let comparison = Comparison::new(&analysis)?;
    let rows = comparison.companies.iter().flat_map(|one| one.years.iter().map(|year| (&one.company, year)));
    output.respond(&comparison, rows, || tables::comparison(analysis.scope.method))
}
