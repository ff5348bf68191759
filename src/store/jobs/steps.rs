//! A worker's record of its steps. Two workers may take the same step, and it still counts once.

use chrono::{DateTime, Utc};
use sqlx::types::Json;

use super::control::{ProgressDelta, add_steps, count};
use super::{JobId, Request, Step, Subject, Task};
use crate::store::{Result, Store};

pub struct WaitingStep {
    id: i64,
    pub subject: Subject,
    pub interruptions: i32,
    pub faults: i32,
}

pub enum Ending {
    Done,
    /// A list gives way to its filings. With a cause, some of it is unread, and it stays as failed.
    Listed(Vec<Step>, Option<String>),
    /// It will be tried again.
    Fault(String),
    Failed(String),
    /// Every other step would fail in the same way.
    AllFailed(String),
}

impl Store {
    /// The job's request, when it was made, and the task's steps, unless it has none or is of an earlier round.
    pub async fn waiting_steps(&self, task: Task) -> Result<Option<(Request, DateTime<Utc>, Vec<WaitingStep>)>> {
        let pool = self.pool().await?;
        let query = sqlx::query!(
            "select s.id, subject, interruptions, faults from job_steps s join jobs on jobs.id = job_id
             where job_id = $1 and round = $2 and company = $3 and not s.failed
             order by s.id",
            task.job,
            task.round,
            task.company.to_string(),
        );
        let mut steps = Vec::new();
        for row in query.fetch_all(pool).await? {
            let subject = row.subject.parse()?;
            steps.push(WaitingStep { id: row.id, subject, interruptions: row.interruptions, faults: row.faults });
        }
        if steps.is_empty() {
            return Ok(None);
        }
        let job =
            sqlx::query!(r#"select request as "request: Json<Request>", created_at from jobs where id = $1"#, task.job);
        let job = job.fetch_one(pool).await?;
        Ok(Some((job.request.0, job.created_at, steps)))
    }

    /// Counts it as interrupted until it ends. False if it no longer waits.
    pub async fn begin_step(&self, task: Task, step: &WaitingStep) -> Result<bool> {
        let begin = sqlx::query!(
            "with job as (update jobs set started_at = coalesce(started_at, now()) where id = $1 and round = $2 returning id)
             update job_steps set interruptions = interruptions + 1 from job where job_steps.id = $3 and not failed",
            task.job,
            task.round,
            step.id,
        );
        Ok(begin.execute(self.pool().await?).await?.rows_affected() > 0)
    }

    pub async fn add_note(&self, job: JobId, note: &str) -> Result<()> {
        let add =
            sqlx::query!("update jobs set notes = notes || $2::text where id = $1 and $2 <> all(notes)", job, note);
        Ok(add.execute(self.pool().await?).await.map(drop)?)
    }

    pub async fn end_step(&self, task: Task, step: &WaitingStep, ending: &Ending) -> Result<()> {
        let queue = self.queue().await?;
        let mut tx = self.pool().await?.begin().await?;
        let round = sqlx::query_scalar!("select round from jobs where id = $1 for update", task.job);
        let is_current = round.fetch_one(&mut *tx).await? == task.round;
        // A retry has set the step going again, or a cancellation has left it for one.
        if !is_current && !matches!(ending, Ending::Done) {
            return Ok(());
        }
        let mut change = ProgressDelta::default();
        let cause = match ending {
            Ending::Done | Ending::Listed(_, None) => None,
            Ending::Listed(_, Some(cause))
            | Ending::Fault(cause)
            | Ending::Failed(cause)
            | Ending::AllFailed(cause) => Some(cause.replace('\0', "")),
        };
        if let Ending::Listed(steps, _) = ending {
            let added = add_steps(&mut tx, task.job, steps).await?;
            change.total = added.len() as i32;
            queue.add(&mut tx, task.job, added).await?;
        }
        if let Some(cause) = cause {
            let record = sqlx::query_scalar!(
                "update job_steps set interruptions = 0, faults = faults + 1, failed = $4, cause = $5
                 where job_id = $1 and (id = $2 or $3) and not failed
                 returning failed",
                task.job,
                step.id,
                matches!(ending, Ending::AllFailed(_)),
                !matches!(ending, Ending::Fault(_)),
                cause,
            );
            change.failed = record.fetch_all(&mut *tx).await?.into_iter().map(i32::from).sum();
        } else {
            let delete = sqlx::query_scalar!("delete from job_steps where id = $1 returning failed", step.id);
            if let Some(had_failed) = delete.fetch_optional(&mut *tx).await? {
                change.failed = -i32::from(had_failed);
                match ending {
                    Ending::Done => change.done = 1,
                    _ => change.total -= 1,
                }
            }
        }
        if let (Subject::Fetch(accession), Ending::Done | Ending::Failed(_)) = (&step.subject, ending) {
            let is_done = matches!(ending, Ending::Done);
            let mark = sqlx::query!(
                "update listings set fetched = $2, failed = not $2 where accession = $1",
                accession.as_str(),
                is_done,
            );
            mark.execute(&mut *tx).await?;
        }
        count(&mut tx, task.job, change).await?;
        Ok(tx.commit().await?)
    }
}
