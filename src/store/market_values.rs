//! The user's own market values.

use std::collections::{BTreeMap, HashMap};

use chrono::NaiveDate;
use futures_util::TryStreamExt;
use sqlx::PgConnection;

use super::{Result, Store, catalog};
use crate::domain::Cik;

/// In dollars.
pub type MarketValues = BTreeMap<(Cik, NaiveDate), f64>;

impl Store {
    /// Each replaces the company's figure for the same date. Other figures stay.
    pub async fn save_market_values(&self, values: &MarketValues) -> Result<()> {
        let (mut ciks, dates): (Vec<_>, Vec<_>) = values.keys().map(|&(cik, date)| (cik.get(), date)).unzip();
        let values: Vec<_> = values.values().copied().collect();
        let mut tx = self.pool().await?.begin().await?;
        let insert = sqlx::query!(
            "insert into market_values (cik, date, value) select * from unnest($1::bigint[], $2::date[], $3::float8[])
             on conflict (cik, date) do update set value = excluded.value",
            &ciks,
            &dates,
            &values,
        );
        insert.execute(&mut *tx).await?;
        ciks.dedup();
        catalog::mark_changed(&mut tx, &ciks).await?;
        Ok(tx.commit().await?)
    }

    /// One company's or else all. Returns how many there were.
    pub async fn delete_market_values(&self, cik: Option<Cik>) -> Result<usize> {
        let mut tx = self.pool().await?.begin().await?;
        let delete = sqlx::query_scalar!(
            "delete from market_values where $1::bigint is null or cik = $1 returning cik",
            cik.map(Cik::get),
        );
        let ciks = delete.fetch_all(&mut *tx).await?;
        catalog::mark_changed(&mut tx, &ciks).await?;
        tx.commit().await?;
        Ok(ciks.len())
    }
}

/// Those of the companies that have changed since `revision`, each company's by date.
pub(super) async fn since(tx: &mut PgConnection, revision: i64) -> Result<HashMap<i64, Vec<(NaiveDate, f64)>>> {
    let query = sqlx::query!(
        "select cik, date, value from market_values join companies using (cik) where revision > $1 order by cik, date",
        revision,
    );
    let (mut rows, mut values) = (query.fetch(tx), HashMap::<_, Vec<_>>::new());
    while let Some(row) = rows.try_next().await? {
        values.entry(row.cik).or_default().push((row.date, row.value));
    }
    Ok(values)
}
