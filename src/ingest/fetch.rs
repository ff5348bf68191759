//! A listed filing, from EDGAR into the store.

use anyhow::{Context, Result};
use chrono::Datelike;
use tokio::sync::OnceCell;

use super::choice::{Choice, ReadFile};
use super::{Ingest, Intent, Refusal, Supplied};
use crate::document::Cover;
use crate::domain::{Accession, Cik, DocumentKind, Form};
use crate::edgar::{Client, Floats, Listing};
use crate::store::{Facts, retry_while_down};

/// Company facts go back no further.
const FIRST_XBRL_YEAR: i32 = 2009;

/// Fetches one company's filings.
pub struct Fetcher<'a> {
    ingest: &'a Ingest,
    edgar: &'a Client,
    cik: Cik,
    floats: OnceCell<Floats>,
}

impl<'a> Fetcher<'a> {
    pub fn new(ingest: &'a Ingest, edgar: &'a Client, cik: Cik) -> Self {
        Self { ingest, edgar, cik, floats: OnceCell::new() }
    }

    /// Stores and scores it, with no download if it is stored already.
    pub async fn fetch(&self, accession: &Accession) -> Result<()> {
        let (store, ciks) = (&self.ingest.store, [self.cik]);
        if let Some(held) = retry_while_down(|| store.held(&ciks, None)).await?.get(&(self.cik, accession.clone())) {
            return self.ingest.bring_up_to_date(held.id).await;
        }
        let (listing, registrants) =
            retry_while_down(|| store.listing(accession)).await?.context("it is no longer listed")?;
        let needs_submission =
            registrants.len() > 1 || retry_while_down(|| store.needs_submission(accession, self.cik)).await?;
        let engine = &self.ingest.engine;
        let choice = Choice { engine, edgar: self.edgar, cik: self.cik, listing: &listing, needs_submission };
        let (ReadFile { file, mut document }, shortfall) = choice.best_copy().await?;
        // An amendment's cover often says 10-K, and would then count in its original's place.
        let stated = document.cover.form.as_ref().and_then(|form| form.parse().ok());
        let is_annual = !document.cover.is_20f_of_no_year();
        if is_annual && stated.map(Form::on_cover) != Some(listing.form.on_cover()) {
            document.cover.form = Some(listing.form.to_string());
        }
        let listed = Cover {
            registrants,
            form: Some(listing.form.to_string()),
            period_start: None,
            period_end: listing.period_end,
            filed: Some(listing.filed),
            public_float: self.missing_float(&listing, &document.cover).await?,
            accession: Some(listing.accession),
        };
        let mut facts = Facts::from(listed);
        // Stored but not counted, so that no later sync asks for it again.
        if !is_annual {
            let year = facts.period_end.is_none().then(|| listing.filed.year());
            facts = Facts { document: Some(DocumentKind::Other), form: None, year, ..facts };
        }
        let supplied = Supplied { facts, intent: Intent::Sync, ..Supplied::default() };
        self.ingest.add_document(move || Ok((document, file)), supplied).await.map_err(|error| {
            match error.downcast_ref() {
                Some(Refusal::DifferentText { .. } | Refusal::Contradiction { .. }) => {
                    error.context("the stored filing was kept; to have EDGAR's, delete it and sync again")
                }
                _ => error,
            }
        })?;
        shortfall.map_or(Ok(()), Err)
    }

    async fn missing_float(&self, listing: &Listing, cover: &Cover) -> Result<Option<f64>> {
        // A subsidiary's facts do not hold the first registrant's float.
        let is_first = cover.registrants.first().and_then(|first| first.cik).is_none_or(|first| first == self.cik);
        if cover.public_float.is_some()
            || listing.form.is_amendment()
            || listing.form.is_20f()
            || listing.filed.year() < FIRST_XBRL_YEAR
            || !is_first
        {
            return Ok(None);
        }
        Ok(self.floats.get_or_try_init(|| self.edgar.floats(self.cik)).await?.of(&listing.accession))
    }
}
