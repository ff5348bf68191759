//! The number by which readers learn that a company has changed.

use sqlx::PgConnection;

use super::{Result, Store};

impl Store {
    /// Rises with every change to a company's filings or scores.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar!("select number from revision").fetch_one(self.pool().await?).await?)
    }
}

/// Every write ends with this. The revision's row stays locked until the commit, so nothing slow may follow.
pub(super) async fn mark_changed(tx: &mut PgConnection, companies: &[String]) -> Result<()> {
    let query = sqlx::query!(
        "with next as (update revision set number = number + 1 returning number)
         insert into companies (id, revision) select distinct id, number from unnest($1::text[]) id, next
         on conflict (id) do update set revision = excluded.revision",
        companies,
    );
    query.execute(tx).await?;
    Ok(())
}
