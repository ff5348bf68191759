//! Every filing's facts and counts, held in memory so that an aggregate reads no rows. It is only a copy: each use
//! first asks the store for its revision, and reloads the companies that have changed.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use tokio::sync::{Mutex, watch};

use super::BadQuestion;
use crate::domain::{CompanyId, normal_ticker};
use crate::store::{self, FilingId, Store, StoredCompany, StoredFiling, on_reserved_connections};

#[derive(Default)]
pub struct Panel {
    revision: i64,
    companies: BTreeMap<CompanyId, Arc<StoredCompany>>,
    holders: OnceLock<HashMap<String, CompanyId>>,
    successors: OnceLock<HashMap<CompanyId, CompanyId>>,
    by_slug: OnceLock<HashMap<CompanyId, Vec<CompanyId>>>,
}

impl Panel {
    /// It has all that was committed up to this one, and perhaps some that was later.
    pub fn revision(&self) -> i64 {
        self.revision
    }

    /// By id.
    pub fn companies(&self) -> impl Iterator<Item = &StoredCompany> {
        self.companies.values().map(AsRef::as_ref)
    }

    /// A predecessor that has no later filings of its own goes on as its successor.
    pub fn company(&self, id: CompanyId) -> Option<&StoredCompany> {
        self.companies.get(&id).map(AsRef::as_ref).or_else(|| self.successor(id))
    }

    fn successor(&self, id: CompanyId) -> Option<&StoredCompany> {
        let successors = self.successors.get_or_init(|| {
            self.companies().flat_map(|one| one.predecessors.iter().map(|&earlier| (earlier, one.id))).collect()
        });
        self.companies.get(successors.get(&id)?).map(AsRef::as_ref)
    }

    /// The filing, with the company under which that registrant's part in it is counted.
    pub fn filing(&self, registrant: CompanyId, id: FilingId) -> Option<(&StoredCompany, &StoredFiling)> {
        let mut companies = [self.company(registrant), self.successor(registrant)].into_iter().flatten();
        companies.find_map(|company| Some((company, company.filing(id)?)))
    }

    /// The company that has had the ticker most lately. One with no CIK may have it on another country's exchange.
    pub fn holder(&self, ticker: &str) -> Option<&StoredCompany> {
        let holders = self.holders.get_or_init(|| {
            let mut held = Vec::new();
            for company in self.companies() {
                // A subsidiary can list its parent's ticker on their joint filing.
                let files_first = company.filings.last().is_some_and(|filing| filing.is_first_registrant);
                held.extend(
                    company
                        .held_tickers
                        .iter()
                        .map(|(ticker, until)| ((company.id.cik().is_some(), until), files_first, company.id, ticker)),
                );
            }
            held.sort_unstable();
            held.into_iter().map(|(_, _, id, ticker)| (normal_ticker(ticker), id)).collect()
        });
        self.company(*holders.get(&normal_ticker(ticker))?)
    }

    /// The companies whose names give this slug.
    pub fn namesakes(&self, slug: CompanyId) -> Vec<&StoredCompany> {
        let by_slug = self.by_slug.get_or_init(|| {
            let mut by_slug = HashMap::<_, Vec<_>>::new();
            let slugs = self.companies().filter_map(|one| Some((CompanyId::of_name(one.name.as_ref()?)?, one.id)));
            slugs.for_each(|(slug, id)| by_slug.entry(slug).or_default().push(id));
            by_slug
        });
        by_slug.get(&slug).into_iter().flatten().filter_map(|&id| self.company(id)).collect()
    }

    /// By id or ticker.
    pub fn find(&self, name: &str) -> Option<&StoredCompany> {
        name.to_lowercase().parse().ok().and_then(|id| self.company(id)).or_else(|| self.holder(name))
    }

    pub fn require(&self, name: &str) -> Result<&StoredCompany, BadQuestion> {
        self.find(name).ok_or_else(|| BadQuestion::NoSuchCompany(name.into()))
    }
}

/// Keeps a panel current. Cheap to clone.
#[derive(Clone)]
pub struct Panels {
    store: Store,
    latest: watch::Sender<Arc<Panel>>,
    refreshing: Arc<Mutex<()>>,
}

impl Panels {
    pub fn new(store: Store) -> Self {
        Self { store, latest: watch::Sender::default(), refreshing: Arc::default() }
    }

    /// With all that was committed before the call.
    pub async fn current(&self) -> store::Result<Arc<Panel>> {
        // All reads can wait for this, so it must not run at the pace of a heavy caller, nor stop when one leaves.
        let task = tokio::spawn(on_reserved_connections(self.clone().catch_up()));
        task.await.map_err(store::Error::of_stopped_task)?
    }

    async fn catch_up(self) -> store::Result<Arc<Panel>> {
        let known = self.latest.borrow().clone();
        let revision = self.store.revision().await?;
        if revision == known.revision {
            return Ok(known);
        }
        let _refreshing = self.refreshing.lock().await;
        let latest = self.latest.borrow().clone();
        // One refresh serves all who waited for it.
        if (known.revision..=latest.revision).contains(&revision) {
            return Ok(latest);
        }
        let refreshed = self.refreshed(&latest).await?;
        self.latest.send_replace(refreshed.clone());
        Ok(refreshed)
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
                companies.remove(&company.id);
            } else {
                companies.insert(company.id, Arc::new(company));
            }
        }
        Ok(Arc::new(Panel { revision, companies, ..Panel::default() }))
    }
}
