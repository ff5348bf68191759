//! A company that goes on under a new CIK, as under a new holding company. Its filings stay under the CIK that filed
//! them, so a join changes only how they are counted, and can be undone.

use sqlx::PgConnection;

use super::revision::mark_changed;
use super::{Result, Store};
use crate::domain::{Cik, CompanyId};

#[derive(Debug, thiserror::Error)]
#[error("{0} cannot be its own predecessor, nor that of a company that it took over from")]
pub struct OwnPredecessor(Cik);

pub(super) struct Succession {
    pub predecessor: CompanyId,
    pub successor: CompanyId,
    /// The successor's in EDGAR's list, as it may have no filing yet to state them.
    pub name: Option<String>,
    pub tickers: Vec<String>,
}

impl Store {
    /// The predecessor's own predecessors come with it.
    pub async fn join_companies(
        &self,
        predecessor: Cik,
        successor: Cik,
    ) -> Result<std::result::Result<(), OwnPredecessor>> {
        let (earlier, later) = (predecessor.to_string(), successor.to_string());
        let mut tx = self.pool().await?.begin().await?;
        sqlx::query!("lock table predecessors in exclusive mode").execute(&mut *tx).await?;
        let last = sqlx::query_scalar!("select successor from predecessors where company = $1", later);
        let last = last.fetch_optional(&mut *tx).await?.unwrap_or(later);
        if predecessor == successor || last == earlier {
            return Ok(Err(OwnPredecessor(predecessor)));
        }
        let replaced = sqlx::query_scalar!(
            "with chain as (update predecessors set successor = $2 where successor = $1),
                  link as (insert into predecessors values ($1, $2) on conflict (company) do update set successor = $2)
             select successor from predecessors where company = $1",
            earlier,
            last,
        );
        let mut changed = replaced.fetch_all(&mut *tx).await?;
        changed.extend([earlier, last]);
        mark_changed(&mut tx, &changed).await?;
        Ok(Ok(tx.commit().await?))
    }

    /// False if the two were not joined.
    pub async fn part_companies(&self, predecessor: Cik, successor: Cik) -> Result<bool> {
        let both = [predecessor.to_string(), successor.to_string()];
        let mut tx = self.pool().await?.begin().await?;
        let delete = sqlx::query!("delete from predecessors where company = $1 and successor = $2", both[0], both[1]);
        if delete.execute(&mut *tx).await?.rows_affected() == 0 {
            return Ok(false);
        }
        mark_changed(&mut tx, &both).await?;
        tx.commit().await?;
        Ok(true)
    }

    pub async fn has_predecessor(&self, cik: Cik) -> Result<bool> {
        let query = sqlx::query_scalar!(
            r#"select exists (select from predecessors where successor = $1) as "exists!""#,
            cik.to_string(),
        );
        Ok(query.fetch_one(self.pool().await?).await?)
    }
}

/// Those of these successors.
pub(super) async fn successions(tx: &mut PgConnection, companies: &[String]) -> Result<Vec<Succession>> {
    let query = sqlx::query!(
        r#"select company, successor, name, tickers as "tickers?"
           from predecessors left join edgar_companies on cik = successor::bigint
           where successor = any($1)"#,
        companies,
    );
    let rows = query.fetch_all(tx).await?.into_iter();
    rows.map(|row| {
        let (predecessor, successor) = (row.company.parse()?, row.successor.parse()?);
        Ok(Succession { predecessor, successor, name: row.name, tickers: row.tickers.unwrap_or_default() })
    })
    .collect()
}
