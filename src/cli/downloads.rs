//! The progress of a model's download.

use anyhow::Result;

use super::progress::{Progress, REDRAW_INTERVAL};
use crate::encoder::Download;

/// Keeps the bar at its start.
const UNKNOWN_SIZE: u64 = 1 << 40;

/// Shows each download that any part of the program makes, for as long as it runs.
pub async fn show() -> Result<()> {
    let mut current = Download::watch();
    loop {
        let Some(first) = current.wait_for(Option::is_some).await?.clone() else { continue };
        let mut progress = Progress::new(0)?;
        let mut bytes = 0;
        // Another file, or another try, gets a bar of its own.
        while let Some(download) = { current.borrow().clone() }
            && download.file == first.file
            && download.bytes >= bytes
        {
            bytes = download.bytes;
            progress.set_total(download.total_bytes.unwrap_or(UNKNOWN_SIZE));
            progress.update(bytes, download.to_string());
            tokio::time::sleep(REDRAW_INTERVAL).await;
        }
    }
}
