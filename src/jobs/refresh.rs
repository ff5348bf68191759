//! Staying current. EDGAR's daily index says who has filed, so only those companies' lists are read.

use std::time::Duration;

use anyhow::Result;
use chrono::{Datelike, Days, NaiveDate, Utc, Weekday};

use crate::edgar::Client;
use crate::method::MethodInfo;
use crate::store::Store;
use crate::store::jobs::{NewJob, Request, Step, Subject};

/// A sleep does not count the time for which the machine was suspended, so none is longer than this.
const CHECK_INTERVAL: Duration = Duration::from_secs(60);
/// No run of holidays is this long, so after it a missing index is a fault, or a mirror that has none.
const LONGEST_PAUSE: Days = Days::new(7);
/// After a longer absence most companies have filed anyway.
const LONGEST_CATCH_UP: Days = Days::new(180);

/// Submits a refresh whenever the last is older than `interval`, whichever server submitted that. Never returns.
pub async fn keep_current(store: &Store, edgar: &Client, model: &MethodInfo, interval: Duration) {
    loop {
        if let Err(error) = refresh_if_due(store, edgar, model, interval).await {
            tracing::warn!("cannot refresh now: {error}");
        }
        tokio::time::sleep(CHECK_INTERVAL.min(interval / 4)).await;
    }
}

async fn refresh_if_due(store: &Store, edgar: &Client, model: &MethodInfo, interval: Duration) -> Result<()> {
    let last = store.last_submitted(&Request::Refresh).await?;
    let is_due =
        last.is_none_or(|(at, has_ended)| has_ended && (Utc::now() - at).to_std().is_ok_and(|age| age >= interval));
    if !is_due {
        return Ok(());
    }
    if let Err(error) = read_indexes(store, edgar, Utc::now().date_naive()).await {
        tracing::warn!("reading every company's list, for want of the daily index: {error}");
        store.mark_all_lists_stale().await?;
    }
    let (mut companies, current) = (store.stored_companies().await?, store.current_companies().await?);
    companies.retain(|cik| !current.contains(cik));
    let steps: Vec<_> = companies.into_iter().map(|cik| Step { company: cik.into(), subject: Subject::List }).collect();
    let job = store.submit(NewJob { request: Request::Refresh, model, by_server: true }, &steps).await?;
    tracing::info!("job {job} refreshes {} companies", steps.len());
    Ok(())
}

/// Marks the companies that have filed on the days not read yet. A day with no index is asked for during the week
/// that follows, as nothing tells a holiday from an index that is late.
async fn read_indexes(store: &Store, edgar: &Client, today: NaiveDate) -> Result<()> {
    let read = store.index_days(today - LONGEST_CATCH_UP).await?;
    if read.is_empty() {
        store.mark_all_lists_stale().await?;
    }
    let mut latest = read.last().copied().unwrap_or(today);
    let days = (latest - LONGEST_PAUSE).iter_days().take_while(|&day| day <= today);
    for day in days.filter(|day| !matches!(day.weekday(), Weekday::Sat | Weekday::Sun) && !read.contains(day)) {
        let Some(filers) = edgar.annual_filers(day).await? else { continue };
        if latest + LONGEST_PAUSE < day {
            store.mark_all_lists_stale().await?;
        }
        store.save_index_day(day, &filers).await?;
        latest = latest.max(day);
    }
    anyhow::ensure!(today <= latest + LONGEST_PAUSE, "EDGAR has published none since {latest}");
    Ok(())
}
