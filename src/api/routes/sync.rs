use std::collections::BTreeSet;
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::companies::CompanyPath;
use super::jobs::Accepted;
use super::watchlists::WatchlistPath;
use crate::analytics::Watched;
use crate::api::App;
use crate::api::params::{MethodParam, parsed};
use crate::api::problem::{Problem, Result};
use crate::domain::{Cik, CompanyId, Form, Invalid};
use crate::edgar::{self, ListingFilter};
use crate::method::MethodInfo;
use crate::store::StoredCompany;
use crate::store::jobs::{NewJob, Request, Step, Subject};

/// A throttle would otherwise hold the caller for minutes.
const TICKER_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FormsParam {
    /// Separated by commas. By default 10-K, 10-K405, 10-KT, 20-F and their amendments.
    forms: Option<String>,
}

impl FormsParam {
    pub fn parse(self) -> Result<Option<Vec<Form>>> {
        parsed("forms", self.forms, |list| list.split(',').map(str::parse).collect::<Result<_, Invalid>>())
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FilingDates {
    /// The first filing date, or its year.
    filed_from: Option<String>,
    /// The last filing date, or its year.
    filed_to: Option<String>,
}

impl FilingDates {
    fn select(self, forms: FormsParam) -> Result<ListingFilter> {
        let from = parsed("filed_from", self.filed_from, edgar::first_day)?;
        let to = parsed("filed_to", self.filed_to, edgar::last_day)?;
        ListingFilter::new(forms.parse()?.unwrap_or_default(), from, to)
            .map_err(|error| Problem::BadRequest(error.to_string()))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PredecessorParam {
    /// The CIK of a company that it took over from. That is synced too, and its earlier years count as this one's.
    predecessor: Option<String>,
}

/// Fetch a company's filings from EDGAR, and store and score them
#[utoipa::path(
    post, path = "/companies/{cik}/sync", operation_id = "sync", tag = "companies",
    params(CompanyPath, MethodParam, FormsParam, FilingDates, PredecessorParam),
    responses((status = ACCEPTED, description = "It is queued", body = Accepted))
)]
pub async fn company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Query(MethodParam { method }): Query<MethodParam>,
    Query(forms): Query<FormsParam>,
    Query(dates): Query<FilingDates>,
    Query(PredecessorParam { predecessor }): Query<PredecessorParam>,
) -> Result<Accepted> {
    let predecessor = parsed("predecessor", predecessor, str::parse)?;
    let selection = dates.select(forms)?;
    if path.cik.parse::<CompanyId>().is_ok_and(|id| id.cik().is_none()) {
        return Err(Problem::BadRequest(format!("{} has no CIK, so EDGAR has no filings of it", path.cik)));
    }
    let edgar = app.edgar.as_ref().ok_or(Problem::NoUserAgent)?;
    let scorer = app.engine.scorer(method)?;
    let names = [path.cik.clone()];
    let lookup = tokio::time::timeout(TICKER_PATIENCE, edgar.companies(&names));
    let mut companies = match lookup.await.map_err(|_| Problem::EdgarBusy)? {
        // It may be a stored company that has since been delisted.
        Err(unknown @ edgar::Error::UnknownTicker(_)) => {
            vec![app.panels.current().await?.holder(&path.cik).and_then(|one| one.id.cik()).ok_or(unknown)?]
        }
        companies => companies?,
    };
    if let Some(predecessor) = predecessor {
        app.store.join_companies(predecessor, companies[0]).await??;
        companies.push(predecessor);
    }
    submit(&app, companies, selection, scorer.info()).await
}

#[derive(Serialize, ToSchema)]
pub struct NothingToFetch {
    warnings: Vec<String>,
}

/// Fetch the filings of a watchlist's companies that have no stored annual report
///
/// `warnings` names each holding that EDGAR has no company for.
#[utoipa::path(
    post, path = "/watchlists/{name}/sync", operation_id = "sync_watchlist", tag = "watchlists",
    params(WatchlistPath, MethodParam, FormsParam, FilingDates),
    responses((status = ACCEPTED, description = "It is queued", body = Accepted), (status = OK, description = "There is nothing to fetch, and so no job", body = NothingToFetch))
)]
pub async fn watchlist(
    State(app): State<App>,
    Path(path): Path<WatchlistPath>,
    Query(MethodParam { method }): Query<MethodParam>,
    Query(forms): Query<FormsParam>,
    Query(dates): Query<FilingDates>,
) -> Result<Response> {
    let selection = dates.select(forms)?;
    let panel = app.panels.current().await?;
    let Watched { companies, unmatched } = Watched::new(path.holdings(&app).await?, &panel);
    let has_no_annual_report = |company: &&StoredCompany| company.filings.iter().all(|one| one.annual_form.is_none());
    let stored = companies.into_iter().filter_map(|id| panel.company(id));
    let known_by_reports: Vec<_> = stored.filter(has_no_annual_report).map(|company| company.id.cik()).collect();
    let holdings: Vec<_> = unmatched.into_iter().map(|one| one.holding).collect();
    let edgar = app.edgar.as_ref().ok_or(Problem::NoUserAgent)?;
    let scorer = app.engine.scorer(method)?;
    let lookup = tokio::time::timeout(TICKER_PATIENCE, edgar.companies_of(&holdings));
    let found = lookup.await.map_err(|_| Problem::EdgarBusy)??;
    let unknown = holdings.iter().zip(&found).filter(|(_, cik)| cik.is_none());
    let warnings = unknown.map(|(holding, _)| format!("EDGAR has no one company for {:?}", holding.given)).collect();
    let companies = Vec::from_iter(BTreeSet::from_iter(found.into_iter().chain(known_by_reports).flatten()));
    if companies.is_empty() {
        return Ok(Json(NothingToFetch { warnings }).into_response());
    }
    Ok(Accepted { warnings, ..submit(&app, companies, selection, scorer.info()).await? }.into_response())
}

async fn submit(app: &App, companies: Vec<Cik>, selection: ListingFilter, model: &MethodInfo) -> Result<Accepted> {
    let steps: Vec<_> = companies.iter().map(|&cik| Step { company: cik.into(), subject: Subject::List }).collect();
    let request = Request::Sync { companies, selection, sample: None };
    Ok(Accepted::new(app.store.submit(NewJob { request, model, by_server: true }, &steps).await?))
}
