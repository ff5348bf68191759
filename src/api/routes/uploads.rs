//! Adding, scoring and deleting single filings.

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::IntoParams;

use super::filings::FilingPath;
use super::jobs::Accepted;
use crate::api::App;
use crate::api::params::MethodParam;
use crate::api::problem::{Problem, Result};
use crate::document;
use crate::engine::Priority;
use crate::ingest::{Hints, parse_date, parse_sic};
use crate::store::jobs::{NewJob, Request, Step, Subject};
use crate::store::{self, FilingCopy, Unfit};

/// What the file states wins over these.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GivenFacts {
    /// Needed for HTML from before 2019.
    cik: Option<String>,
    /// The company's name.
    company: Option<String>,
    /// Its tickers, separated by commas.
    ticker: Option<String>,
    sic: Option<String>,
    /// 10-K by default.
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

/// An empty value is none, as a form sends it.
pub fn parsed<T, E: ToString>(name: &str, text: Option<String>, parse: fn(&str) -> Result<T, E>) -> Result<Option<T>> {
    let value = text.as_deref().filter(|text| !text.is_empty()).map(parse).transpose();
    value.map_err(|error| Problem::BadRequest(format!("{name}: {}", error.to_string())))
}

/// Store a filing, and queue it to be scored
#[utoipa::path(
    post, path = "/filings", operation_id = "upload", tag = "filings", params(MethodParam, GivenFacts),
    request_body(description = "Inline XBRL, HTML, plain text or a full submission", content((String = "text/html"), (String = "text/plain"))),
    responses((status = ACCEPTED, description = "It is stored", body = Accepted))
)]
pub async fn upload(
    State(app): State<App>,
    Query(MethodParam { method }): Query<MethodParam>,
    Query(given): Query<GivenFacts>,
    file: Bytes,
) -> Result<Accepted> {
    let (supplied, scorer) = (Hints::try_from(given)?.into(), app.engine.scorer(method)?);
    let read = move || Result::<_>::Ok(FilingCopy::new(&file, &document::read(&file)?, supplied)?);
    let copy = app.engine.run(Priority::Request, read).await??;
    let (filing, job) = app.store.upload(&copy, scorer.info()).await.map_err(in_query_terms)?;
    Ok(Accepted { job, filing: Some(filing), warnings: copy.facts.conflicts() })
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
    let (id, ciks) = path.locate(&app).await?;
    let (scorer, step) =
        (app.engine.scorer(method)?, ciks.first().map(|&cik| Step { cik, subject: Subject::Score(id) }));
    let job = NewJob { request: Request::Score { filing: Some(id) }, model: scorer.info(), by_server: true };
    Ok(Accepted { job: app.store.submit(job, step.as_slice()).await?, filing: Some(id), warnings: Vec::new() })
}

/// Delete a filing and its scores
#[utoipa::path(
    delete, path = "/filings/{id}", operation_id = "delete_filing", tag = "filings", params(FilingPath),
    responses((status = NO_CONTENT, description = "It is gone"))
)]
pub async fn delete(State(app): State<App>, Path(path): Path<FilingPath>) -> Result<StatusCode> {
    app.store.delete(path.locate(&app).await?.0).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The store's own messages name the flags of `import`.
fn in_query_terms(error: store::Error) -> Problem {
    match error {
        store::Error::Unfit(Unfit::NoCompany) => Problem::MissingFact("its company", "cik=N"),
        store::Error::Unfit(Unfit::NoPeriod) => Problem::MissingFact("its period", "period_end=YYYY-MM-DD"),
        other => other.into(),
    }
}
