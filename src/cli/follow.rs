//! Working on one job until it ends, beside any other workers.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use tokio_util::sync::CancellationToken;

use super::context::derive_histories;
use super::process;
use super::progress::Progress;
use crate::jobs::Worker;
use crate::store::jobs::{Failure, Job, JobId, JobStatus};
use crate::store::{Store, retry_while_down};

const POLL_INTERVAL: Duration = Duration::from_millis(100);
const SAME_CAUSE_LINES: usize = 5;

/// Prints `N <verb>, N failed` and each failure. Fails if anything did.
pub async fn follow(worker: &Worker, job: JobId, verb: &str) -> Result<()> {
    let stop = CancellationToken::new();
    let watching = async {
        let _stop_after = stop.clone().drop_guard();
        process::until_stopped(watch(&worker.store, job, verb)).await
    };
    let (job, ()) = tokio::join!(watching, worker.run_job(job, &stop));
    let job = job?;
    process::until_stopped(derive_histories(&worker.store, worker.ingest.model().method)).await?;
    let failures = worker.store.failures(job.id, 0, i64::MAX).await?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}", summary(&job, verb))?;
    // What stops a job is the cause of all that it had left.
    for same in failures.chunk_by(|a, b| a.cause == b.cause) {
        let shown = if same.len() > SAME_CAUSE_LINES { 1 } else { same.len() };
        for failure in &same[..shown] {
            writeln!(out, "failed {} of {}: {}", subject(failure), company(failure), failure.cause)?;
        }
        if shown < same.len() {
            writeln!(out, "failed {} more for the same cause", same.len() - shown)?;
        }
    }
    ensure!(job.status != JobStatus::Cancelled, "job {} was cancelled", job.id);
    ensure!(job.progress.failed == 0, "{} failed; the same command tries again", job.progress.failed);
    Ok(())
}

async fn watch(store: &Store, id: JobId, verb: &str) -> Result<Job> {
    let mut progress = Progress::new(0)?;
    loop {
        let job = retry_while_down(|| store.job(id)).await?.context("the job is gone from the database")?;
        if job.finished_at.is_some() {
            return Ok(job);
        }
        progress.set_total(job.progress.total as u64);
        let waiting = job.waiting.as_ref().map_or(String::new(), |waiting| format!("; {waiting}"));
        progress.update((job.progress.done + job.progress.failed) as u64, summary(&job, verb) + &waiting);
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

fn subject(failure: &Failure) -> String {
    let accession = failure.accession.as_ref().map(ToString::to_string);
    accession.or(failure.filing.map(|id| format!("filing {id}"))).unwrap_or("the list".into())
}

fn company(failure: &Failure) -> String {
    failure.cik.map_or(failure.company.to_string(), |cik| format!("CIK {cik}"))
}

fn summary(job: &Job, verb: &str) -> String {
    format!("{} {verb}, {} failed", job.progress.done, job.progress.failed)
}
