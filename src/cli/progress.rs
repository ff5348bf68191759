//! A bar on a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::underway::{Meter, PAGES, SENTENCES};

const LOG_INTERVAL: Duration = Duration::from_secs(5);
pub const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

pub struct Progress {
    bar: ProgressBar,
    logged: Instant,
}

impl Progress {
    pub fn new(total: u64) -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:30} {percent}%, about {eta} left: {msg}")?;
        let bar = ProgressBar::new(total.max(1)).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, logged: Instant::now() })
    }

    pub fn set_total(&self, total: u64) {
        self.bar.set_length(total.max(1));
    }

    /// The position never goes back, though work finishes out of order.
    pub fn update(&mut self, position: u64, message: String) {
        self.bar.set_position(position.max(self.bar.position()));
        if self.bar.is_hidden() && self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            tracing::info!("{}%: {message}", 100 * self.bar.position() / self.bar.length().unwrap_or(1));
        }
        self.bar.set_message(message);
    }

    pub fn warn(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| tracing::warn!("{message}"));
    }
}

/// Shows the pages that are read and the sentences that are scored, until `work` ends.
pub async fn during<T>(work: impl Future<Output = T>) -> anyhow::Result<T> {
    let show = async {
        loop {
            tokio::time::sleep(REDRAW_INTERVAL).await;
            if let Err(error) = follow(&PAGES, "pages read").await.and(follow(&SENTENCES, "sentences scored").await) {
                return error;
            }
        }
    };
    tokio::select! {
        result = work => Ok(result),
        error = show => Err(error),
    }
}

async fn follow(meter: &Meter, what: &str) -> anyhow::Result<()> {
    let (mut progress, mut shown) = (Progress::new(0)?, 0);
    // When one of several documents ends, the sum falls, and the rest get a new bar.
    while let Some((done, total)) = meter.read().filter(|&(done, _)| done >= shown) {
        shown = done;
        progress.set_total(total);
        progress.update(done, format!("{done} of {total} {what}"));
        tokio::time::sleep(REDRAW_INTERVAL).await;
    }
    Ok(())
}
