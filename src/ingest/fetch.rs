//! A listed filing, from EDGAR into the store.

use anyhow::{Context, Result};
use chrono::Datelike;
use tokio::sync::OnceCell;

use super::{Ingest, Intent, Refusal, Supplied};
use crate::document::{self, Cover, Document};
use crate::domain::{Accession, Cik, Form};
use crate::edgar::{self, Client, Floats, Listing};
use crate::engine::Priority;
use crate::store::retry_while_down;

/// Company facts go back no further.
const FIRST_XBRL_YEAR: i32 = 2009;

/// Fetches one company's filings.
pub struct Fetcher<'a> {
    ingest: &'a Ingest,
    edgar: &'a Client,
    cik: Cik,
    floats: OnceCell<Floats>,
}

type ReadFile = (Vec<u8>, Document);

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
        let (file, mut document) = self.best_copy(&listing, needs_submission).await?;
        // An amendment's cover often says 10-K, and would then count in its original's place.
        let stated = document.cover.form.as_ref().and_then(|form| form.parse().ok());
        if stated.map(Form::on_cover) != Some(listing.form.on_cover()) {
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
            ..Cover::default()
        };
        let supplied = Supplied { facts: listed.into(), intent: Intent::Sync, ..Supplied::default() };
        match self.ingest.add_document(move || Ok((document, file)), supplied).await {
            Err(error)
                if matches!(
                    error.downcast_ref(),
                    Some(Refusal::DifferentText { .. } | Refusal::Contradiction { .. })
                ) =>
            {
                Err(error.context("the stored filing was kept; to have EDGAR's, delete it and sync again"))
            }
            added => added.map(drop),
        }
    }

    /// The primary document where that is enough, as the full submission is many times its size.
    async fn best_copy(&self, listing: &Listing, needs_submission: bool) -> Result<ReadFile> {
        let primary = match self.edgar.primary_document(self.cik, listing).await {
            Some(file) => Some(self.read(file).await?),
            None => None,
        };
        // Only a submission's header has all the filers of a joint filing, in their order.
        let primary = match primary {
            Some(Ok(copy)) if !needs_submission && self.is_enough(&copy.1, listing) => return Ok(copy),
            other => other,
        };
        match (self.read(self.edgar.submission(self.cik, listing).await).await?, primary) {
            (Ok(copy), _) | (Err(_), Some(Ok(copy))) => Ok(copy),
            (Err(error), Some(Err(first))) => anyhow::bail!("{first:#}; as for the full submission, {error:#}"),
            (Err(error), None) => Err(error),
        }
    }

    /// The inner error is this file's own, so that another may do.
    async fn read(&self, file: edgar::Result<Vec<u8>>) -> Result<Result<ReadFile>> {
        let file = match file {
            Err(error) if error.is_lasting() => return Ok(Err(error.into())),
            file => file?,
        };
        let read = move || Ok(document::read(&file).map(|document| (file, document))?);
        self.ingest.engine.run(Priority::Bulk, read).await
    }

    fn is_enough(&self, document: &Document, listing: &Listing) -> bool {
        let cover = &document.cover;
        let stated: Vec<_> = cover.registrants.iter().filter_map(|registrant| registrant.cik).collect();
        (document.has_annual_report || !document.refers_to_annual_report)
            && !document.truncated
            && (listing.form.is_amendment() || !document.sentences.is_empty())
            && cover.period_end.or(listing.period_end).is_some()
            && (stated.is_empty() || stated.contains(&self.cik))
    }

    async fn missing_float(&self, listing: &Listing, cover: &Cover) -> Result<Option<f64>> {
        // A subsidiary's facts do not hold the first registrant's float.
        let is_first = cover.registrants.first().and_then(|first| first.cik).is_none_or(|first| first == self.cik);
        if cover.public_float.is_some()
            || listing.form.is_amendment()
            || listing.filed.year() < FIRST_XBRL_YEAR
            || !is_first
        {
            return Ok(None);
        }
        Ok(self.floats.get_or_try_init(|| self.edgar.floats(self.cik)).await?.of(&listing.accession))
    }
}
