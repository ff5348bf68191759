//! Named lists of companies.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::analytics::{BadQuestion, Company, Panel, Unmatched, Watched};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::{Problem, Result};
use crate::domain::{Holding, WatchlistName};
use crate::export::Table;
use crate::ingest::{HoldingList, read_holdings};

/// A broker's file of the most holdings, with some dozens of columns.
const MAX_MEGABYTES: usize = 16;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct WatchlistPath {
    /// In any letter case.
    #[param(value_type = String)]
    name: WatchlistName,
}

impl WatchlistPath {
    pub async fn holdings(&self, app: &App) -> Result<Vec<Holding>> {
        Ok(app.store.watchlist(&self.name).await?.ok_or_else(|| BadQuestion::NoSuchWatchlist(self.name.clone()))?)
    }
}

#[derive(Serialize, ToSchema)]
pub struct Watchlist {
    name: WatchlistName,
    /// The stored companies that it holds, in the order given.
    companies: Vec<Company>,
    /// These are kept, and each counts as soon as a stored company matches it.
    unmatched: Vec<Unmatched>,
}

#[derive(Serialize, ToSchema)]
pub struct WatchlistOverview {
    name: WatchlistName,
    /// Matched or not.
    holdings: u32,
}

impl Watchlist {
    fn new(name: WatchlistName, holdings: Vec<Holding>, panel: &Panel) -> Self {
        let Watched { companies, unmatched } = Watched::new(holdings, panel);
        Self {
            name,
            companies: companies.into_iter().filter_map(|id| panel.company(id)).map(Into::into).collect(),
            unmatched,
        }
    }
}

/// All watchlists
#[utoipa::path(
    get, path = "/watchlists", operation_id = "watchlists", tag = "watchlists", params(Paging, Output),
    responses((status = OK, description = "By name", content((Page<WatchlistOverview> = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    State(app): State<App>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
) -> Result<Response> {
    let all = app.store.watchlists().await?.into_iter().map(|(name, holdings)| WatchlistOverview { name, holdings });
    let page = paging.page(output.format, all, |one| one.name.clone())?;
    output.respond_page(&page, &page, || {
        Table::<&WatchlistOverview>::new()
            .column("name", |one| one.name.as_str())
            .column("holdings", |one| one.holdings)
    })
}

/// A watchlist's companies, and what it holds that matches none
#[utoipa::path(
    get, path = "/watchlists/{name}", operation_id = "watchlist", tag = "watchlists", params(WatchlistPath),
    responses((status = OK, description = "Matched with the companies that are stored now", body = Watchlist))
)]
pub async fn one(State(app): State<App>, Path(path): Path<WatchlistPath>) -> Result<Json<Watchlist>> {
    let holdings = path.holdings(&app).await?;
    Ok(Json(Watchlist::new(path.name, holdings, &*app.panels.current().await?)))
}

/// Save a watchlist, in place of any with that name
#[utoipa::path(
    put, path = "/watchlists/{name}", operation_id = "put_watchlist", tag = "watchlists", params(WatchlistPath),
    request_body(description = "Tickers, CIKs or names: as JSON, as typed, or as a broker's CSV file",
                 content((HoldingList = "application/json"), (String = "text/csv"), (String = "text/plain"))),
    responses((status = CREATED, description = "It is new", body = Watchlist), (status = OK, description = "It replaced one", body = Watchlist))
)]
pub async fn put(
    State(app): State<App>,
    Path(path): Path<WatchlistPath>,
    bytes: Bytes,
) -> Result<(StatusCode, Json<Watchlist>)> {
    if bytes.len() > MAX_MEGABYTES << 20 {
        return Err(Problem::TooLarge(format!("the list is over {MAX_MEGABYTES} MB")));
    }
    let holdings = read_holdings(&bytes).map_err(Problem::BadTable)?;
    let status =
        if app.store.save_watchlist(&path.name, &holdings).await? { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, Json(Watchlist::new(path.name, holdings, &*app.panels.current().await?))))
}

/// Delete a watchlist; its companies stay
#[utoipa::path(
    delete, path = "/watchlists/{name}", operation_id = "delete_watchlist", tag = "watchlists", params(WatchlistPath),
    responses((status = NO_CONTENT, description = "It is gone"))
)]
pub async fn delete(State(app): State<App>, Path(path): Path<WatchlistPath>) -> Result<StatusCode> {
    if !app.store.delete_watchlist(&path.name).await? {
        return Err(BadQuestion::NoSuchWatchlist(path.name).into());
    }
    Ok(StatusCode::NO_CONTENT)
}
