use axum::extract::{Path, Query, State};
use axum::response::Response;

use super::companies::CompanyPath;
use crate::analytics::{Analysis, Filter, Scope, SentenceMap};
use crate::api::App;
use crate::api::output::Output;
use crate::api::problem::Result;
use crate::export::tables;

/// Where in each year's filing a company's disclosures stand
#[utoipa::path(
    get, path = "/companies/{cik}/map", operation_id = "company_map", tag = "evidence", params(CompanyPath, Scope, Filter, Output),
    responses((status = OK, description = "A row a year, and a mark a disclosure", content((SentenceMap = "application/json"), (String = "text/csv"))))
)]
pub async fn of_company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let map = SentenceMap::new(&app.store, &analysis, path.find(&analysis.panel)?).await?;
    output.respond(&map, map.marks(), tables::marks)
}
