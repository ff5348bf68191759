//! What is where on EDGAR.

use std::fs::File;
use std::sync::Arc;

use chrono::NaiveDate;
use serde::de::DeserializeOwned;

use super::answer::Content;
use super::daily_index;
use super::lists::{self, Columns, Front};
use super::tickers::{ByExchange, ByRank, Tickers};
use super::transfer::{Address, Transfer};
use super::{CompanyList, Error, Floats, Listing, Pace, Result, Settings, Site};
use crate::domain::{Cik, Holding};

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
        let tickers = self.tickers(|tickers| names.iter().any(|name| tickers.find(name).is_none())).await?;
        names.iter().map(|name| tickers.find(name).ok_or_else(|| Error::UnknownTicker(name.clone()))).collect()
    }

    /// The company of each holding, if EDGAR's tables of tickers leave no doubt of it.
    pub async fn companies_of(&self, holdings: &[Holding]) -> Result<Vec<Option<Cik>>> {
        let tickers = self.tickers(|tickers| holdings.iter().any(|one| tickers.company_of(one).is_none())).await?;
        Ok(holdings.iter().map(|holding| tickers.company_of(holding)).collect())
    }

    /// Reads each table only while something `is_open`.
    async fn tickers(&self, is_open: impl Fn(&Tickers) -> bool) -> Result<Tickers> {
        let mut tickers = Tickers::default();
        if is_open(&tickers) {
            tickers.add(self.json::<ByRank>(Site::Www, "files/company_tickers.json").await?.holders());
        }
        if is_open(&tickers) {
            match self.json::<ByExchange>(Site::Www, "files/company_tickers_exchange.json").await {
                Err(error) if error.is_absent() => tracing::debug!("{error}"),
                table => tickers.add(table?.holders()),
            }
        }
        Ok(tickers)
    }

    /// The companies that filed an annual report on that day. `None` if it has no index, or none yet.
    pub async fn annual_filers(&self, day: NaiveDate) -> Result<Option<Vec<Cik>>> {
        let address = self.address(Site::Www, &daily_index::path(day), Content::Document);
        let index = match self.bytes(&address).await {
            Err(Error::Missing(_)) => return Ok(None),
            index => index?,
        };
        let filers = daily_index::annual_filers(&String::from_utf8_lossy(&index));
        filers.map(Some).ok_or(Error::Unusable { url: address.url, cause: "it is not a daily index".into() })
    }

    /// The company's annual filings, back to `since` at least.
    pub async fn list(&self, cik: Cik, since: Option<NaiveDate>) -> Result<CompanyList> {
        let front: Front = self.json(Site::Data, &format!("submissions/CIK{:010}.json", cik.get())).await?;
        let mut list = CompanyList::new(cik);
        // The dates given for the older pages are approximate, so only those of the filings themselves decide.
        let is_enough = front.oldest().zip(since).is_some_and(|(oldest, since)| oldest < since);
        let pages = list.add_front(front);
        for page in pages.into_iter().filter(|_| !is_enough) {
            if lists::company_of(&page) != Some((cik, true)) {
                list.gaps.push(format!("the list names the page {page:?}, which is not one of this company's"));
                continue;
            }
            match self.json::<Columns>(Site::Data, &format!("submissions/{page}")).await {
                Err(error) if error.is_lasting() => list.gaps.push(error.to_string()),
                columns => list.add_page(columns?),
            }
        }
        Ok(list)
    }

    /// `submissions.zip`, in a temporary file that has no name.
    pub async fn bulk(&self) -> Result<File> {
        let address = self.address(Site::Www, "Archives/edgar/daily-index/bulkdata/submissions.zip", Content::Zip);
        let file = self.transfer.get(&address, || tempfile::tempfile().map(tokio::fs::File::from_std));
        Ok(file.await?.into_std().await)
    }

    /// `None` if the list names none.
    pub async fn primary_document(&self, cik: Cik, listing: &Listing) -> Option<Result<Vec<u8>>> {
        let (folder, name) = (listing.accession.without_dashes(), listing.primary_document.as_ref()?);
        let path = format!("Archives/edgar/data/{cik}/{folder}/{name}");
        Some(self.bytes(&self.address(Site::Www, &path, Content::Document)).await)
    }

    pub async fn submission(&self, cik: Cik, listing: &Listing) -> Result<Vec<u8>> {
        let path = format!("Archives/edgar/data/{cik}/{}.txt", listing.accession);
        self.bytes(&self.address(Site::Www, &path, Content::Submission)).await
    }

    pub async fn floats(&self, cik: Cik) -> Result<Floats> {
        match self.json(Site::Data, &format!("api/xbrl/companyfacts/CIK{:010}.json", cik.get())).await {
            Err(error) if error.is_absent() => Ok(Floats::default()),
            floats => floats,
        }
    }

    fn address(&self, site: Site, path: &str, content: Content) -> Address {
        let base = match site {
            Site::Www => &self.www,
            Site::Data => &self.data,
        };
        Address { site, url: format!("{base}/{path}"), content }
    }

    async fn json<T: DeserializeOwned>(&self, site: Site, path: &str) -> Result<T> {
        let address = self.address(site, path, Content::Json);
        serde_json::from_slice(&self.bytes(&address).await?).map_err(|error| {
            let (url, cause) = (address.url, error.to_string());
            // JSON of another shape will stay so, while broken JSON was damaged on its way.
            if error.is_data() { Error::Unusable { url, cause } } else { Error::Passing { url, cause } }
        })
    }

    async fn bytes(&self, address: &Address) -> Result<Vec<u8>> {
        self.transfer.get(address, || Ok(Vec::new())).await
    }
}
