//! Jobs as users see them.

use chrono::{DateTime, Utc};
use serde::Serialize;
use sqlx::types::Json;
use utoipa::ToSchema;

use super::{JobId, JobStatus, Request, Subject, Waiting};
use crate::domain::{Accession, Cik, CompanyId, MethodName};
use crate::store::{Result, Store};

#[derive(Debug, Serialize, ToSchema)]
pub struct Job {
    pub id: i64,
    #[serde(flatten)]
    pub request: Request,
    pub status: JobStatus,
    pub method: MethodName,
    /// Only a worker with this model takes the job.
    pub model: String,
    pub progress: JobProgress,
    /// Of its first failure.
    pub cause: Option<String>,
    /// What it has to tell that is no failure, such as that a company's earlier years are under a predecessor.
    pub notes: Vec<String>,
    /// Null unless EDGAR has paused it, or all that it has left met faults and will be tried again.
    pub waiting: Option<Waiting>,
    pub created_at: DateTime<Utc>,
    pub started_at: Option<DateTime<Utc>>,
    pub finished_at: Option<DateTime<Utc>>,
}

/// In filings. A company's list counts as one until it is read.
#[derive(Debug, Serialize, ToSchema)]
pub struct JobProgress {
    pub total: i32,
    pub done: i32,
    pub failed: i32,
}

/// With neither an accession number nor a filing, it is of the company's list.
#[derive(Serialize, ToSchema)]
#[schema(as = JobFailure)]
pub struct Failure {
    #[serde(skip)]
    pub step: i64,
    pub company: CompanyId,
    /// Null for a company that has none.
    pub cik: Option<Cik>,
    pub accession: Option<Accession>,
    pub filing: Option<i64>,
    pub cause: String,
    /// False while it will be tried again.
    pub set_aside: bool,
}

/// What unfinished jobs have yet to do.
pub struct Backlog {
    pub jobs: i64,
    pub filings: i64,
}

impl Store {
    pub async fn backlog(&self) -> Result<Backlog> {
        let query = sqlx::query_as!(
            Backlog,
            r#"select count(*) as "jobs!", coalesce(sum(total - done - failed), 0) as "filings!"
               from jobs where finished_at is null"#,
        );
        Ok(query.fetch_one(self.pool().await?).await?)
    }

    pub async fn job(&self, id: JobId) -> Result<Option<Job>> {
        Ok(self.jobs(id, None, 1).await?.pop().filter(|job| job.id == id))
    }

    /// From `latest` back.
    pub async fn jobs(&self, latest: JobId, status: Option<JobStatus>, limit: i64) -> Result<Vec<Job>> {
        let query = sqlx::query!(
            r#"select id, request as "request: Json<Request>", status, method, model, total, done, failed,
                      notes, created_at, started_at, finished_at,
                      (select cause from job_steps s where job_id = jobs.id and cause is not null and s.failed
                       order by s.id limit 1)
               from jobs
               where id <= $1 and ($2::text is null or status = $2)
               order by id desc
               limit $3"#,
            latest,
            status.map(JobStatus::as_str),
            limit,
        );
        let rows = query.fetch_all(self.pool().await?).await?.into_iter();
        let jobs = rows.map(|row| {
            Ok(Job {
                id: row.id,
                request: row.request.0,
                status: row.status.parse()?,
                method: row.method.parse()?,
                model: row.model,
                progress: JobProgress { total: row.total, done: row.done, failed: row.failed },
                cause: row.cause,
                notes: row.notes,
                waiting: None,
                created_at: row.created_at,
                started_at: row.started_at,
                finished_at: row.finished_at,
            })
        });
        let mut jobs = jobs.collect::<Result<Vec<_>>>()?;
        self.explain_waits(&mut jobs).await?;
        Ok(jobs)
    }

    async fn explain_waits(&self, jobs: &mut [Job]) -> Result<()> {
        let fetching: Vec<_> =
            jobs.iter_mut().filter(|job| job.finished_at.is_none() && job.request.needs_edgar()).collect();
        if fetching.is_empty() {
            return Ok(());
        }
        let pause = self.edgar_pause().await?;
        for job in fetching {
            job.waiting = if pause.is_some() { pause.clone() } else { self.back_off(job.id, &job.model).await? };
        }
        Ok(())
    }

    /// Those after the step `after`, in order.
    pub async fn failures(&self, job: JobId, after: i64, limit: i64) -> Result<Vec<Failure>> {
        let query = sqlx::query!(
            r#"select id, company, subject, cause as "cause!", failed from job_steps
               where job_id = $1 and id > $2 and cause is not null
               order by id
               limit $3"#,
            job,
            after,
            limit,
        );
        let rows = query.fetch_all(self.pool().await?).await?.into_iter();
        rows.map(|row| {
            let (accession, filing) = match row.subject.parse()? {
                Subject::List => (None, None),
                Subject::Fetch(accession) => (Some(accession), None),
                Subject::Score(id) => (None, Some(id)),
            };
            let company: CompanyId = row.company.parse()?;
            Ok(Failure {
                step: row.id,
                company,
                cik: company.cik(),
                accession,
                filing,
                cause: row.cause,
                set_aside: row.failed,
            })
        })
        .collect()
    }
}
