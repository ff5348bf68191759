//! Files as they came.

use std::io::{self, Cursor, Read};

use sqlx::types::Json;

use super::{Error, FilingId, Result, Store};
use crate::document::{FileType, ReadingNotes};

pub struct Original {
    /// In bytes, before compression.
    pub size: i64,
    pub(super) compressed: Vec<u8>,
}

impl Original {
    pub(super) fn new(file: &[u8]) -> Result<Self> {
        let compressed = zstd::bulk::compress(file, zstd::DEFAULT_COMPRESSION_LEVEL).map_err(Error::corrupt)?;
        Ok(Self { size: file.len() as i64, compressed })
    }

    pub fn open(self) -> io::Result<impl Read + Send + 'static> {
        zstd::Decoder::with_buffer(Cursor::new(self.compressed))
    }
}

impl Store {
    /// False if the user has opted out.
    pub fn keeps_originals(&self) -> bool {
        self.keeps_originals
    }

    /// Those of the file that the filing's text was read from.
    pub async fn reading_notes(&self, id: FilingId) -> Result<Option<ReadingNotes>> {
        let query = sqlx::query_scalar!(
            r#"select reading_notes as "notes: Json<ReadingNotes>" from filings where id = $1"#,
            id
        );
        Ok(query.fetch_optional(self.pool().await?).await?.map(|notes| notes.0))
    }

    pub async fn original(&self, id: FilingId) -> Result<Option<(Original, FileType)>> {
        let query = sqlx::query!(
            r#"select size, file, format as "format!" from originals join filings on id = filing_id where id = $1"#,
            id,
        );
        let Some(row) = query.fetch_optional(self.pool().await?).await? else { return Ok(None) };
        Ok(Some((Original { size: row.size, compressed: row.file }, row.format.parse()?)))
    }
}
