//! Adding, scoring and deleting single filings.

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::IntoParams;

use super::filings::FilingPath;
use super::jobs::Accepted;
use crate::api::App;
use crate::api::params::{MethodParam, parsed};
use crate::api::problem::{Problem, Result};
use crate::document;
use crate::engine::Priority;
use crate::ingest::{FilingCopy, Hints, Intent, Supplied, identify_owners, parse_date, parse_sic, parse_year};
use crate::store::jobs::{NewJob, Request, Step, Subject};

/// What an annual report states wins over these.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GivenFacts {
    /// annual, report or other. By default annual, if the file says that it is one.
    document: Option<String>,
    /// Needed for HTML from before 2019.
    cik: Option<String>,
    /// The company's name. For a report or other document: a stored ticker, CIK or name, or else a new company.
    company: Option<String>,
    /// Its tickers, separated by commas.
    ticker: Option<String>,
    sic: Option<String>,
    /// The year that a report or other document covers.
    year: Option<String>,
    /// What to call a report or other document.
    title: Option<String>,
    /// Such as 10-K.
    form: Option<String>,
    /// The last day of the fiscal year.
    period_end: Option<String>,
    filed: Option<String>,
    accession: Option<String>,
}

impl TryFrom<GivenFacts> for Hints {
    type Error = Problem;

    fn try_from(given: GivenFacts) -> Result<Self> {
        Ok(Self {
            document: parsed("document", given.document, str::parse)?,
            year: parsed("year", given.year, parse_year)?,
            title: given.title.filter(|title| !title.is_empty()),
            cik: parsed("cik", given.cik, str::parse)?,
            company: given.company.filter(|name| !name.is_empty()),
            ticker: given.ticker,
            sic: parsed("sic", given.sic, parse_sic)?,
            form: given.form.filter(|form| !form.is_empty()),
            period_end: parsed("period_end", given.period_end, parse_date)?,
            filed: parsed("filed", given.filed, parse_date)?,
            accession: parsed("accession", given.accession, str::parse)?,
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct UploadParams {
    /// Let a different text take a stored filing's place.
    #[serde(default)]
    replace: bool,
    /// False stores it without the file itself, which downloads and later readers need.
    original: Option<bool>,
}

/// Store a filing, and queue it to be scored
#[utoipa::path(
    post, path = "/filings", operation_id = "upload", tag = "filings", params(MethodParam, GivenFacts, UploadParams),
    request_body(description = "Inline XBRL, HTML, plain text, a full submission or a PDF", content((String = "text/html"), (String = "text/plain"), ("application/pdf"))),
    responses((status = ACCEPTED, description = "It is stored", body = Accepted))
)]
pub async fn upload(
    State(app): State<App>,
    Query(MethodParam { method }): Query<MethodParam>,
    Query(given): Query<GivenFacts>,
    Query(params): Query<UploadParams>,
    file: Bytes,
) -> Result<Accepted> {
    let (facts, scorer) = (Hints::try_from(given)?.into(), app.engine.scorer(method)?);
    let supplied = Supplied {
        facts: identify_owners(&facts, &app.panels).await??,
        intent: if params.replace { Intent::Replace } else { Intent::Add },
        drops_original: !(app.store.keeps_originals() && params.original.unwrap_or(true)),
        ..Supplied::default()
    };
    let read = move || Result::<_>::Ok(FilingCopy::new(&file, &document::read(&file)?, supplied)??);
    let copy = app.engine.run(Priority::Request, read).await??;
    let (saved, job) = copy.upload(&app.store, scorer.info()).await??;
    let (warnings, notes) = (copy.warnings(), Some(copy.content.notes));
    Ok(Accepted { job, filing: Some(saved.id), company: Some(saved.first_registrant), warnings, notes })
}

/// Queue a stored filing to be scored
#[utoipa::path(
    post, path = "/filings/{id}/score", operation_id = "score_filing", tag = "filings", params(FilingPath, MethodParam),
    responses((status = ACCEPTED, description = "It is queued", body = Accepted))
)]
pub async fn score(
    State(app): State<App>,
    Path(path): Path<FilingPath>,
    Query(MethodParam { method }): Query<MethodParam>,
) -> Result<Accepted> {
    let (id, companies) = path.locate(&app).await?;
    let (scorer, step) =
        (app.engine.scorer(method)?, companies.first().map(|&company| Step { company, subject: Subject::Score(id) }));
    let job = NewJob { request: Request::Score { filing: Some(id) }, model: scorer.info(), by_server: true };
    Ok(Accepted { filing: Some(id), ..Accepted::new(app.store.submit(job, step.as_slice()).await?) })
}

/// Delete a filing, with its scores and original
#[utoipa::path(
    delete, path = "/filings/{id}", operation_id = "delete_filing", tag = "filings", params(FilingPath),
    responses((status = NO_CONTENT, description = "It is gone"))
)]
pub async fn delete(State(app): State<App>, Path(path): Path<FilingPath>) -> Result<StatusCode> {
    app.store.delete(path.locate(&app).await?.0).await?;
    Ok(StatusCode::NO_CONTENT)
}
