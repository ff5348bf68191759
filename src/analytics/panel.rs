//! Every filing's facts and counts, held in memory so that an aggregate reads no rows. It is only a copy: each use
//! first asks the store for its revision, and reloads the companies that have changed.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use tokio::sync::Mutex;

use super::Refusal;
use crate::domain::{Cik, normal_ticker};
use crate::store::{self, Store, StoredCompany};

#[derive(Default)]
pub struct Panel {
    revision: i64,
    companies: BTreeMap<Cik, Arc<StoredCompany>>,
    holders: OnceLock<HashMap<String, Cik>>,
}

impl Panel {
    /// By CIK.
    pub fn companies(&self) -> impl Iterator<Item = &StoredCompany> {
        self.companies.values().map(AsRef::as_ref)
    }

    pub fn company(&self, cik: Cik) -> Option<&StoredCompany> {
        self.companies.get(&cik).map(AsRef::as_ref)
    }

    /// The company that has had the ticker most lately.
    pub fn holder(&self, ticker: &str) -> Option<&StoredCompany> {
        let holders = self.holders.get_or_init(|| {
            let mut held = Vec::new();
            for company in self.companies() {
                // A subsidiary can list its parent's ticker on their joint filing.
                let files_first = company.filings.last().is_some_and(|filing| filing.is_first_registrant);
                held.extend(
                    company.held_tickers.iter().map(|(ticker, until)| (until, files_first, company.cik, ticker)),
                );
            }
            held.sort_unstable();
            held.into_iter().map(|(_, _, cik, ticker)| (normal_ticker(ticker), cik)).collect()
        });
        self.company(*holders.get(&normal_ticker(ticker))?)
    }

    /// By CIK or ticker.
    pub fn find(&self, name: &str) -> Option<&StoredCompany> {
        name.parse().map_or_else(|_| self.holder(name), |cik| self.company(cik))
    }

    pub fn require(&self, name: &str) -> Result<&StoredCompany, Refusal> {
        self.find(name).ok_or_else(|| Refusal::NoSuchCompany(name.into()))
    }
}

/// Keeps a panel current. Cheap to clone.
#[derive(Clone)]
pub struct Panels {
    store: Store,
    latest: Arc<Mutex<Arc<Panel>>>,
}

impl Panels {
    pub fn new(store: Store) -> Self {
        Self { store, latest: Arc::default() }
    }

    /// With all that was committed before the call.
    pub async fn current(&self) -> store::Result<Arc<Panel>> {
        let revision = self.store.revision().await?;
        let mut latest = self.latest.lock().await;
        if latest.revision != revision {
            *latest = self.refreshed(&latest).await?;
        }
        Ok(latest.clone())
    }

    async fn refreshed(&self, panel: &Arc<Panel>) -> store::Result<Arc<Panel>> {
        // Asked again, as another caller may have gone ahead while we waited. Only a restored backup is really older.
        let revision = self.store.revision().await?;
        let (since, mut companies) = match revision.cmp(&panel.revision) {
            std::cmp::Ordering::Equal => return Ok(panel.clone()),
            std::cmp::Ordering::Greater => (panel.revision, panel.companies.clone()),
            std::cmp::Ordering::Less => (0, BTreeMap::new()),
        };
        for company in self.store.companies_since(since).await? {
            if company.filings.is_empty() {
                companies.remove(&company.cik);
            } else {
                companies.insert(company.cik, Arc::new(company));
            }
        }
        Ok(Arc::new(Panel { revision, companies, holders: OnceLock::new() }))
    }
}
