//! The user's named lists of companies.

use sqlx::types::Json;

use super::{Result, Store};
use crate::domain::{Holding, WatchlistName};

impl Store {
    /// Returns whether it is new.
    pub async fn save_watchlist(&self, name: &WatchlistName, holdings: &[Holding]) -> Result<bool> {
        let save = sqlx::query_scalar!(
            r#"with saved as (insert into watchlists values ($1, $2) on conflict (name) do update set holdings = $2)
               select not exists (select from watchlists where name = $1) as "is_new!""#,
            name.as_str(),
            Json(holdings) as _,
        );
        Ok(save.fetch_one(self.pool().await?).await?)
    }

    pub async fn watchlist(&self, name: &WatchlistName) -> Result<Option<Vec<Holding>>> {
        let query = sqlx::query_scalar!(
            r#"select holdings as "holdings: Json<Vec<Holding>>" from watchlists where name = $1"#,
            name.as_str(),
        );
        Ok(query.fetch_optional(self.pool().await?).await?.map(|holdings| holdings.0))
    }

    /// By name, each with its number of holdings.
    pub async fn watchlists(&self) -> Result<Vec<(WatchlistName, u32)>> {
        let query = sqlx::query!(
            r#"select name, jsonb_array_length(holdings) as "holdings!" from watchlists order by name collate "C""#
        );
        let rows = query.fetch_all(self.pool().await?).await?;
        rows.into_iter().map(|row| Ok((row.name.parse()?, row.holdings as u32))).collect()
    }

    /// False if there was none.
    pub async fn delete_watchlist(&self, name: &WatchlistName) -> Result<bool> {
        let delete = sqlx::query!("delete from watchlists where name = $1", name.as_str());
        Ok(delete.execute(self.pool().await?).await?.rows_affected() > 0)
    }
}
