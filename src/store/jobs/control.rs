//! Submitting, retrying and cancelling jobs.

use chrono::{DateTime, Utc};
use sqlx::PgConnection;
use sqlx::types::Json;

use super::queue::Queue;
use super::{JobId, Request, Step};
use crate::method::MethodInfo;
use crate::store::{Result, Store};

pub struct NewJob<'a> {
    pub request: Request,
    pub model: &'a MethodInfo,
    /// Such a job passes to the server's next model. A command's job keeps the command's.
    pub by_server: bool,
}

impl NewJob<'_> {
    /// An unfinished job with the same request and model takes the steps that it lacks, in place of a new one.
    pub(in crate::store) async fn add(self, tx: &mut PgConnection, queue: Queue, steps: &[Step]) -> Result<JobId> {
        let request = Json(&self.request);
        let mut same = None;
        // A job for one filing may be about to finish with a text that has just been replaced.
        if !self.request.is_one_filing() {
            sqlx::query!("select pg_advisory_xact_lock(hashtextextended('sdglens jobs', 0))").execute(&mut *tx).await?;
            let open = sqlx::query_scalar!(
                "select id from jobs where finished_at is null and model = $1 and request = $2 limit 1 for update",
                self.model.model,
                request as _,
            );
            same = open.fetch_optional(&mut *tx).await?;
        }
        let insert = sqlx::query_scalar!(
            "insert into jobs (request, method, model, by_server) values ($1, $2, $3, $4) returning id",
            request as _,
            self.model.method.as_str(),
            self.model.model,
            self.by_server,
        );
        let id = match same {
            Some(id) => id,
            None => insert.fetch_one(&mut *tx).await?,
        };
        let added = add_steps(tx, id, steps).await?;
        count(tx, id, ProgressDelta { total: added.len() as i32, ..ProgressDelta::default() }).await?;
        queue.add(tx, id, added).await?;
        Ok(id)
    }
}

impl Store {
    pub async fn submit(&self, job: NewJob<'_>, steps: &[Step]) -> Result<JobId> {
        let queue = self.queue().await?;
        let mut tx = self.pool().await?.begin().await?;
        let id = job.add(&mut tx, queue, steps).await?;
        tx.commit().await?;
        Ok(id)
    }

    /// Queues all that is not done again, for that model.
    pub async fn retry_job(&self, id: JobId, model: &str) -> Result<()> {
        let queue = self.queue().await?;
        let mut tx = self.pool().await?.begin().await?;
        queue.clear(&mut tx, id).await?;
        let reopen = sqlx::query!(
            "update jobs
             set model = $2, round = round + 1, failed = 0, cancelled = false, started_at = null, finished_at = null
             where id = $1 and done < total",
            id,
            model,
        );
        reopen.execute(&mut *tx).await?;
        let reset = sqlx::query_scalar!(
            "update job_steps set interruptions = 0, faults = 0, failed = false, cause = null
             where job_id = $1
             returning company",
            id,
        );
        let companies = reset.fetch_all(&mut *tx).await?;
        queue.add(&mut tx, id, companies).await?;
        Ok(tx.commit().await?)
    }

    /// The steps under way finish, and no more begin.
    pub async fn cancel_job(&self, id: JobId) -> Result<()> {
        let queue = self.queue().await?;
        let mut tx = self.pool().await?.begin().await?;
        queue.clear(&mut tx, id).await?;
        let cancel = sqlx::query!(
            "update jobs set cancelled = true, round = round + 1, finished_at = now()
             where id = $1 and finished_at is null",
            id,
        );
        cancel.execute(&mut *tx).await?;
        Ok(tx.commit().await?)
    }

    /// The unfinished jobs that wait for another model of that method, and whether a server submitted each.
    pub async fn jobs_of_other_models(&self, model: &MethodInfo) -> Result<Vec<(JobId, bool)>> {
        let query = sqlx::query!(
            "select id, by_server from jobs where finished_at is null and method = $1 and model <> $2 order by id",
            model.method.as_str(),
            model.model,
        );
        Ok(query.map(|row| (row.id, row.by_server)).fetch_all(self.pool().await?).await?)
    }

    /// When the latest such job was submitted, and whether it has ended.
    pub async fn last_submitted(&self, request: &Request) -> Result<Option<(DateTime<Utc>, bool)>> {
        let query = sqlx::query!(
            "select created_at, finished_at from jobs where request = $1 order by id desc limit 1",
            Json(request) as _,
        );
        Ok(query.map(|row| (row.created_at, row.finished_at.is_some())).fetch_optional(self.pool().await?).await?)
    }
}

/// Returns the company of each step that was new.
pub(super) async fn add_steps(tx: &mut PgConnection, job: JobId, steps: &[Step]) -> Result<Vec<String>> {
    let insert = sqlx::query_scalar!(
        "insert into job_steps (job_id, company, subject) select $1, * from unnest($2::text[], $3::text[])
         on conflict do nothing
         returning company",
        job,
        &steps.iter().map(|step| step.company.to_string()).collect::<Vec<_>>(),
        &steps.iter().map(|step| step.subject.to_string()).collect::<Vec<_>>(),
    );
    Ok(insert.fetch_all(tx).await?)
}

#[derive(Default)]
pub(super) struct ProgressDelta {
    pub total: i32,
    pub done: i32,
    pub failed: i32,
}

/// Adds to the job's counts, and ends it if no step waits.
pub(super) async fn count(tx: &mut PgConnection, job: JobId, change: ProgressDelta) -> Result<()> {
    let update = sqlx::query!(
        "update jobs
         set total = total + $2, done = done + $3, failed = failed + $4,
             finished_at = coalesce(finished_at, case when done + $3 + failed + $4 >= total + $2 then now() end)
         where id = $1",
        job,
        change.total,
        change.done,
        change.failed,
    );
    update.execute(tx).await?;
    Ok(())
}
