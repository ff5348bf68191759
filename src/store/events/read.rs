//! Listing events.

use std::str::FromStr;

use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use sqlx::types::Json;

use super::EventDetails;
use crate::domain::{CompanyId, DocumentKind, EventType, Invalid, Theme};
use crate::store::{FilingId, Result, Store};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Since {
    /// After the event with this id.
    Event(i64),
    /// From this moment on.
    Time(DateTime<Utc>),
}

impl FromStr for Since {
    type Err = Invalid;

    fn from_str(text: &str) -> std::result::Result<Self, Invalid> {
        let day = || text.parse::<NaiveDate>().ok().map(|day| day.and_time(NaiveTime::MIN).and_utc());
        let time = || day().or_else(|| text.parse().ok()).filter(|time| time.timestamp() >= 0);
        let id = text.parse().ok().filter(|&id| id >= 0).map(Self::Event);
        id.or_else(|| time().map(Self::Time))
            .ok_or_else(|| Invalid::new(text, "an event's id, or a date such as 2026-01-31"))
    }
}

/// An empty list lets all pass.
pub struct EventQuery<'a> {
    /// No later event is given, so that `filings` and the events are of one moment.
    pub revision: i64,
    pub filings: Option<&'a [FilingId]>,
    pub types: &'a [EventType],
    pub documents: &'a [DocumentKind],
    pub themes: &'a [Theme],
    pub since: Option<Since>,
    pub before: Option<i64>,
    pub count: i64,
}

pub struct StoredEvent {
    pub id: i64,
    pub at: DateTime<Utc>,
    pub r#type: EventType,
    pub filing: FilingId,
    pub first_registrant: CompanyId,
    pub details: EventDetails,
}

pub struct FeedIdentity {
    pub id: String,
    pub secret: String,
}

fn names(values: &[impl ToString]) -> Vec<String> {
    values.iter().map(ToString::to_string).collect()
}

impl Store {
    /// The newest first.
    pub async fn events(&self, query: &EventQuery<'_>) -> Result<Vec<StoredEvent>> {
        let (after, from) = match query.since {
            Some(Since::Event(id)) => (id, DateTime::UNIX_EPOCH),
            Some(Since::Time(time)) => (0, time),
            None => (0, DateTime::UNIX_EPOCH),
        };
        let rows = sqlx::query!(
            r#"select e.id, at, type, filing_id, company, details as "details: Json<EventDetails>"
               from events e join registrants using (filing_id) join filings f on f.id = filing_id
               where position = 0 and revision <= $1 and e.id > $2 and e.id < $3 and at >= $4
                 and ($5::bigint[] is null or filing_id = any($5))
                 and (cardinality($6::text[]) = 0 or type = any($6))
                 and (cardinality($7::text[]) = 0 or document = any($7))
                 and (cardinality($8::text[]) = 0 or details ->> 'theme' = any($8))
               order by e.id desc limit $9"#,
            query.revision,
            after,
            query.before.unwrap_or(i64::MAX),
            from,
            query.filings,
            &names(query.types),
            &names(query.documents),
            &names(query.themes),
            query.count,
        );
        let events = rows.fetch_all(self.pool().await?).await?.into_iter().map(|row| {
            let (r#type, first_registrant) = (row.r#type.parse()?, row.company.parse()?);
            Ok(StoredEvent {
                id: row.id,
                at: row.at,
                r#type,
                filing: row.filing_id,
                first_registrant,
                details: row.details.0,
            })
        });
        events.collect()
    }

    /// The id of the last event up to that revision, or 0.
    pub async fn latest_event(&self, revision: i64) -> Result<i64> {
        let query = sqlx::query_scalar!("select max(id) from events where revision <= $1", revision);
        Ok(query.fetch_one(self.pool().await?).await?.unwrap_or_default())
    }

    pub async fn feed_identity(&self) -> Result<FeedIdentity> {
        Ok(sqlx::query_as!(FeedIdentity, "select id, secret from feeds").fetch_one(self.pool().await?).await?)
    }
}
