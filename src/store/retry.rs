use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};

use super::Result;

/// How long bulk work waits for a database that is restarting.
const PATIENCE: Duration = Duration::from_secs(60);

/// For a step that can be repeated safely.
pub async fn retry_while_down<T, F: Future<Output = Result<T>>>(step: impl FnMut() -> F) -> Result<T> {
    let deadline = Instant::now() + PATIENCE;
    let backoff = ExponentialBuilder::new().with_min_delay(Duration::from_millis(100));
    let backoff = backoff.with_max_delay(Duration::from_secs(2)).without_max_times();
    step.retry(backoff).when(|error| error.is_unavailable() && Instant::now() < deadline).await
}

/// Does a `round` of background work after each pause, for ever. A failure is logged once for each cause.
pub async fn repeat<Round: Future<Output = anyhow::Result<()>>>(
    pause: std::time::Duration,
    what: &str,
    round: impl Fn() -> Round,
) {
    let mut last_cause = String::new();
    loop {
        tokio::time::sleep(pause).await;
        let Err(error) = round().await else { continue };
        // Others say so when the database is down.
        let is_news = !error.downcast_ref().is_some_and(super::Error::is_unavailable);
        if is_news && std::mem::replace(&mut last_cause, format!("{error:#}")) != last_cause {
            tracing::error!("cannot {what}: {last_cause}");
        }
    }
}
