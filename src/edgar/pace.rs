use std::time::Duration;

use anyhow::Result;
use futures_util::future::BoxFuture;

/// The time of the next request, which all of a user's processes share.
pub trait Pace: Send + Sync {
    /// If that time has come, moves it to `gap` from now and returns `None`. Otherwise returns how long it is away.
    fn claim(&self, gap: Duration) -> BoxFuture<'_, Result<Option<Duration>>>;

    /// Moves it to at least `pause` from now.
    fn hold(&self, pause: Duration) -> BoxFuture<'_, Result<()>>;
}
