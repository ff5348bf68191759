//! Doing one task: a job's steps for one company.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::RwLock;

use super::{MissingYears, Plan, save_lists};
use crate::domain::Cik;
use crate::edgar::{self, Client, ListingFilter};
use crate::ingest::{self, Fetcher, Ingest};
use crate::store::jobs::{Ending, JobId, Request, Subject, Task, WaitingStep};
use crate::store::{Store, retry_while_down};

/// One filing downloads while another is scored.
const STEPS_IN_FLIGHT: usize = 2;
/// For a step that meets passing faults. The queue backs off between them.
const TRIES: i32 = 3;
/// A step that has been interrupted this often may be what kills its workers. It runs alone, so that no other is blamed.
const SUSPECT: i32 = 3;
const MAX_INTERRUPTIONS: i32 = 8;

#[derive(Clone)]
pub(super) struct Runner {
    pub store: Store,
    pub ingest: Ingest,
    pub edgar: Option<Client>,
    /// Steps share this lock, but for a suspect one, which holds it alone.
    pub isolation: Arc<RwLock<()>>,
}

/// graphile_worker asks for it.
impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Runner")
    }
}

impl Runner {
    /// Fails if the queue should bring the task round again.
    pub async fn run(&self, task: Task) -> Result<()> {
        let Self { store, ingest, edgar, .. } = self;
        let Some((request, created_at, steps)) = retry_while_down(|| store.waiting_steps(task)).await? else {
            return Ok(());
        };
        let ingest = &ingest.in_batch(created_at);
        let _known_scores = ingest.keep_scores_of(task.company);
        let fetcher = edgar.as_ref().zip(task.company.cik()).map(|(edgar, cik)| Fetcher::new(ingest, edgar, cik));
        let (request, fetcher) = (&request, fetcher.as_ref());
        // The list goes first and alone, or it could add again a filing that was being stored as it looked.
        let (lists, filings): (Vec<_>, Vec<_>) = steps.into_iter().partition(|step| step.subject == Subject::List);
        let mut ends = Vec::new();
        for steps in [lists, filings] {
            let taken = stream::iter(steps).map(|step| self.take(task, step, request, fetcher));
            ends.extend(taken.buffer_unordered(STEPS_IN_FLIGHT).try_collect::<Vec<bool>>().await?);
        }
        ensure!(!ends.contains(&false), "some steps met a passing fault");
        Ok(())
    }

    /// Returns whether the step is over, for better or worse.
    async fn take(
        &self,
        task: Task,
        step: WaitingStep,
        request: &Request,
        fetcher: Option<&Fetcher<'_>>,
    ) -> Result<bool> {
        let store = &self.store;
        let _turn = match step.interruptions {
            ..SUSPECT => (Some(self.isolation.read().await), None),
            _ => (None, Some(self.isolation.write().await)),
        };
        if !retry_while_down(|| store.begin_step(task, &step)).await? {
            return Ok(true);
        }
        let ending = match self.attempt(task, &step, request, fetcher).await {
            Ok(ending) => ending,
            Err(error) if ingest::is_fatal(&error) => return Err(error),
            Err(error) => {
                let cause = format!("{error:#}");
                tracing::debug!(job = task.job, company = %task.company, "{}: {cause}", step.subject);
                match error.downcast_ref::<edgar::Error>() {
                    Some(edgar::Error::Local(_)) => return Err(error),
                    Some(refusal) if refusal.stops_all() => Ending::AllFailed(refusal.to_string()),
                    Some(edgar::Error::Passing { .. }) if step.faults + 1 < TRIES => Ending::Fault(cause),
                    _ => Ending::Failed(cause),
                }
            }
        };
        retry_while_down(|| store.end_step(task, &step, &ending)).await?;
        Ok(!matches!(ending, Ending::Fault(_)))
    }

    async fn attempt(
        &self,
        task: Task,
        step: &WaitingStep,
        request: &Request,
        fetcher: Option<&Fetcher<'_>>,
    ) -> Result<Ending> {
        ensure!(
            step.interruptions < MAX_INTERRUPTIONS,
            "the database failed, or its worker stopped or died each of {MAX_INTERRUPTIONS} times"
        );
        match &step.subject {
            Subject::List => {
                let cik = task.company.cik().context("EDGAR lists no company without a CIK")?;
                return self
                    .list(self.edgar.as_ref().context(edgar::Error::NoUserAgent)?, task.job, cik, request)
                    .await;
            }
            Subject::Fetch(accession) => fetcher.context(edgar::Error::NoUserAgent)?.fetch(accession).await?,
            Subject::Score(id) => self.ingest.bring_up_to_date(*id).await?,
        }
        Ok(Ending::Done)
    }

    async fn list(&self, edgar: &Client, job: JobId, cik: Cik, request: &Request) -> Result<Ending> {
        let Self { store, ingest, .. } = self;
        let selection = match request {
            Request::Sync { selection, .. } => selection.clone(),
            _ => match retry_while_down(|| store.latest_filing_date(cik)).await? {
                None => return Ok(Ending::Listed(Vec::new(), None)),
                filed_from => ListingFilter { filed_from, ..ListingFilter::default() },
            },
        };
        let lists = [edgar.list(cik, selection.filed_from).await?];
        save_lists(store, &lists).await?;
        let plan = Plan::new(store, &lists, &selection, None, Some(&ingest.model().model)).await?;
        let mut gaps = lists[0].gaps.clone();
        if matches!(request, Request::Sync { .. }) {
            match MissingYears::of(&lists[0], selection.filed_from, store).await? {
                Some(MissingYears::All(cause)) => gaps.push(cause),
                Some(MissingYears::Earlier(note)) => retry_while_down(|| store.add_note(job, &note)).await?,
                None => {}
            }
        }
        Ok(Ending::Listed(plan.steps, (!gaps.is_empty()).then(|| gaps.join("; "))))
    }
}
