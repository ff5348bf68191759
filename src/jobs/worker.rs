//! Taking tasks from the queue, with one model.

use std::time::Duration;

use anyhow::Result;
use graphile_worker::{IntoTaskHandlerResult, TaskHandler, WorkerContext, WorkerOptions};
use tokio_util::sync::CancellationToken;

use super::runner::Runner;
use crate::edgar::Client;
use crate::ingest::Ingest;
use crate::store::Store;
use crate::store::jobs::{EDGAR_FLAG, JobId, MANY_FLAG, Task, job_flag};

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
        tokio::join!(
            self.lane(self.ingest.concurrency(), model, None, stop),
            self.lane(SINGLE_PLACES, model, Some(MANY_FLAG), stop),
        );
    }

    /// As `run`, for one job.
    pub async fn run_job(&self, job: JobId, stop: &CancellationToken) {
        self.lane(self.ingest.concurrency(), &job_flag(&self.ingest.model().model, job), None, stop).await;
    }

    /// graphile_worker's own loop ends at the database's first error.
    async fn lane(&self, places: usize, accepted: &str, forbidden: Option<&str>, stop: &CancellationToken) {
        let mut last_cause = String::new();
        while !stop.is_cancelled() {
            let options = forbidden.into_iter().chain(self.edgar.is_none().then_some(EDGAR_FLAG));
            let options = options.fold(WorkerOptions::default(), WorkerOptions::add_forbidden_flag);
            if let Err(error) = self.work(options.concurrency(places).add_accepted_flag(accepted), stop).await {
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
        let options = options
            .pg_pool(self.store.worker_pool().await?)
            .define_job::<Handler>()
            .add_extension(Runner { worker: self.clone(), floor: Default::default() })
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
        let outcome = runner.run(self.0).await;
        // If the notice is lost, the timer stands in.
        let _ = runner.worker.store.wake_workers().await;
        outcome
    }
}
