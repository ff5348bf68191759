//! Keeping the events of a company's filings true to its history, without telling anything twice.

use std::collections::HashMap;

use sqlx::PgConnection;
use sqlx::types::Json;

use super::EventDetails;
use crate::domain::{EventType, MethodName};
use crate::store::{Error, FilingId, Result, Store};

pub struct Finding {
    pub r#type: EventType,
    /// The same whenever it is found again, and unique within the company.
    pub key: String,
    pub details: EventDetails,
}

/// What a filing that was news brought.
pub struct YearFindings {
    pub filing: FilingId,
    /// As [`Store::news_among`] gave it.
    pub peers: i64,
    pub found: Vec<Finding>,
}

/// All of one company's.
pub struct Findings {
    /// Of the panel that they were worked out from.
    pub revision: i64,
    /// The company and its predecessors.
    pub companies: Vec<String>,
    pub filings: Vec<FilingId>,
    /// The filings whose events are false if they were not found again.
    pub settled: Vec<FilingId>,
    pub years: Vec<YearFindings>,
}

impl Store {
    /// Those of one company's filings that were news, each with its number of peers: the filings of its own batch and
    /// earlier ones. Its findings are told only when that rises, which neither new scores nor a later batch can make it.
    pub async fn news_among(&self, filings: &[FilingId], method: MethodName) -> Result<HashMap<FilingId, i64>> {
        let query = sqlx::query!(
            r#"select id, (select count(*) from filings peer join scorings on filing_id = peer.id
                           where peer.id = any($1) and method = $2 and peer.batch <= own.batch) as "peers!"
               from news join filings own on id = filing_id
               where id = any($1) and coalesce(method, $2) = $2"#,
            filings,
            method.as_str(),
        );
        Ok(query.map(|row| (row.id, row.peers)).fetch_all(self.pool().await?).await?.into_iter().collect())
    }
}

impl Findings {
    /// First in the transaction. A writer of these filings will want the revision, so waiting for it later could deadlock.
    pub(in crate::store) async fn lock_filings(&self, tx: &mut PgConnection) -> Result<()> {
        let lock = sqlx::query!("select id from filings where id = any($1) for key share skip locked", &self.filings);
        if lock.fetch_all(tx).await?.len() == self.filings.len() { Ok(()) } else { Err(Error::Changed) }
    }

    /// The revision must be locked.
    pub(in crate::store) async fn write(&self, tx: &mut PgConnection, method: MethodName) -> Result<()> {
        // A history that another has overtaken would delete true events.
        let is_overtaken = sqlx::query_scalar!(
            r#"select exists (select from companies where id = any($1) and filings_revision > $2) as "exists!""#,
            &self.companies,
            self.revision,
        );
        if is_overtaken.fetch_one(&mut *tx).await? {
            return Err(Error::Changed);
        }
        let keys: Vec<_> = self.years.iter().flat_map(|year| &year.found).map(|one| one.key.clone()).collect();
        let delete = sqlx::query!(
            "delete from events using news
             where news.filing_id = events.filing_id and news.filing_id = any($1) and method = $2
               and key is not null and key <> all($3)",
            &self.settled,
            method.as_str(),
            &keys,
        );
        delete.execute(&mut *tx).await?;
        for year in &self.years {
            self.write_year(tx, year, method).await?;
        }
        Ok(())
    }

    async fn write_year(&self, tx: &mut PgConnection, year: &YearFindings, method: MethodName) -> Result<()> {
        let claim = sqlx::query!(
            "update news set method = $2, peers = $3 where filing_id = $1 and coalesce(method, $2) = $2 and peers < $3",
            year.filing,
            method.as_str(),
            year.peers,
        );
        let is_untold = claim.execute(&mut *tx).await?.rows_affected() > 0;
        for Finding { r#type, key, details } in &year.found {
            let quoted: Vec<_> = details.before.iter().chain(&details.after).map(|quote| quote.filing_id).collect();
            let write = sqlx::query!(
                "with known as (update events set quoted = $4, details = $5 where filing_id = any($6) and key = $3 returning id)
                 insert into events (revision, filing_id, type, key, quoted, details)
                 select number, $1, $2, $3, $4, $5 from revision where $7 and not exists (select from known)",
                year.filing,
                r#type.as_str(),
                key,
                &quoted,
                Json(details) as _,
                &self.filings,
                is_untold,
            );
            write.execute(&mut *tx).await?;
        }
        Ok(())
    }
}

/// So that none of a deleted filing's words stay behind in the events of the next.
pub async fn forget_quotes_of(tx: &mut PgConnection, id: FilingId) -> Result<()> {
    Ok(sqlx::query!("delete from events where quoted @> array[$1::bigint]", id).execute(tx).await.map(drop)?)
}
