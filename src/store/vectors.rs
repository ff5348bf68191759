//! The vectors of disclosures.

use std::sync::Arc;

use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};

use super::{Error, FilingId, Result, Store, Traits, packed};
use crate::domain::MethodName;
use crate::method::meaning::Vector;

/// Rises whenever the stored form of an entry changes, as it does with that of `Traits`.
const VERSION: u8 = 1;

/// Those of one scoring, in the order of the text. Cheap to clone.
#[derive(Clone)]
pub struct FilingVectors {
    /// Of the scoring.
    pub serial: i64,
    pub entries: Arc<[Entry]>,
    /// One for each entry. They are apart, as a search reads all of these and few of those.
    pub vectors: Arc<[Vector]>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    pub index: u32,
    pub traits: Traits,
    /// The same for sentences with the same letters and digits.
    pub digest: u64,
}

fn versioned(space: &str) -> String {
    format!("{VERSION} {space}")
}

impl Store {
    /// Those of the filings that have vectors in that space.
    pub async fn vectors(
        &self,
        method: MethodName,
        space: &str,
        filings: &[FilingId],
    ) -> Result<Vec<(FilingId, FilingVectors)>> {
        let query = sqlx::query!(
            "select filing_id, serial, entries, vectors from vectors join scorings using (filing_id, method)
             where method = $1 and space = $2 and filing_id = any($3)",
            method.as_str(),
            versioned(space),
            filings,
        );
        let rows = query.fetch(self.pool().await?).err_into().and_then(async |row| {
            let entries = packed::decode::<Vec<Entry>>(&row.entries)?.into();
            let vectors = bytemuck::try_cast_slice(&row.vectors).map_err(Error::corrupt)?.into();
            Ok((row.filing_id, FilingVectors { serial: row.serial, entries, vectors }))
        });
        rows.try_collect().await
    }

    /// Does nothing if the filing has gone, or been scored again.
    pub async fn save_vectors(&self, method: MethodName, space: &str, id: FilingId, own: &FilingVectors) -> Result<()> {
        let save = sqlx::query!(
            "insert into vectors (filing_id, method, space, entries, vectors)
             select filing_id, method, $4, $5, $6 from scorings where filing_id = $1 and method = $2 and serial = $3
             for key share
             on conflict (filing_id, method) do update set (space, entries, vectors) = ($4, $5, $6)",
            id,
            method.as_str(),
            own.serial,
            versioned(space),
            packed::encode(&&*own.entries)?,
            bytemuck::cast_slice::<_, u8>(&own.vectors),
        );
        Ok(save.execute(self.pool().await?).await.map(drop)?)
    }
}
