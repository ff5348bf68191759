//! One pace of requests to EDGAR for all processes, by the database's clock.

use std::time::Duration;

use futures_util::future::BoxFuture;

use super::{Result, Store, retry_while_down};
use crate::edgar::Pace;

impl Pace for Store {
    fn claim(&self, gap: Duration) -> BoxFuture<'_, anyhow::Result<Option<Duration>>> {
        Box::pin(async move { Ok(retry_while_down(|| self.claim_request(gap)).await?) })
    }

    fn hold(&self, pause: Duration) -> BoxFuture<'_, anyhow::Result<()>> {
        Box::pin(async move { Ok(retry_while_down(|| self.hold_requests(pause)).await?) })
    }
}

impl Store {
    async fn claim_request(&self, gap: Duration) -> Result<Option<Duration>> {
        // A commit that waited for the disk would send requests out in bursts.
        let claim = sqlx::query!(
            r#"with claimed as (update edgar_pace set next_request = clock_timestamp() + make_interval(secs => $1)
                                where next_request <= clock_timestamp()
                                returning 1)
               select exists (select from claimed) as "claimed!",
                      extract(epoch from next_request - clock_timestamp())::float8 as "wait!",
                      set_config('synchronous_commit', 'off', true)
               from edgar_pace"#,
            gap.as_secs_f64(),
        );
        let row = claim.fetch_one(self.pool().await?).await?;
        Ok((!row.claimed).then(|| Duration::try_from_secs_f64(row.wait).unwrap_or_default()))
    }

    async fn hold_requests(&self, pause: Duration) -> Result<()> {
        let hold = sqlx::query!(
            "update edgar_pace set next_request = greatest(next_request, clock_timestamp() + make_interval(secs => $1))",
            pause.as_secs_f64(),
        );
        hold.execute(self.pool().await?).await?;
        Ok(())
    }
}
