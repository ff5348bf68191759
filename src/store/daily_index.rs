//! Which of EDGAR's daily indexes have been read, and whose lists they have shown to be out of date.

use std::collections::BTreeSet;

use chrono::NaiveDate;

use super::{Result, Store};
use crate::domain::Cik;

impl Store {
    /// Those that were read, from `since` on.
    pub async fn index_days(&self, since: NaiveDate) -> Result<BTreeSet<NaiveDate>> {
        let query = sqlx::query_scalar!("select day from edgar_index_days where day >= $1", since);
        Ok(query.fetch_all(self.pool().await?).await?.into_iter().collect())
    }

    /// One statement, so that no day counts as read while its filers are unmarked.
    pub async fn save_index_day(&self, day: NaiveDate, filers: &[Cik]) -> Result<()> {
        let save = sqlx::query!(
            "with stale as (update edgar_companies set is_stale = true where cik = any($2))
             insert into edgar_index_days values ($1) on conflict do nothing",
            day,
            &filers.iter().map(|cik| cik.get()).collect::<Vec<_>>(),
        );
        Ok(save.execute(self.pool().await?).await.map(drop)?)
    }

    /// For days that no index covers.
    pub async fn mark_all_lists_stale(&self) -> Result<()> {
        let mark = sqlx::query!("update edgar_companies set is_stale = true where not is_stale");
        Ok(mark.execute(self.pool().await?).await.map(drop)?)
    }

    /// Those whose list is not stale, and has nothing left to fetch since their latest stored original.
    pub async fn current_companies(&self) -> Result<BTreeSet<Cik>> {
        let query = sqlx::query_scalar!(
            r#"select cik as "cik!"
               from edgar_companies left join listings l using (cik) left join filings f using (accession)
               where not is_stale
               group by cik
               having coalesce(max(l.filed) filter (where f.id is null and not l.fetched), '-infinity')
                   <= coalesce(max(l.filed) filter (where f.id is not null and l.form not like '%/A'), '-infinity')"#
        );
        query.fetch_all(self.pool().await?).await?.into_iter().map(|cik| Ok(cik.try_into()?)).collect()
    }
}
