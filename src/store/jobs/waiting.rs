//! Why an unfinished job is doing nothing.

use std::fmt;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{JobId, job_flag};
use crate::store::{Result, Store};

#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = JobWaiting)]
pub struct Waiting {
    pub reason: String,
    /// When it will next try.
    pub until: DateTime<Utc>,
}

impl fmt::Display for Waiting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "waiting until {}: {}", self.until.format("%T UTC"), self.reason)
    }
}

impl Store {
    pub(super) async fn edgar_pause(&self) -> Result<Option<Waiting>> {
        let query = sqlx::query_as!(
            Waiting,
            r#"select pause_reason as "reason!", paused_until as "until!" from edgar_standing
               where paused_until > now()
               order by paused_until desc
               limit 1"#,
        );
        Ok(query.fetch_optional(self.pool().await?).await?)
    }

    /// If all that the job has left met passing faults, and the queue has yet to bring it round again.
    pub(super) async fn back_off(&self, job: JobId, model: &str) -> Result<Option<Waiting>> {
        let pool = self.pool().await?;
        let fault = sqlx::query_scalar!(
            r#"select cause as "cause!" from job_steps where job_id = $1 and cause is not null and not failed
               order by id
               limit 1"#,
            job,
        );
        let Some(reason) = fault.fetch_optional(pool).await? else { return Ok(None) };
        // Not checked at compile time, as the library makes this view.
        let next = sqlx::query_scalar(
            "select min(run_at) from graphile_worker.jobs
             where flags ? $1 and not exists (select from graphile_worker.jobs where flags ? $1 and run_at <= now())",
        );
        let until: Option<DateTime<Utc>> = next.bind(job_flag(model, job)).fetch_one(pool).await?;
        Ok(until.map(|until| Waiting { reason, until }))
    }
}
