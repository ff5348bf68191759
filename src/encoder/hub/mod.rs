//! A checkpoint's files on the Hugging Face hub, and the cache that processes share.

mod cache;
mod integrity;
mod status;
mod transfer;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use backon::{BackoffBuilder, ExponentialBuilder};

pub use status::Download;

use cache::{Cache, Lookup};
use status::Status;
use transfer::Fault;

const TRIES: usize = 4;
/// In seconds. The hub's own clients read this variable too.
const STALL_VARIABLE: &str = "HF_HUB_DOWNLOAD_TIMEOUT";
const STALL_LIMIT: Duration = Duration::from_secs(60);

/// Several tries met faults that may pass, so a later try may work.
#[derive(Debug, thiserror::Error)]
#[error("cannot download {file} in {TRIES} tries: {cause}")]
pub struct DownloadFailed {
    file: String,
    cause: String,
}

pub(super) struct Repository<'a> {
    pub name: &'a str,
    pub revision: &'a str,
}

impl Repository<'_> {
    /// The first of `files` that it has. A cached file needs no network.
    pub fn find(&self, files: &[&str]) -> Result<Option<PathBuf>> {
        // One download at a time, so that there is one status to show.
        static TURN: Mutex<()> = Mutex::new(());

        let cache = Cache::of(self);
        if let Lookup::Known(path) = cache.look_up(files) {
            return Ok(path);
        }
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let status = Status::new(self.name);
        let _lock = cache.lock(|| status.waiting(files[0]))?;
        // Whoever held the lock may have downloaded it.
        if let Lookup::Known(path) = cache.look_up(files) {
            return Ok(path);
        }
        files.iter().find_map(|file| self.download(file, &status).transpose()).transpose()
    }

    /// `None` if the hub has no such file.
    fn download(&self, file: &str, status: &Status) -> Result<Option<PathBuf>> {
        let mut pauses = ExponentialBuilder::new().with_max_times(TRIES - 1).build();
        let mut stall_limit = stall_limit();
        loop {
            let cause = match transfer::download(self, file, stall_limit, status) {
                Ok(path) => return Ok(path),
                Err(Fault::Lasting(error)) => return Err(error),
                Err(Fault::Locked) => continue,
                Err(Fault::Passing(error)) => format!("{error:#}"),
                Err(Fault::Stalled) => {
                    let cause = format!("nothing came for {}", humantime::format_duration(stall_limit));
                    // Xet reports its progress in large steps, which on a slow line look like a stall.
                    stall_limit *= 2;
                    cause
                }
            };
            let Some(pause) = pauses.next() else { return Err(DownloadFailed { file: file.into(), cause }.into()) };
            tracing::warn!("the download of {file} of {} failed, and is tried again: {cause}", self.name);
            std::thread::sleep(pause);
        }
    }
}

fn stall_limit() -> Duration {
    let seconds = std::env::var(STALL_VARIABLE).ok().and_then(|text| text.parse::<u32>().ok());
    seconds.filter(|&seconds| seconds > 0).map_or(STALL_LIMIT, |seconds| Duration::from_secs(seconds.into()))
}
