//! Stopping on a signal.

use std::time::Duration;

use anyhow::{Result, bail};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

/// How long work under way gets to finish after a signal.
const GRACE: Duration = Duration::from_secs(20);

/// Ends on SIGINT or SIGTERM. From this call on they no longer kill the process, which can leave the cluster in order.
fn stop_signal() -> Result<impl Future<Output = ()> + use<>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Cancelled on SIGINT or SIGTERM, for work that has something to put in order first.
pub fn stop_token() -> Result<CancellationToken> {
    let (signal, token) = (stop_signal()?, CancellationToken::new());
    let guard = token.clone().drop_guard();
    tokio::spawn(async move {
        signal.await;
        drop(guard);
    });
    Ok(token)
}

/// Gives up on `work` a while after `stop`, or at a second signal.
pub async fn with_grace(work: impl Future, stop: &CancellationToken) -> Result<()> {
    let overdue = async {
        stop.cancelled().await;
        let _ = tokio::time::timeout(GRACE, stop_signal()?).await;
        tracing::warn!("stopping with work unfinished");
        Ok(())
    };
    tokio::select! {
        _ = work => Ok(()),
        outcome = overdue => outcome,
    }
}

/// For work that commits as it goes, and so can be dropped at any point.
pub async fn until_stopped<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let stop = stop_signal()?;
    tokio::select! {
        outcome = work => outcome,
        () = stop => bail!("interrupted; what is stored so far is kept, and the same command goes on from there"),
    }
}
