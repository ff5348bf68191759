//! Extract, score, store: the one way in for filings.

mod fetch;
mod hints;
mod import;
mod known_scores;
mod manifest;
mod market_values;
mod names;
mod sources;
mod unpack;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use anyhow::Result;
use foldhash::HashMap;

pub use fetch::Fetcher;
pub use hints::{Hints, parse_date, parse_sic};
pub use import::{Import, Outcome};
pub use known_scores::KnownScores;
pub use manifest::Manifest;
pub use market_values::{MarketValueTable, UploadReport};
pub use sources::{Entry, Sources};
pub use unpack::read_filing;

use crate::document::{self, Cover, Document, Sentence};
use crate::domain::Cik;
use crate::engine::{Engine, Priority, Scorer};
use crate::method::MethodInfo;
use crate::store::{self, FilingCopy, FilingId, Saved, Scoring, Store, retry_while_down};

/// `None` until it is read from the store.
type CompanyScores = tokio::sync::Mutex<Option<KnownScores>>;

/// Stores filings, and scores them with one model. Cheap to clone.
#[derive(Clone)]
pub struct Ingest {
    engine: Engine,
    scorer: Scorer,
    store: Store,
    /// A company's known scores last while one of its filings is in flight.
    companies: Arc<Mutex<HashMap<Cik, Weak<CompanyScores>>>>,
}

pub struct Added {
    pub saved: Saved,
    /// Supplied facts that the file overruled.
    pub warnings: Vec<String>,
}

impl Ingest {
    pub fn new(engine: Engine, scorer: Scorer, store: Store) -> Self {
        Self { engine, scorer, store, companies: Arc::default() }
    }

    /// How many filings to have in flight, so that no thread waits while one is read or written.
    pub fn concurrency(&self) -> usize {
        self.engine.threads() + 2
    }

    pub fn model(&self) -> &MethodInfo {
        self.scorer.info()
    }

    /// Reads, scores and stores a file. `supplied` fills in what it does not state.
    pub async fn add(&self, file: Vec<u8>, supplied: Cover) -> Result<Added> {
        self.add_document(move || Ok((document::read(&file)?, file)), supplied).await
    }

    /// `read` runs on the engine's threads, and gives the document with its file.
    async fn add_document(
        &self,
        read: impl FnOnce() -> Result<(Document, Vec<u8>)> + Send + 'static,
        supplied: Cover,
    ) -> Result<Added> {
        let pack = move || {
            let (document, file) = read()?;
            anyhow::Ok((FilingCopy::new(&file, &document, supplied)?, document.sentences))
        };
        let (copy, sentences) = self.engine.run(Priority::Bulk, pack).await??;
        let scored = match retry_while_down(|| self.store.would_take_text(&copy)).await? {
            Some(cik) => Some(self.score(cik, sentences).await?),
            None => None,
        };
        let saved = retry_while_down(|| self.store.save(&copy, scored.as_ref().map(|(scoring, _)| scoring))).await?;
        // The text kept may be another copy's, which this model has not seen.
        self.ensure_scored(saved.id).await?;
        Ok(Added { saved, warnings: copy.facts.conflicts() })
    }

    /// While this is held, the company's known scores are read from the store only once.
    pub fn keep_scores_of(&self, cik: Cik) -> impl Send + use<> {
        self.company_scores(cik)
    }

    /// Scores a stored filing, unless this model has, or the filing is gone.
    pub async fn ensure_scored(&self, id: FilingId) -> Result<()> {
        let info = self.scorer.info();
        // Goes round again only if the text was replaced meanwhile.
        while !retry_while_down(|| self.store.is_scored(id, &info.model)).await?
            && let Some(stored) = retry_while_down(|| self.store.text(id, info.method)).await?
        {
            let sentences = self.engine.run(Priority::Bulk, move || stored.text.unpack()).await??;
            let (scoring, _known) = self.score(stored.first_registrant, sentences).await?;
            if retry_while_down(|| self.store.save_scoring(id, &stored.digest, &scoring)).await? {
                break;
            }
        }
        Ok(())
    }

    /// A company's filings take turns, each on all threads, so that each gains from those before it. The caller
    /// keeps the known scores until it has committed, as the store lacks the new ones till then.
    async fn score(&self, cik: Cik, sentences: Vec<Sentence>) -> Result<(Scoring, Arc<CompanyScores>)> {
        let company = self.company_scores(cik);
        let mut turn = company.lock().await;
        let known = match &mut *turn {
            Some(known) => known,
            unread => unread.insert(self.stored_scores(cik).await?),
        };
        let scores = known.score(&sentences, &self.scorer, Priority::Bulk).await?;
        drop(turn);
        let info = self.scorer.info().clone();
        Ok((self.engine.run(Priority::Bulk, move || Scoring::new(info, &sentences, &scores)).await??, company))
    }

    fn company_scores(&self, cik: Cik) -> Arc<CompanyScores> {
        let mut companies = self.companies.lock().unwrap_or_else(PoisonError::into_inner);
        companies.retain(|_, scores| scores.strong_count() > 0);
        let scores = companies.get(&cik).and_then(Weak::upgrade).unwrap_or_default();
        companies.insert(cik, Arc::downgrade(&scores));
        scores
    }

    async fn stored_scores(&self, cik: Cik) -> Result<KnownScores> {
        let stored = retry_while_down(|| self.store.scored_texts(cik, &self.scorer.info().model)).await?;
        let unpack = move || {
            let mut known = KnownScores::default();
            for (text, scores) in stored {
                known.learn(text.unpack()?.into_iter().map(|sentence| sentence.text).zip(scores.unpack()?));
            }
            Ok(known)
        };
        self.engine.run(Priority::Bulk, unpack).await?
    }
}

/// Whether the next filing would fail in the same way, so that bulk work should stop.
pub fn is_fatal(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(store::Error::is_unavailable)
}
