//! What all of a user's processes share: the time of the next request, and any pause.

use std::time::Duration;

use anyhow::Result;
use futures_util::future::BoxFuture;

/// Each has a guard of its own, so one can refuse a User-Agent that the other serves.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Site {
    Www,
    Data,
}

/// A digest of the User-Agent and any mirror's address.
pub type Sender = [u8; 32];

/// How a site has answered a sender.
#[derive(Default)]
pub struct SiteHistory {
    pub was_served: bool,
    /// Those that have ended since it was last served. They are forgotten an hour after the latest.
    pub pauses: u32,
}

pub struct Pause {
    pub length: Duration,
    pub reason: &'static str,
    /// Whether other senders wait too.
    pub is_for_all: bool,
}

pub struct Wait {
    pub length: Duration,
    /// Only a pause has one.
    pub reason: Option<String>,
}

pub trait Pace: Send + Sync {
    /// If the time of the next request has come, moves it to `gap` from now and returns `None`.
    fn claim(&self, sender: Sender, gap: Duration) -> BoxFuture<'_, Result<Option<Wait>>>;

    fn history(&self, sender: Sender, site: Site) -> BoxFuture<'_, Result<SiteHistory>>;

    fn record_served(&self, sender: Sender, site: Site) -> BoxFuture<'_, Result<()>>;

    /// A pause that begins during another lengthens it, and they count as one.
    fn hold(&self, sender: Sender, site: Site, pause: Pause) -> BoxFuture<'_, Result<()>>;
}
