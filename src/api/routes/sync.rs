use std::time::Duration;

use axum::extract::{Path, Query, State};
use serde::Deserialize;
use utoipa::IntoParams;

use super::companies::CompanyPath;
use super::jobs::Accepted;
use crate::api::App;
use crate::api::params::{MethodParam, parsed};
use crate::api::problem::{Problem, Result};
use crate::domain::{CompanyId, Form, Invalid};
use crate::edgar::{self, ListingFilter};
use crate::store::jobs::{NewJob, Request, Step, Subject};

/// A throttle would otherwise hold the caller for minutes.
const TICKER_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FormsParam {
    /// Separated by commas. By default 10-K, 10-K405, 10-KT and their amendments.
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
    let from = parsed("filed_from", dates.filed_from, edgar::first_day)?;
    let to = parsed("filed_to", dates.filed_to, edgar::last_day)?;
    let selection = ListingFilter::new(forms.parse()?.unwrap_or_default(), from, to)
        .map_err(|error| Problem::BadRequest(error.to_string()))?;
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
    let steps: Vec<_> = companies.iter().map(|&cik| Step { company: cik.into(), subject: Subject::List }).collect();
    let request = Request::Sync { companies, selection, sample: None };
    let job = app.store.submit(NewJob { request, model: scorer.info(), by_server: true }, &steps).await?;
    Ok(Accepted::new(job))
}
