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
