use axum::extract::{Query, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::screen::{Ranking, Screen, ScreenRow};
use crate::analytics::{Analysis, Basis, CompanyFilter, Filter, Scope};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::Result;
use crate::export::tables;

#[derive(Serialize, ToSchema)]
pub struct Screened {
    #[serde(flatten)]
    basis: Basis,
    /// The year that is ranked. Null under `year=latest`, and with no filings.
    year: Option<i32>,
    /// The year that changes are measured from. Null where it is each company's own.
    against: Option<i32>,
    /// How many companies passed.
    total: usize,
    #[serde(flatten)]
    page: Page<ScreenRow>,
}

/// Rank and filter companies
///
/// The filters choose what is measured: `goal=13&sort=per_1000_sentences_change` ranks by the rise in climate disclosures.
#[utoipa::path(
    get, path = "/screen", operation_id = "screen", tag = "comparisons", params(Screen, Scope, Filter, CompanyFilter, Paging, Output),
    responses((status = OK, description = "A row a company", content((Screened = "application/json"), (String = "text/csv"))))
)]
pub async fn companies(
    State(app): State<App>,
    Query(screen): Query<Screen>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let analysis = app.historian().settle(analysis).await?;
    let Ranking { basis, year, against, companies: ranked } = screen.run(&analysis)?;
    let total = ranked.len();
    let page = paging.page(output.format, ranked, |one| one.key)?.map(|one| ScreenRow::new(&analysis, one));
    let screened = Screened { basis, year, against, total, page };
    output.respond_page(&screened, &screened.page, tables::screen)
}
