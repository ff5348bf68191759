use std::io::Read;

use anyhow::Result;

use super::value::Value;

/// Writes one file.
pub trait Sink: Send {
    fn row(&mut self, cells: &mut dyn Iterator<Item = &Value>) -> Result<()>;

    /// The bytes that are ready, which may be none.
    fn drain(&mut self) -> Result<Vec<u8>>;

    /// The rest of the bytes. The stamp says what the file rests on, for the formats that have a place for it.
    fn finish(self: Box<Self>, stamp: &serde_json::Value) -> Result<Box<dyn Read + Send>>;
}
