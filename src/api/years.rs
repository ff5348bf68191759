use axum::extract::{Query, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::App;
use super::output::Output;
use super::paging::{Page, Paging};
use super::problem::Result;
use crate::analytics::{Analysis, Basis, Filter, Scope, Year};

#[derive(Serialize, ToSchema)]
pub struct Years {
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    page: Page<Year>,
}

/// All companies, year by year
#[utoipa::path(
    get, path = "/years", operation_id = "years", tag = "trends", params(Scope, Filter, Paging, Output),
    responses((status = OK, description = "Totals, and means per filing", content((Years = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    State(app): State<App>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    app.analyse(analysis, move |analysis| {
        let selection = analysis.of_group(|_| true);
        let page = paging.page(output.format, Year::all(analysis, &selection), |year| year.year)?;
        let years = Years { basis: selection.basis, page };
        output.respond_page(&years, &years.page, || Year::columns(analysis.scope.method))
    })
    .await
}
