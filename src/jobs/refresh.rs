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

/// Marks the companies that have filed since the last day read. A day with no index is asked for again until a later
/// one has come, as it may only be late.
async fn read_indexes(store: &Store, edgar: &Client, today: NaiveDate) -> Result<()> {
    let recently = today - LONGEST_PAUSE;
    let last = store.last_index_day().await?.filter(|&day| day >= today - LONGEST_CATCH_UP);
    if last.is_none() {
        store.mark_all_lists_stale().await?;
    }
    let mut read_through = last.unwrap_or(recently);
    let days = read_through.iter_days().skip(1).take_while(|&day| day <= today);
    for day in days.filter(|day| !matches!(day.weekday(), Weekday::Sat | Weekday::Sun)) {
        let Some(filers) = edgar.annual_filers(day).await? else { continue };
        if read_through + LONGEST_PAUSE < day {
            store.mark_all_lists_stale().await?;
        }
        store.save_index_day(day, &filers).await?;
        read_through = day;
    }
    anyhow::ensure!(read_through >= recently, "EDGAR has published none since {read_through}");
    Ok(())
}
