//! When a request may go out, and when refusals mean that no more should.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use chrono::Utc;
use metrics::counter;
use tokio::sync::Mutex;

use super::answer::Answer;
use super::{Error, Pace, Pause, Result, Sender, Settings, Site};

/// The SEC's block lasts about ten minutes. One that outlasts this many pauses has another cause.
const MAX_PAUSES: u32 = 3;
/// A filing whose two files are forbidden accounts for two.
const MAX_FORBIDDEN: u32 = 10;
const LOG_INTERVAL: Duration = Duration::from_secs(60);

const THROTTLED: &str = "EDGAR is throttling requests from this address";
const THROTTLED_OR_REFUSED: &str = "EDGAR has served nothing to this User-Agent, and says that there are too many \
                                    requests; it says the same of a User-Agent that it refuses, so check that setting";

pub(super) struct Gate {
    pace: Box<dyn Pace>,
    sender: Sender,
    gap: Duration,
    throttle_wait: Duration,
    /// Only the first in line of this process's requests asks the shared pace.
    line: Mutex<()>,
    /// For each site, the 403s with no reason since it last answered otherwise.
    forbidden: [AtomicU32; 2],
}

impl Gate {
    pub fn new(settings: &Settings, pace: impl Pace + 'static) -> Result<Self> {
        Ok(Self {
            pace: Box::new(pace),
            sender: settings.sender()?,
            gap: settings.gap()?,
            throttle_wait: settings.throttle_wait,
            line: Mutex::default(),
            forbidden: Default::default(),
        })
    }

    /// Turns are not booked ahead, so none can fall inside a pause that begins later.
    pub async fn take_turn(&self) -> Result<()> {
        let _first = self.line.lock().await;
        while let Some(wait) = self.pace.claim(self.sender, self.gap).await.map_err(Error::Local)? {
            if let Some(reason) = wait.reason {
                tracing::warn!("waiting until {}: {reason}", (Utc::now() + wait.length).format("%T UTC"));
            }
            tokio::time::sleep(wait.length.min(LOG_INTERVAL)).await;
        }
        Ok(())
    }

    /// The site let the request through, whether or not it had the file.
    pub async fn served(&self, site: Site) -> Result<()> {
        self.forbidden[site as usize].store(0, Ordering::Relaxed);
        self.pace.record_served(self.sender, site).await.map_err(Error::Local)
    }

    pub fn forbidden(&self, site: Site, url: &str) -> Error {
        let run = self.forbidden[site as usize].fetch_add(1, Ordering::Relaxed) + 1;
        if run < MAX_FORBIDDEN { Error::Forbidden(url.into()) } else { Error::AllForbidden(MAX_FORBIDDEN) }
    }

    /// Begins a pause, unless waiting is of no use.
    pub async fn throttled(&self, site: Site, answer: &Answer, retry_after: Option<Duration>) -> Result<()> {
        let history = self.pace.history(self.sender, site).await.map_err(Error::Local)?;
        let is_for_all = history.was_served || *answer == Answer::Throttle;
        if !is_for_all && *answer == (Answer::ThrottlePage { says_undeclared: true }) {
            return Err(Error::UserAgent);
        }
        if history.pauses >= MAX_PAUSES {
            return Err(Error::Blocked(MAX_PAUSES));
        }
        counter!("sdglens_edgar_throttles_total").increment(1);
        let reason = if is_for_all { THROTTLED } else { THROTTLED_OR_REFUSED };
        let pause = Pause { length: retry_after.unwrap_or(self.throttle_wait), reason, is_for_all };
        self.pace.hold(self.sender, site, pause).await.map_err(Error::Local)
    }
}
