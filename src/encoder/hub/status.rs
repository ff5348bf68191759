//! The download that this process is busy with, for whoever waits for it.

use std::fmt;
use std::sync::LazyLock;

use tokio::sync::watch;

static CURRENT: LazyLock<watch::Sender<Option<Download>>> = LazyLock::new(watch::Sender::default);

/// A model's file on its way from the hub.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
pub struct Download {
    pub repository: String,
    pub file: String,
    /// Another process is downloading into the same cache, and this one waits for it.
    pub waiting: bool,
    pub bytes: u64,
    /// Null until the hub has told it.
    pub total_bytes: Option<u64>,
}

impl Download {
    /// `None` between downloads.
    pub fn watch() -> watch::Receiver<Option<Self>> {
        CURRENT.subscribe()
    }
}

impl fmt::Display for Download {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { repository, file, .. } = self;
        if self.waiting {
            return write!(f, "waiting for another process that is downloading {repository}");
        }
        write!(f, "downloading {file} of {repository}")?;
        let megabytes = |bytes| bytes as f64 / 1e6;
        self.total_bytes
            .map_or(Ok(()), |total| write!(f, ", {:.1} of {:.1} MB", megabytes(self.bytes), megabytes(total)))
    }
}

/// Shows a download until it is dropped.
pub(super) struct Status<'a> {
    repository: &'a str,
}

impl<'a> Status<'a> {
    pub fn new(repository: &'a str) -> Self {
        Self { repository }
    }

    pub fn waiting(&self, file: &str) {
        let download = Download { waiting: true, ..self.download(file) };
        tracing::info!("{download}");
        CURRENT.send_replace(Some(download));
    }

    pub fn receiving(&self, file: &str, bytes: u64, total_bytes: Option<u64>) {
        CURRENT.send_replace(Some(Download { bytes, total_bytes, ..self.download(file) }));
    }

    fn download(&self, file: &str) -> Download {
        Download { repository: self.repository.into(), file: file.into(), waiting: false, bytes: 0, total_bytes: None }
    }
}

impl Drop for Status<'_> {
    fn drop(&mut self) {
        CURRENT.send_replace(None);
    }
}
