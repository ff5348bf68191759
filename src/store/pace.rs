//! One pace of requests to EDGAR for all processes, by the database's clock.

use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};

use super::{Result, Store, retry_while_down};
use crate::edgar::{Pace, Pause, Sender, Site, SiteHistory, Wait};

impl Pace for Store {
    fn claim(&self, sender: Sender, gap: Duration) -> BoxFuture<'_, anyhow::Result<Option<Wait>>> {
        retry_while_down(move || self.claim_request(sender, gap)).err_into().boxed()
    }

    fn history(&self, sender: Sender, site: Site) -> BoxFuture<'_, anyhow::Result<SiteHistory>> {
        retry_while_down(move || self.read_history(sender, site.into())).err_into().boxed()
    }

    fn record_served(&self, sender: Sender, site: Site) -> BoxFuture<'_, anyhow::Result<()>> {
        retry_while_down(move || self.mark_served(sender, site.into())).err_into().boxed()
    }

    fn hold(&self, sender: Sender, site: Site, pause: Pause) -> BoxFuture<'_, anyhow::Result<()>> {
        async move { Ok(retry_while_down(|| self.hold_requests(sender, site.into(), &pause)).await?) }.boxed()
    }
}

impl Store {
    async fn claim_request(&self, sender: Sender, gap: Duration) -> Result<Option<Wait>> {
        // A commit that waited for the disk would send requests out in bursts.
        let claim = sqlx::query!(
            r#"with pause as (select paused_until, pause_reason from edgar_standing
                              where paused_until > clock_timestamp() and (pauses_all or sender = $2)
                              order by paused_until desc
                              limit 1),
                    claimed as (update edgar_pace set next_request = clock_timestamp() + make_interval(secs => $1)
                                where next_request <= clock_timestamp() and not exists (select from pause)
                                returning 1)
               select exists (select from claimed) as "claimed!", pause_reason as "reason?",
                      extract(epoch from greatest(next_request, paused_until) - clock_timestamp())::float8 as "wait!",
                      set_config('synchronous_commit', 'off', true)
               from edgar_pace left join pause on true"#,
            gap.as_secs_f64(),
            &sender[..],
        );
        let row = claim.fetch_one(self.pool().await?).await?;
        let length = Duration::try_from_secs_f64(row.wait).unwrap_or_default();
        Ok((!row.claimed).then_some(Wait { length, reason: row.reason }))
    }

    async fn read_history(&self, sender: Sender, site: &str) -> Result<SiteHistory> {
        let query = sqlx::query!(
            r#"select was_served,
                      case when paused_until > clock_timestamp() then pauses - 1
                           when paused_until > clock_timestamp() - interval '1 hour' then pauses
                           else 0 end as "pauses!"
               from edgar_standing where sender = $1 and site = $2"#,
            &sender[..],
            site,
        );
        let query =
            query.map(|row| SiteHistory { was_served: row.was_served, pauses: row.pauses.try_into().unwrap_or(0) });
        Ok(query.fetch_optional(self.pool().await?).await?.unwrap_or_default())
    }

    /// Writes nothing in the usual case. It ends the pause of a doubtful User-Agent, for which no job waits any longer.
    async fn mark_served(&self, sender: Sender, site: &str) -> Result<()> {
        let mark = sqlx::query!(
            "with ended as (update edgar_standing set paused_until = clock_timestamp()
                            where sender <> $1 and site = $2 and not pauses_all and paused_until > clock_timestamp())
             insert into edgar_standing (sender, site, was_served)
             select $1, $2, true
             where not exists (select from edgar_standing where sender = $1 and site = $2 and was_served and pauses = 0)
             on conflict (sender, site) do update set was_served = true, pauses = 0",
            &sender[..],
            site,
        );
        mark.execute(self.pool().await?).await?;
        Ok(())
    }

    async fn hold_requests(&self, sender: Sender, site: &str, pause: &Pause) -> Result<()> {
        let hold = sqlx::query!(
            "insert into edgar_standing as old (sender, site, pauses, paused_until, pause_reason, pauses_all)
             values ($1, $2, 1, clock_timestamp() + make_interval(secs => $3), $4, $5)
             on conflict (sender, site) do update
             set pauses = case when old.paused_until > clock_timestamp() then greatest(old.pauses, 1)
                               when old.paused_until > clock_timestamp() - interval '1 hour' then old.pauses + 1
                               else 1 end,
                 paused_until = greatest(old.paused_until, excluded.paused_until), pause_reason = $4, pauses_all = $5",
            &sender[..],
            site,
            pause.length.as_secs_f64(),
            pause.reason,
            pause.is_for_all,
        );
        hold.execute(self.pool().await?).await?;
        Ok(())
    }
}
