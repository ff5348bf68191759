//! The number by which readers learn that a company has changed.

use sqlx::PgConnection;

use super::{Result, Store};

impl Store {
    /// Rises with every change to a company's filings or scores.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar!("select number from revision").fetch_one(self.pool().await?).await?)
    }
}

/// Every write ends with this, but for its events. The revision's row stays locked until the commit, so nothing slow may follow.
pub(super) async fn mark_changed(tx: &mut PgConnection, companies: &[String]) -> Result<()> {
    raise(tx, companies, true).await
}

/// As `mark_changed`, where only the company's history is new.
pub(super) async fn mark_derived(tx: &mut PgConnection, company: String) -> Result<()> {
    raise(tx, &[company], false).await
}

async fn raise(tx: &mut PgConnection, companies: &[String], of_filings: bool) -> Result<()> {
    let query = sqlx::query!(
        "with next as (update revision set number = number + 1 returning number)
         insert into companies as old (id, revision, filings_revision)
         select distinct id, number, case when $2 then number else 0 end from unnest($1::text[]) id, next
         on conflict (id) do update
         set revision = excluded.revision, filings_revision = greatest(old.filings_revision, excluded.filings_revision)",
        companies,
        of_filings,
    );
    query.execute(tx).await?;
    Ok(())
}
