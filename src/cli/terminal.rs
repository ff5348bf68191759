//! Standard input and output.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::Result;

use crate::ingest::read_filing;

/// A file's bytes; `-` is standard input.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    Ok(if path == Path::new("-") { read_filing(path, io::stdin())? } else { read_filing(path, File::open(path)?)? })
}

/// The reader of our output has had enough, as `head` does. That is no failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
