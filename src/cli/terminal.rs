//! Standard input, output and error.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;
use tracing_subscriber::EnvFilter;

use crate::ingest::read_filing_bytes;

const DEFAULT_LOG: &str = "error,sdglens=info";

pub fn start_logging() {
    let filter = EnvFilter::try_from_env("SDGLENS_LOG").unwrap_or_else(|_| DEFAULT_LOG.into());
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_target(false);
    log.with_ansi(io::stderr().is_terminal()).with_writer(io::stderr).init();
}

/// A file's bytes; `-` is standard input.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    Ok(if path == Path::new("-") { read_filing_bytes(io::stdin())? } else { read_filing_bytes(File::open(path)?)? })
}

/// The reader of our output has had enough, as `head` does. That is no failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
