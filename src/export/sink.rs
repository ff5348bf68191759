use std::io::Read;

use anyhow::Result;

use super::value::Value;

/// Writes one file.
pub trait Sink: Send {
    fn row(&mut self, cells: &mut dyn Iterator<Item = &Value>) -> Result<()>;

    /// The bytes that are ready, which may be none.
    fn drain(&mut self) -> Result<Vec<u8>>;

    /// The rest of the bytes.
    fn finish(self: Box<Self>) -> Result<Box<dyn Read + Send>>;
}
