//! All vectors, held in memory, and the making of those that are missing.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use foldhash::HashMap;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::{Mutex, watch};

use crate::analytics::{Panel, Panels};
use crate::domain::MethodName;
use crate::engine::{Engine, Priority};
use crate::method::meaning::{Embedder, Vector};
use crate::store::{self, Entry, FilingId, FilingVectors, Store, StoredCompany, StoredFiling, repeat};
use crate::train::labels::sentence_number;

const PAUSE: Duration = Duration::from_secs(1);
/// Bounds the time that a query takes, and the memory of its rows.
const FILINGS_A_READ: usize = 1024;
/// About one batch, so that a waiting request is soon served.
const SENTENCES_A_TASK: usize = 8;

/// One method's.
#[derive(Clone, Default)]
pub struct Held(HashMap<FilingId, FilingVectors>);

/// Cheap to clone.
#[derive(Clone)]
pub struct Vectors {
    pub(super) store: Store,
    engine: Engine,
    held: [watch::Sender<Arc<Held>>; MethodName::ALL.len()],
    reading: Arc<Mutex<()>>,
}

impl Held {
    /// `None` unless they are of the filing's present scoring.
    pub fn of(&self, filing: &StoredFiling, method: MethodName) -> Option<&FilingVectors> {
        self.0.get(&filing.id).filter(|own| filing.scored(method).is_some_and(|scored| scored.serial == own.serial))
    }

    /// Whether it has disclosures, and no vectors for them.
    pub fn lacks(&self, filing: &StoredFiling, method: MethodName) -> bool {
        self.of(filing, method).is_none() && filing.scored(method).is_some_and(|scored| !scored.counts.cells.is_empty())
    }
}

impl Vectors {
    pub fn new(store: Store, engine: Engine) -> Self {
        Self { store, engine, held: Default::default(), reading: Arc::default() }
    }

    pub(super) fn held(&self, method: MethodName) -> Arc<Held> {
        self.held[method as usize].borrow().clone()
    }

    /// The map is copied only if a search is reading it.
    fn change(&self, method: MethodName, change: impl FnOnce(&mut HashMap<FilingId, FilingVectors>)) {
        self.held[method as usize].send_modify(|held| change(&mut Arc::make_mut(held).0));
    }

    /// Takes in what any process has stored for these filings.
    pub(super) async fn read(&self, method: MethodName, space: &str, filings: &[&StoredFiling]) -> store::Result<()> {
        for filings in filings.chunks(FILINGS_A_READ) {
            let _reading = self.reading.lock().await;
            let ids = self.lacking(method, filings.iter().copied()).into_iter().map(|filing| filing.id);
            let found = self.store.vectors(method, space, &Vec::from_iter(ids)).await?;
            self.change(method, |held| held.extend(found));
        }
        Ok(())
    }

    pub(super) fn lacking<'a>(
        &self,
        method: MethodName,
        filings: impl IntoIterator<Item = &'a StoredFiling>,
    ) -> Vec<&'a StoredFiling> {
        let held = self.held(method);
        filings.into_iter().filter(|filing| held.lacks(filing, method)).collect()
    }

    pub async fn keep_current(&self, panels: &Panels) {
        let done = watch::Sender::new(None);
        repeat(PAUSE, "make the vectors of search by meaning", || async {
            let panel = panels.current().await?;
            if *done.borrow() != Some(panel.revision()) {
                for method in MethodName::ALL {
                    self.catch_up(&panel, method).await?;
                }
                done.send_replace(Some(panel.revision()));
            }
            Ok(())
        })
        .await
    }

    async fn catch_up(&self, panel: &Panel, method: MethodName) -> Result<()> {
        let filings = || panel.companies().flat_map(|company| &company.filings);
        let lacking = self.lacking(method, filings());
        if !lacking.is_empty() {
            let embedder = self.engine.embedder().await?;
            self.read(method, embedder.space(), &lacking).await?;
            for company in panel.companies() {
                self.make(company, method, &embedder).await?;
            }
        }
        let stored: foldhash::HashSet<_> = filings().map(|filing| filing.id).collect();
        self.change(method, |held| held.retain(|id, _| stored.contains(id)));
        Ok(())
    }

    /// A sentence that the company has said before is not encoded again.
    async fn make(&self, company: &StoredCompany, method: MethodName, embedder: &Arc<Embedder>) -> Result<()> {
        // Another server may have made them meanwhile.
        self.read(method, embedder.space(), &self.lacking(method, &company.filings)).await?;
        let lacking = self.lacking(method, &company.filings);
        if lacking.is_empty() {
            return Ok(());
        }
        let mut known = self.known(company);
        for (id, scored) in lacking.into_iter().rev().filter_map(|filing| Some((filing.id, filing.scored(method)?))) {
            let rows = self.store.disclosures(method, &[id]).await?.remove(&id).map(|own| own.rows).unwrap_or_default();
            let (mut entries, mut unknown) = (Vec::new(), indexmap::IndexMap::new());
            for row in rows {
                let digest = sentence_number(&row.text);
                entries.push(Entry { index: row.hit.index, traits: row.hit.traits, digest });
                unknown.extend((!known.contains_key(&digest)).then_some((digest, row.text)));
            }
            let (digests, texts): (Vec<_>, Vec<_>) = unknown.into_iter().unzip();
            known.extend(digests.into_iter().zip(self.encode(texts, embedder).await?));
            let vectors = entries.iter().map(|entry| known[&entry.digest]).collect();
            // Rows of a later scoring do no harm under this serial, which is then neither saved nor asked for.
            let own = FilingVectors { serial: scored.serial, entries: entries.into(), vectors };
            self.store.save_vectors(method, embedder.space(), id, &own).await?;
            self.change(method, |held| drop(held.insert(id, own)));
        }
        Ok(())
    }

    /// By digest, under any method, and of earlier scorings too.
    fn known(&self, company: &StoredCompany) -> HashMap<u64, Vector> {
        let held = MethodName::ALL.map(|method| self.held(method));
        let own = held.iter().flat_map(|held| company.filings.iter().filter_map(|filing| held.0.get(&filing.id)));
        own.flat_map(|own| own.entries.iter().map(|entry| entry.digest).zip(own.vectors.iter().copied())).collect()
    }

    async fn encode(&self, texts: Vec<String>, embedder: &Arc<Embedder>) -> Result<Vec<Vector>> {
        let encode = |part: Vec<String>| {
            let embedder = embedder.clone();
            self.engine.run(Priority::Bulk, move || embedder.sentences(part.iter().map(String::as_str)))
        };
        let parts = stream::iter(texts).chunks(SENTENCES_A_TASK).map(encode).buffered(2 * self.engine.threads());
        parts.map(Result::flatten).try_concat().await
    }
}
