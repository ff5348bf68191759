//! What is where on EDGAR.

use std::fs::File;
use std::sync::Arc;

use chrono::NaiveDate;
use serde::de::DeserializeOwned;

use super::lists::{self, Columns, Front};
use super::tickers::{ByExchange, ByRank, Tickers};
use super::transfer::Transfer;
use super::{CompanyList, Error, Floats, Listing, Pace, Result, Settings};
use crate::document::MAX_BYTES;
use crate::domain::Cik;

const MAX_BULK_BYTES: u64 = 16 << 30;

/// Cheap to clone.
#[derive(Clone)]
pub struct Client {
    transfer: Arc<Transfer>,
    www: Arc<str>,
    data: Arc<str>,
}

impl Client {
    pub fn new(settings: &Settings, pace: impl Pace + 'static) -> anyhow::Result<Self> {
        let base = |own| settings.edgar_url.as_ref().map_or(own, |url| url.as_str().trim_end_matches('/')).into();
        let transfer = Arc::new(Transfer::new(settings, pace)?);
        Ok(Self { transfer, www: base("https://www.sec.gov"), data: base("https://data.sec.gov") })
    }

    /// The company of each CIK or ticker. Only tickers cost a request.
    pub async fn companies(&self, names: &[String]) -> Result<Vec<Cik>> {
        let mut tickers = Tickers::default();
        let is_open = |tickers: &Tickers| names.iter().any(|name| tickers.find(name).is_none());
        if is_open(&tickers) {
            tickers.add(self.json::<ByRank>(format!("{}/files/company_tickers.json", self.www)).await?.holders());
        }
        if is_open(&tickers) {
            match self.json::<ByExchange>(format!("{}/files/company_tickers_exchange.json", self.www)).await {
                Err(error) if error.is_lasting() => tracing::debug!("{error}"),
                table => tickers.add(table?.holders()),
            }
        }
        names.iter().map(|name| tickers.find(name).ok_or_else(|| Error::UnknownTicker(name.clone()))).collect()
    }

    /// The company's annual filings, back to `since` at least.
    pub async fn list(&self, cik: Cik, since: Option<NaiveDate>) -> Result<CompanyList> {
        let front: Front = self.json(format!("{}/submissions/CIK{:010}.json", self.data, cik.get())).await?;
        let mut list = CompanyList::new(cik);
        // The dates given for the older pages are approximate, so only those of the filings themselves decide.
        let is_enough = front.oldest().zip(since).is_some_and(|(oldest, since)| oldest < since);
        let pages = list.add_front(front);
        for page in pages.into_iter().filter(|_| !is_enough) {
            if lists::company_of(&page) != Some((cik, true)) {
                list.gaps.push(format!("the list names the page {page:?}, which is not one of this company's"));
                continue;
            }
            match self.json::<Columns>(format!("{}/submissions/{page}", self.data)).await {
                Err(error) if error.is_lasting() => list.gaps.push(error.to_string()),
                columns => list.add_page(columns?),
            }
        }
        Ok(list)
    }

    /// `submissions.zip`, in a temporary file that has no name.
    pub async fn bulk(&self) -> Result<File> {
        let url = format!("{}/Archives/edgar/daily-index/bulkdata/submissions.zip", self.www);
        let file = self.transfer.get(&url, MAX_BULK_BYTES, || tempfile::tempfile().map(tokio::fs::File::from_std));
        Ok(file.await?.into_std().await)
    }

    /// `None` if the list names none.
    pub async fn primary_document(&self, cik: Cik, listing: &Listing) -> Option<Result<Vec<u8>>> {
        let (folder, name) = (listing.accession.without_dashes(), listing.primary_document.as_ref()?);
        Some(self.bytes(&format!("{}/Archives/edgar/data/{cik}/{folder}/{name}", self.www)).await)
    }

    pub async fn submission(&self, cik: Cik, listing: &Listing) -> Result<Vec<u8>> {
        self.bytes(&format!("{}/Archives/edgar/data/{cik}/{}.txt", self.www, listing.accession)).await
    }

    pub async fn floats(&self, cik: Cik) -> Result<Floats> {
        match self.json(format!("{}/api/xbrl/companyfacts/CIK{:010}.json", self.data, cik.get())).await {
            Err(error) if error.is_lasting() => Ok(Floats::default()),
            floats => floats,
        }
    }

    async fn json<T: DeserializeOwned>(&self, url: String) -> Result<T> {
        let bytes = self.bytes(&url).await?;
        serde_json::from_slice(&bytes).map_err(|error| Error::Unusable { url, cause: error.to_string() })
    }

    async fn bytes(&self, url: &str) -> Result<Vec<u8>> {
        self.transfer.get(url, MAX_BYTES as u64, || Ok(Vec::new())).await
    }
}
