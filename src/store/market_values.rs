//! The user's own market values.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::{Result, Store, revision};
use crate::domain::CompanyId;

/// In dollars.
pub type MarketValues = BTreeMap<(CompanyId, NaiveDate), f64>;

impl Store {
    /// Each replaces the company's figure for the same date. Other figures stay.
    pub async fn save_market_values(&self, values: &MarketValues) -> Result<()> {
        let (mut companies, dates): (Vec<_>, Vec<_>) =
            values.keys().map(|&(company, date)| (company.to_string(), date)).unzip();
        let values: Vec<_> = values.values().copied().collect();
        let mut tx = self.pool().await?.begin().await?;
        let insert = sqlx::query!(
            "insert into market_values (company, date, value) select * from unnest($1::text[], $2::date[], $3::float8[])
             on conflict (company, date) do update set value = excluded.value",
            &companies,
            &dates,
            &values,
        );
        insert.execute(&mut *tx).await?;
        companies.dedup();
        revision::mark_changed(&mut tx, &companies).await?;
        Ok(tx.commit().await?)
    }

    /// One company's or else all. Returns how many there were.
    pub async fn delete_market_values(&self, company: Option<CompanyId>) -> Result<usize> {
        let mut tx = self.pool().await?.begin().await?;
        let delete = sqlx::query_scalar!(
            "delete from market_values where $1::text is null or company = $1 returning company",
            company.map(|company| company.to_string()),
        );
        let companies = delete.fetch_all(&mut *tx).await?;
        revision::mark_changed(&mut tx, &companies).await?;
        tx.commit().await?;
        Ok(companies.len())
    }
}
