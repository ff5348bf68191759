//! Tasks in graphile_worker's queue.

use graphile_worker::{JobSpec, RawJobSpec, Schema, WorkerUtils};
use serde::{Deserialize, Serialize};
use sqlx::postgres::PgPoolOptions;
use sqlx::types::Json;
use sqlx::{PgConnection, PgPool};

use super::{JobId, Request};
use crate::domain::CompanyId;
use crate::store::{CONNECT_TIMEOUT, Error, Result, Store};

/// On the tasks of a job that fetches.
pub const EDGAR_FLAG: &str = "edgar";
/// On the tasks of a job of more than one filing.
pub const MANY_FLAG: &str = "many";

/// One to listen on, and the rest for heartbeats and for taking tasks.
const WORKER_CONNECTIONS: u32 = 3;

/// A job's steps for one company. One worker takes them all, so that it encodes no sentence twice.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Task {
    pub job: JobId,
    pub round: i32,
    /// Tasks that were queued under schema 0005 have the alias.
    #[serde(alias = "cik")]
    pub company: CompanyId,
}

impl Task {
    pub const NAME: &str = "company";
}

/// Each task has this flag, and its model as another.
pub fn job_flag(model: &str, job: JobId) -> String {
    format!("{model}/{job}")
}

impl Store {
    /// A worker's own connections, so that its heartbeats never wait for a busy pool.
    pub async fn worker_pool(&self) -> Result<PgPool> {
        self.queue().await?;
        let pool = PgPoolOptions::new().max_connections(WORKER_CONNECTIONS).acquire_timeout(CONNECT_TIMEOUT);
        Ok(pool.connect_lazy_with((*self.pool.connect_options()).clone()))
    }

    /// graphile_worker takes a task on a notice or a timer, not on finishing one.
    pub async fn wake_workers(&self) -> Result<()> {
        sqlx::query!(r#"notify "jobs:insert""#).execute(self.pool().await?).await?;
        Ok(())
    }

    /// Sets up its schema on first use. Call it before a transaction begins, as that takes a connection.
    pub(in crate::store) async fn queue(&self) -> Result<Queue> {
        let utils = WorkerUtils::new(self.pool().await?.clone(), Schema::default());
        self.queue_migrated.get_or_try_init(|| utils.migrate()).await.map_err(queue_error)?;
        Ok(Queue(utils))
    }
}

#[derive(Clone)]
pub(in crate::store) struct Queue(WorkerUtils);

/// What a job's tasks are made from.
struct Terms {
    request: Json<Request>,
    model: String,
    round: i32,
}

impl Terms {
    async fn of(tx: &mut PgConnection, job: JobId) -> Result<Option<Self>> {
        let query =
            sqlx::query!(r#"select request as "request: Json<Request>", model, round from jobs where id = $1"#, job);
        Ok(query
            .map(|row| Self { request: row.request, model: row.model, round: row.round })
            .fetch_optional(tx)
            .await?)
    }
}

impl Queue {
    /// Drops the job's tasks that no worker holds. Left to be found stale one by one, they would hold up the queue.
    pub async fn clear(&self, tx: &mut PgConnection, job: JobId) -> Result<()> {
        let Some(terms) = Terms::of(tx, job).await? else { return Ok(()) };
        // Not checked at compile time, as the library makes this view.
        let tasks = sqlx::query_scalar("select id from graphile_worker.jobs where flags ? $1");
        let tasks: Vec<i64> = tasks.bind(job_flag(&terms.model, job)).fetch_all(&mut *tx).await?;
        self.0.clone().with_executor(tx).complete_jobs(&tasks).await.map(drop).map_err(queue_error)
    }

    pub async fn add(self, tx: &mut PgConnection, job: JobId, mut companies: Vec<String>) -> Result<()> {
        let Some(terms) = Terms::of(tx, job).await? else { return Ok(()) };
        let mut flags = vec![job_flag(&terms.model, job), terms.model];
        flags.extend(terms.request.needs_edgar().then(|| EDGAR_FLAG.to_owned()));
        flags.extend((!terms.request.is_one_filing()).then(|| MANY_FLAG.to_owned()));
        let spec = JobSpec { priority: Some(terms.request.priority()), flags: Some(flags), ..JobSpec::default() };
        companies.sort_unstable();
        companies.dedup();
        let mut queue = self.0.with_executor(tx);
        for companies in companies.chunks(1000) {
            let mut tasks = Vec::new();
            for company in companies {
                let payload = serde_json::json!(Task { job, round: terms.round, company: company.parse()? });
                tasks.push(RawJobSpec { identifier: Task::NAME.into(), payload, spec: spec.clone() });
            }
            queue.add_raw_jobs(&tasks).await.map_err(queue_error)?;
        }
        Ok(())
    }
}

fn queue_error(error: impl ToString) -> Error {
    Error::Queue(error.to_string())
}
