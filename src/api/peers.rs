use axum::extract::{Path, Query, State};
use axum::response::Response;

use super::App;
use super::companies::CompanyPath;
use super::output::Output;
use super::params::YearParam;
use super::problem::Result;
use crate::analytics::{Analysis, Filter, Peers, Sample, Scope};

/// A company among its peers
///
/// The group is its narrowest SIC group with five companies or more, unless `companies` or `industry` gives another.
#[utoipa::path(
    get, path = "/companies/{cik}/peers", operation_id = "company_peers", tag = "comparisons",
    params(CompanyPath, YearParam, Scope, Filter, Sample, Output),
    responses((status = OK, description = "Percentiles and quartiles, year by year", content((Peers = "application/json"), (String = "text/csv"))))
)]
pub async fn of_company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Query(YearParam { year }): Query<YearParam>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    app.analyse(analysis.in_year(year)?, move |analysis| {
        let peers = Peers::new(analysis, path.find(&analysis.panel)?);
        output.respond(&peers, peers.years.iter().flat_map(|year| year.rows()), Peers::columns)
    })
    .await
}
