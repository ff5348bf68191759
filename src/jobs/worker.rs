//! Taking tasks from the queue, with one model.

use std::time::{Duration, Instant};

use anyhow::Result;
use graphile_worker::{IntoTaskHandlerResult, TaskHandler, WorkerContext, WorkerOptions};
use tokio_util::sync::CancellationToken;

use super::runner::Runner;
use crate::edgar::Client;
use crate::ingest::Ingest;
use crate::store::Store;
use crate::store::jobs::{EDGAR_FLAG, JobId, MANY_FLAG, Task, job_flag};

const POLL_INTERVAL: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A worker that is silent for this long loses its tasks. If it was only slow, some work is done twice, to no harm.
const SILENCE: Duration = Duration::from_secs(8);
const RESTART_PAUSE: Duration = Duration::from_secs(1);
/// Places for uploads and other single filings, which bulk work could otherwise fill for minutes.
const SINGLE_PLACES: usize = 2;

/// Cheap to clone.
#[derive(Clone)]
pub struct Worker {
    pub store: Store,
    pub ingest: Ingest,
    /// Without one, jobs that fetch are left to other workers.
    pub edgar: Option<Client>,
}

impl Worker {
    /// Works on any job for its model. Once stopped, it hands its tasks back and returns.
    pub async fn run(&self, stop: &CancellationToken) {
        let model = &self.ingest.model().model;
        // Only by the timer: each look passes over all of a bulk job's tasks.
        let single = || {
            self.options(model)
                .concurrency(SINGLE_PLACES)
                .add_forbidden_flag(MANY_FLAG)
                .use_notification_delivery(false)
        };
        tokio::join!(self.lane(|| self.options(model), stop), self.lane(single, stop));
    }

    /// As `run`, for one job.
    pub async fn run_job(&self, job: JobId, stop: &CancellationToken) {
        self.lane(|| self.options(&job_flag(&self.ingest.model().model, job)), stop).await;
    }

    fn options(&self, flag: &str) -> WorkerOptions {
        let options = WorkerOptions::default().concurrency(self.ingest.concurrency()).add_accepted_flag(flag);
        if self.edgar.is_some() { options } else { options.add_forbidden_flag(EDGAR_FLAG) }
    }

    /// graphile_worker's own loop ends at the database's first error.
    async fn lane(&self, options: impl Fn() -> WorkerOptions, stop: &CancellationToken) {
        let mut last_cause = String::new();
        while !stop.is_cancelled() {
            if let Err(error) = self.work(options(), stop).await {
                let cause = error.to_string();
                if cause != last_cause {
                    tracing::warn!("the worker waits for the database: {cause}");
                }
                last_cause = cause;
                stop.run_until_cancelled(tokio::time::sleep(RESTART_PAUSE)).await;
            }
        }
    }

    async fn work(&self, options: WorkerOptions, stop: &CancellationToken) -> Result<()> {
        let Self { store, ingest, edgar } = self.clone();
        let options = options
            .pg_pool(self.store.worker_pool().await?)
            .define_job::<Handler>()
            .add_extension(Runner { store, ingest, edgar, isolation: Default::default() })
            .poll_interval(POLL_INTERVAL)
            .heartbeat_interval(HEARTBEAT)
            .sweep_interval(HEARTBEAT)
            .sweep_threshold(SILENCE)
            .recovery_delay(Duration::ZERO)
            .listen_os_shutdown_signals(false)
            .shutdown_signal(stop.clone().cancelled_owned())
            // Each filing commits on its own, so a task can be dropped at any point.
            .shutdown_grace_period(Duration::ZERO)
            .shutdown_interrupted_job_retry_delay(Duration::ZERO);
        Ok(options.init().await?.run().await?)
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Handler(Task);

impl TaskHandler for Handler {
    const IDENTIFIER: &'static str = Task::NAME;

    async fn run(self, context: WorkerContext) -> impl IntoTaskHandlerResult {
        let runner = context.get_ext::<Runner>().ok_or_else(|| anyhow::anyhow!("the worker has no runner"))?;
        let start = Instant::now();
        let outcome = runner.run(self.0).await;
        // After a longer task a tick of the timer is waiting. The next one also stands in for a notice that is lost.
        if start.elapsed() < POLL_INTERVAL {
            let _ = runner.store.wake_workers().await;
        }
        outcome
    }
}
