//! What a server does unasked.

use std::time::Duration;

use chrono::Utc;

use crate::method::MethodInfo;
use crate::store::jobs::{NewJob, Request, Step, Subject};
use crate::store::{Result, Store};

/// A sleep does not count the time for which the machine was suspended, so none is longer than this.
const CHECK_INTERVAL: Duration = Duration::from_secs(60);

/// After an upgrade, no worker has the model that the server's unfinished jobs were for.
pub async fn adopt_jobs(store: &Store, model: &MethodInfo) -> Result<()> {
    for (job, by_server) in store.jobs_of_other_models(model).await? {
        if by_server {
            store.retry_job(job, &model.model).await?;
        } else {
            tracing::warn!(
                "job {job} waits for a worker with another model; POST /jobs/{job}/retry gives it to this one"
            );
        }
    }
    Ok(())
}

/// Submits a refresh whenever the last is older than `interval`, whichever server submitted that. Never returns.
pub async fn keep_current(store: &Store, model: &MethodInfo, interval: Duration) {
    loop {
        if let Err(error) = refresh_if_due(store, model, interval).await {
            tracing::warn!("cannot refresh now: {error}");
        }
        tokio::time::sleep(CHECK_INTERVAL.min(interval / 4)).await;
    }
}

async fn refresh_if_due(store: &Store, model: &MethodInfo, interval: Duration) -> Result<()> {
    let last = store.last_submitted(&Request::Refresh).await?;
    let is_due =
        last.is_none_or(|(at, has_ended)| has_ended && (Utc::now() - at).to_std().is_ok_and(|age| age >= interval));
    if !is_due {
        return Ok(());
    }
    let steps: Vec<_> = store
        .stored_companies()
        .await?
        .into_iter()
        .map(|cik| Step { company: cik.into(), subject: Subject::List })
        .collect();
    let job = store.submit(NewJob { request: Request::Refresh, model, by_server: true }, &steps).await?;
    tracing::info!("job {job} refreshes {} companies", steps.len());
    Ok(())
}
