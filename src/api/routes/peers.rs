use axum::extract::{Path, Query};
use axum::response::Response;

use super::companies::CompanyPath;
use crate::analytics::{Analysis, CompanyFilter, Filter, Peers, Scope};
use crate::api::output::Output;
use crate::api::params::YearParam;
use crate::api::problem::Result;
use crate::export::tables;

/// A company among its peers
///
/// Each year's group is its narrowest SIC group with two other companies, unless `companies` or `industry` gives another.
#[utoipa::path(
    get, path = "/companies/{cik}/peers", operation_id = "company_peers", tag = "comparisons",
    params(CompanyPath, YearParam, Scope, Filter, CompanyFilter, Output),
    responses((status = OK, description = "Percentiles and quartiles, year by year", content((Peers = "application/json"), (String = "text/csv"))))
)]
pub async fn of_company(
    Path(path): Path<CompanyPath>,
    Query(YearParam { year }): Query<YearParam>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let analysis = analysis.in_year(year)?;
    let peers = Peers::new(&analysis, path.find(&analysis.panel)?);
    output.respond(&peers, peers.years.iter().flat_map(|year| year.ranks()), tables::peers)
}
