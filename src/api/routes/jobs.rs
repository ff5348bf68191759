use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::App;
use crate::api::format::Format;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::{Problem, Result};
use crate::document::ReadingNotes;
use crate::domain::CompanyId;
use crate::export::Table;
use crate::store::jobs::{Failure, Job, JobId, JobStatus};

const FAILURES_SHOWN: i64 = 100;

/// The job is in the database, and outlives a crash.
#[derive(Serialize, ToSchema)]
pub struct Accepted {
    pub job: i64,
    /// Only for a job of one filing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filing: Option<i64>,
    /// Only for an upload: the id of the company that it is stored under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub company: Option<CompanyId>,
    /// Given facts that the file overruled, or holdings that cannot be synced.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// Only for an upload.
    #[serde(flatten)]
    pub notes: Option<ReadingNotes>,
}

impl Accepted {
    pub fn new(job: JobId) -> Self {
        Self { job, filing: None, company: None, warnings: Vec::new(), notes: None }
    }
}

impl IntoResponse for Accepted {
    fn into_response(self) -> Response {
        (StatusCode::ACCEPTED, [(header::LOCATION, format!("/jobs/{}", self.job))], Json(self)).into_response()
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct JobPath {
    id: i64,
}

impl JobPath {
    async fn find(&self, app: &App) -> Result<Job> {
        app.store.job(self.id).await?.ok_or_else(|| Problem::NotFound(format!("there is no job {}", self.id)))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct JobFilter {
    #[param(inline)]
    status: Option<JobStatus>,
}

#[derive(Serialize, ToSchema)]
pub struct JobDetail {
    #[serde(flatten)]
    job: Job,
    /// The first 100.
    failures: Vec<Failure>,
}

/// Jobs
#[utoipa::path(
    get, path = "/jobs", operation_id = "jobs", tag = "jobs", params(JobFilter, Paging),
    responses((status = OK, description = "The latest first", body = Page<Job>))
)]
pub async fn list(
    State(app): State<App>,
    Query(filter): Query<JobFilter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Job>>> {
    let (after, rows) = paging.window::<JobId>(Format::Json)?;
    let latest = after.map_or(JobId::MAX, |after| after.saturating_neg().saturating_sub(1));
    Ok(Json(paging.page(Format::Json, app.store.jobs(latest, filter.status, rows).await?, |job| -job.id)?))
}

/// One job, with its progress
#[utoipa::path(
    get, path = "/jobs/{id}", operation_id = "job", tag = "jobs", params(JobPath),
    responses((status = OK, description = "The job", body = JobDetail))
)]
pub async fn one(State(app): State<App>, Path(path): Path<JobPath>) -> Result<Json<JobDetail>> {
    let job = path.find(&app).await?;
    Ok(Json(JobDetail { failures: app.store.failures(job.id, 0, FAILURES_SHOWN).await?, job }))
}

/// What failed in a job, and why
#[utoipa::path(
    get, path = "/jobs/{id}/failures", operation_id = "job_failures", tag = "jobs", params(JobPath, Paging, Output),
    responses((status = OK, description = "In the job's order", content((Page<Failure> = "application/json"), (String = "text/csv"))))
)]
pub async fn failures(
    State(app): State<App>,
    Path(path): Path<JobPath>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
) -> Result<Response> {
    let (after, rows) = paging.window(output.format)?;
    let failures = app.store.failures(path.find(&app).await?.id, after.unwrap_or(0), rows).await?;
    let page = paging.page(output.format, failures, |failure| failure.step)?;
    output.respond_page(&page, &page, || {
        Table::<&Failure>::new()
            .column("cik", |failure| failure.cik)
            .column("accession", |failure| failure.accession.as_ref())
            .column("filing", |failure| failure.filing)
            .column("cause", |failure| &failure.cause)
            .column("set_aside", |failure| failure.set_aside)
            .column("company", |failure| failure.company)
    })
}

/// Queue again all that a job has not done, for this server's model
#[utoipa::path(
    post, path = "/jobs/{id}/retry", operation_id = "retry_job", tag = "jobs", params(JobPath),
    responses((status = ACCEPTED, description = "It is queued", body = Accepted))
)]
pub async fn retry(State(app): State<App>, Path(path): Path<JobPath>) -> Result<Accepted> {
    let job = path.find(&app).await?;
    if job.progress.done == job.progress.total {
        return Err(Problem::JobEnded(format!("job {} has nothing left to do", job.id)));
    }
    app.store.retry_job(job.id, &app.engine.scorer(job.method)?.info().model).await?;
    Ok(Accepted::new(job.id))
}

/// Stop a job, and keep what it has stored
#[utoipa::path(
    post, path = "/jobs/{id}/cancel", operation_id = "cancel_job", tag = "jobs", params(JobPath),
    responses((status = OK, description = "The cancelled job", body = Job))
)]
pub async fn cancel(State(app): State<App>, Path(path): Path<JobPath>) -> Result<Json<Job>> {
    app.store.cancel_job(path.id).await?;
    match path.find(&app).await? {
        job if job.status == JobStatus::Cancelled => Ok(Json(job)),
        job => Err(Problem::JobEnded(format!("job {} has ended already, as {}", job.id, job.status))),
    }
}
