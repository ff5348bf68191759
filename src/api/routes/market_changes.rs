use std::cmp::Reverse;

use axum::extract::{Query, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::{Basis, ChangeFilter, CompanyFilter, Counted, CountedFilings, Filter, FoundChange, Scope};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::{AnyDocuments, YearParam};
use crate::api::problem::Result;
use crate::export::tables;
use crate::history::CompanyChange;

#[derive(Serialize, ToSchema)]
pub struct MarketChanges {
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    page: Page<CompanyChange>,
}

/// What many companies added, removed and reworded
///
/// Each filing is against its company's filing before, whether or not that is in scope.
#[utoipa::path(
    get, path = "/changes", operation_id = "changes", tag = "changes",
    params(ChangeFilter, YearParam, Scope, Filter, CompanyFilter, Paging, Output),
    responses((status = OK, description = "The latest year first, then by company and status", content((MarketChanges = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    State(app): State<App>,
    Query(wanted): Query<ChangeFilter>,
    Query(YearParam { year }): Query<YearParam>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    wanted.check()?;
    let analysis = app.historian().settle(analysis.in_year(year)?).await?;
    let CountedFilings { mut counted, basis } = analysis.of_group(|_| true).awaiting_histories();
    counted.sort_by_key(|one| (Reverse(one.year), one.company.id, one.filing.id));
    let key = |one: &Counted, place: usize| (-one.year, one.company.id, one.filing.id, place);
    let after = paging.after()?;
    let rest = &counted[counted.partition_point(|one| Some(key(one, usize::MAX)) < after)..];
    let found = rest.iter().flat_map(|one| analysis.changes(one, &wanted));
    let Page { items, next } =
        paging.bounded_page(output.format, found, |found: &FoundChange| key(found.counted, found.place), "changes")?;
    let page = Page { items: CompanyChange::quote(&app.store, basis.method, &items).await?, next };
    let body = MarketChanges { basis, page };
    output.respond_page(&body, &body.page, tables::market_change)
}
