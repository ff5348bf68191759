//! Files, folders and archives, as a stream of filings.

use std::io::{self, Read};

use crate::filing::{self, ReadError};

/// All of `reader`, unless it holds more than a filing may.
pub fn read_filing_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(filing::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > filing::MAX_BYTES { Err(io::Error::other(ReadError::TooLarge)) } else { Ok(bytes) }
}
