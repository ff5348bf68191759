//! Logs, to standard error.

use std::io::{self, IsTerminal};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::writer::BoxMakeWriter;

use super::advice::explain;

/// hf-hub logs each failed request as an error, though we try it again and give the cause ourselves.
const DEFAULT_FILTER: &str = "error,sdglens=info,hf_hub=off";
const WAITING_LINES: usize = 10_000;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// Dropping it writes the lines that wait.
pub struct Log {
    format: LogFormat,
    guard: Option<WorkerGuard>,
}

impl Log {
    /// A service drops lines rather than wait for a reader who has fallen behind.
    pub fn start(format: LogFormat, is_service: bool) -> Self {
        let (writer, guard) = if is_service {
            let (writer, guard) =
                NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES).finish(io::stderr());
            (BoxMakeWriter::new(writer), Some(guard))
        } else {
            (BoxMakeWriter::new(io::stderr), None)
        };
        let filter = EnvFilter::try_from_env("SDGLENS_LOG").unwrap_or_else(|_| DEFAULT_FILTER.into());
        // Reporting a failed write would panic, as it goes to the same full disk or closed pipe.
        let log = tracing_subscriber::fmt().log_internal_errors(false).with_env_filter(filter).with_writer(writer);
        match format {
            LogFormat::Text => log.with_target(false).with_ansi(io::stderr().is_terminal()).init(),
            LogFormat::Json => log.json().flatten_event(true).with_span_list(false).init(),
        }
        Self { format, guard }
    }

    pub fn end_with(self, error: &anyhow::Error) {
        match self.format {
            LogFormat::Json => tracing::error!("{}", explain(error)),
            LogFormat::Text => {
                drop(self.guard);
                eprintln!("error: {}", explain(error));
            }
        }
    }
}
