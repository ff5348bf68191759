//! Where the stored figures are printed.

use std::collections::{BTreeMap, HashMap};

use super::{Error, FilingId, Result, Store, StoredCompany, packed, quotes};
use crate::domain::{FigureSource, MethodName};
use crate::figures::Reported;

#[derive(Default)]
pub struct FigureSources(HashMap<FilingId, Vec<FigureSource>>);

impl FigureSources {
    /// One that is missing is of a scoring that has been replaced since the panel was read.
    pub fn get(&self, reported: Reported) -> Result<&FigureSource> {
        self.0.get(&reported.filing).and_then(|own| own.get(reported.figure.source)).ok_or(Error::Changed)
    }
}

impl Store {
    pub async fn figure_sources(
        &self,
        method: MethodName,
        wanted: &[(&StoredCompany, FilingId)],
    ) -> Result<FigureSources> {
        let serial = |&(company, id): &(&StoredCompany, _)| Some((id, quotes::serial(company, id, method).ok()?));
        let (ids, serials): (Vec<_>, Vec<_>) =
            BTreeMap::from_iter(wanted.iter().filter_map(serial)).into_iter().unzip();
        if ids.is_empty() {
            return Ok(FigureSources::default());
        }
        let query = sqlx::query!(
            r#"select filing_id as "filing_id!", figure_sources as "sources!"
               from unnest($2::bigint[], $3::bigint[]) as _(filing_id, serial) join scorings using (filing_id, serial)
               where method = $1 and figure_sources is not null"#,
            method.as_str(),
            &ids,
            &serials,
        );
        let rows = query.fetch_all(self.pool().await?).await?.into_iter();
        rows.map(|row| Ok((row.filing_id, packed::figures::unpack_sources(&row.sources)?)))
            .collect::<Result<_>>()
            .map(FigureSources)
    }
}
