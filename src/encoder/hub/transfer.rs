//! One try at a download. hf-hub sets no time limits, so its progress is watched from outside.

use std::path::PathBuf;
use std::pin::pin;
use std::time::Duration;

use anyhow::anyhow;
use hf_hub::progress::{DownloadEvent, Progress, ProgressEvent, ProgressHandler};
use hf_hub::{HFClient, HFError};
use reqwest::StatusCode;
use tokio::sync::watch;

use super::Repository;
use super::integrity::verify;
use super::status::Status;

/// A smaller file is over too soon to be worth a line in the log.
const LARGE_FILE: u64 = 5_000_000;

pub enum Fault {
    Passing(anyhow::Error),
    Lasting(anyhow::Error),
    Stalled,
    /// Another program, such as the hub's Python client, is downloading the file.
    Locked,
}

/// `None` if the hub has no such file.
pub fn download(
    from: &Repository,
    file: &str,
    stall_limit: Duration,
    status: &Status,
) -> Result<Option<PathBuf>, Fault> {
    let run = || {
        let runtime = tokio::runtime::Runtime::new().map_err(|error| Fault::Lasting(error.into()))?;
        let outcome = runtime.block_on(watch_over(from, file, stall_limit, status));
        // This ends the tasks of a stalled download, and waits for none that is blocked.
        runtime.shutdown_background();
        outcome
    };
    // On a thread of its own, because the caller's may be running an async runtime already.
    let joined = std::thread::scope(|scope| scope.spawn(run).join());
    let path = joined.map_err(|_| Fault::Lasting(anyhow!("the download of {file} panicked")))??;
    path.map(|path| verify(&path).map(|()| path)).transpose().map_err(Fault::Passing)
}

async fn watch_over(
    from: &Repository<'_>,
    file: &str,
    stall_limit: Duration,
    status: &Status<'_>,
) -> Result<Option<PathBuf>, Fault> {
    let client = HFClient::builder().retry_max_attempts(0).build().map_err(|error| fault(file, error))?;
    let (owner, name) = hf_hub::split_id(from.name);
    let model = client.model(owner, name);
    let (sender, mut received) = watch::channel(Received::default());
    let progress = Progress::new(Counter(sender.clone()));
    let mut request = pin!(model.download_file().filename(file).revision(from.revision).progress(progress).send());
    let mut is_announced = false;
    loop {
        let Received { bytes, total } = *received.borrow_and_update();
        status.receiving(file, bytes, total);
        if let Some(total) = total.filter(|&total| total >= LARGE_FILE && !is_announced) {
            tracing::info!("downloading {file} of {} ({} MB), once", from.name, total / 1_000_000);
            is_announced = true;
        }
        tokio::select! {
            biased;
            outcome = &mut request => return match outcome {
                Err(HFError::EntryNotFound { .. }) => Ok(None),
                outcome => outcome.map(Some).map_err(|error| fault(file, error)),
            },
            changed = tokio::time::timeout(stall_limit, received.changed()) => if changed.is_err() {
                return Err(Fault::Stalled);
            },
        }
    }
}

fn fault(file: &str, error: HFError) -> Fault {
    let refused = |status: u16| Fault::Lasting(anyhow!("the hub refused to give {file} (HTTP {status})"));
    match error {
        HFError::CacheLockTimeout { .. } => Fault::Locked,
        HFError::AuthRequired { context } | HFError::Forbidden { context } => refused(context.status.as_u16()),
        HFError::Http { context }
            if context.status.is_client_error() && context.status != StatusCode::REQUEST_TIMEOUT =>
        {
            refused(context.status.as_u16())
        }
        HFError::RepoNotFound { .. }
        | HFError::RevisionNotFound { .. }
        | HFError::InvalidParameter(_)
        | HFError::Url(_) => Fault::Lasting(anyhow!("cannot download {file}: {error}")),
        // Its own message would repeat that of its source, and the address, which can be a signed one.
        HFError::Request { source, .. } => Fault::Passing(source.without_url().into()),
        _ => Fault::Passing(anyhow!("{error}")),
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Received {
    bytes: u64,
    total: Option<u64>,
}

/// Passes on only what is new, as Xet reports ten times a second whether or not anything has come.
struct Counter(watch::Sender<Received>);

impl ProgressHandler for Counter {
    fn on_progress(&self, event: &ProgressEvent) {
        let ProgressEvent::Download(event) = event else { return };
        self.0.send_if_modified(|received| {
            let before = *received;
            match event {
                DownloadEvent::Start { total_bytes, .. } => {
                    received.total = Some(*total_bytes).filter(|&size| size > 0)
                }
                DownloadEvent::Progress { files } => {
                    received.bytes = files.iter().map(|file| file.bytes_completed).fold(received.bytes, u64::max);
                }
                DownloadEvent::AggregateProgress { bytes_completed, .. } => {
                    received.bytes = received.bytes.max(*bytes_completed);
                }
                DownloadEvent::Complete => {}
            }
            *received != before
        });
    }
}
