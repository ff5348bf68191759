//! Which new filings are news.

use chrono::{DateTime, Utc};
use sqlx::PgConnection;

use crate::domain::EventType;
use crate::store::{FilingId, Result, SettledFacts};

/// A filing is news if its company has no later one of its kind, and either no later one is due
/// yet, or it carries on from what an earlier batch stored and is not far behind the other companies' filings.
pub async fn is_news(
    tx: &mut PgConnection,
    id: FilingId,
    settled: &SettledFacts,
    batch: DateTime<Utc>,
) -> Result<bool> {
    let query = sqlx::query_scalar!(
        r#"with others as not materialized (
                    select id, document, batch, coalesce(period_end, make_date(year, 12, 31)) as last_day
                    from filings where id <> $1),
                own as (select last_day, batch from others join registrants on filing_id = id
                        where company = $3 and document = $4)
           select not exists (select from own where last_day > $5::date + 7)
                  and ($5 > current_date - interval '15 months'
                       or exists (select from own where batch < $2 and last_day > $5 - interval '42 months')
                          and not exists (select from others
                                          where last_day between $5 + interval '25 months' and current_date))
                  as "is_news!""#,
        id,
        batch,
        settled.first_registrant.to_string(),
        settled.document.as_str(),
        settled.period.last_day(),
    );
    Ok(query.fetch_one(tx).await?)
}

/// The revision must be locked.
pub async fn announce(tx: &mut PgConnection, id: FilingId) -> Result<()> {
    let insert = sqlx::query!(
        "with news as (insert into news (filing_id) values ($1))
         insert into events (revision, filing_id, type) select number, $1, $2 from revision",
        id,
        EventType::Filing.as_str(),
    );
    Ok(insert.execute(tx).await.map(drop)?)
}
