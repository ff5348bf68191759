//! Extract, score, store: the one way in for filings.

mod choice;
mod correction;
mod fetch;
mod hints;
mod holdings;
mod identity;
mod import;
mod known_scores;
mod manifest;
mod market_values;
mod names;
mod owner;
mod save;
mod sources;
mod unpack;

use std::io::Read;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use anyhow::Result;
use chrono::{DateTime, Utc};
use foldhash::HashMap;

pub use correction::Correction;
pub use fetch::Fetcher;
pub use hints::{Hints, parse_date, parse_sic, parse_year};
pub use holdings::{HoldingList, read_holdings};
pub use identity::{FilingCopy, Intent, Refusal, Supplied};
pub use import::{Import, Outcome};
pub use known_scores::KnownScores;
pub use manifest::Manifest;
pub use market_values::{MarketValueTable, UploadReport};
pub use owner::identify_owners;
pub use save::{SaveOutcome, Saved};
pub use sources::{Entry, Sources};
pub use unpack::read_filing;

use crate::analytics::Panels;
use crate::document::{self, Document, Sentence, Table};
use crate::domain::CompanyId;
use crate::engine::{Engine, Priority, Scorer};
use crate::method::{MethodInfo, Passage, figures};
use crate::store::{self, FilingId, Scoring, Store, retry_while_down};

/// `None` until it is read from the store.
type CompanyScores = tokio::sync::Mutex<Option<KnownScores>>;

/// Stores filings, and scores them with one model. Cheap to clone.
#[derive(Clone)]
pub struct Ingest {
    engine: Engine,
    scorer: Scorer,
    store: Store,
    /// Read only to find whose a file is.
    panels: Panels,
    /// A company's known scores last while one of its filings is in flight.
    companies: Arc<Mutex<HashMap<CompanyId, Weak<CompanyScores>>>>,
    /// When the command or job began. What one stores is no background against which the rest of it could be news.
    batch: DateTime<Utc>,
}

pub struct Added {
    pub saved: Saved,
    /// Supplied facts that the file overruled, and what of it could not be read.
    pub warnings: Vec<String>,
}

impl Ingest {
    pub fn new(engine: Engine, scorer: Scorer, store: Store) -> Self {
        Self { engine, scorer, panels: Panels::new(store.clone()), store, companies: Arc::default(), batch: Utc::now() }
    }

    pub fn in_batch(&self, batch: DateTime<Utc>) -> Self {
        Self { batch, ..self.clone() }
    }

    /// How many filings to have in flight, so that no thread waits while one is read or written.
    pub fn concurrency(&self) -> usize {
        self.engine.threads() + 2
    }

    pub fn model(&self) -> &MethodInfo {
        self.scorer.info()
    }

    /// Reads, scores and stores a file.
    pub async fn add(&self, file: Vec<u8>, mut supplied: Supplied) -> Result<Added> {
        supplied.facts = retry_while_down(|| identify_owners(&supplied.facts, &self.panels)).await??;
        self.add_document(move || Ok((document::read(&file)?, file)), supplied).await
    }

    /// `read` runs on the engine's threads, and gives the document with its file.
    async fn add_document(
        &self,
        read: impl FnOnce() -> Result<(Document, Vec<u8>)> + Send + 'static,
        supplied: Supplied,
    ) -> Result<Added> {
        let (drops_original, batch) = (!self.store.keeps_originals(), Some(self.batch));
        let added = self.save(read, Supplied { drops_original, batch, ..supplied }).await?;
        // The text kept may be another copy's, which this model has not seen.
        self.bring_up_to_date(added.saved.id).await?;
        Ok(added)
    }

    async fn save(
        &self,
        read: impl FnOnce() -> Result<(Document, Vec<u8>)> + Send + 'static,
        supplied: Supplied,
    ) -> Result<Added> {
        let pack = move || {
            let (document, file) = read()?;
            anyhow::Ok((FilingCopy::new(&file, &document, supplied)??, (document.sentences, document.tables)))
        };
        let (copy, text) = self.engine.run(Priority::Bulk, pack).await??;
        let scored = match retry_while_down(|| copy.would_take_text(&self.store)).await?? {
            Some(company) => Some(self.score(company, text).await?),
            None => None,
        };
        let scoring = scored.as_ref().map(|(scoring, _)| scoring);
        let saved = retry_while_down(|| copy.save(&self.store, self.model().method, scoring)).await??;
        Ok(Added { saved, warnings: [copy.warnings(), copy.content.notes.warnings()].concat() })
    }

    /// While this is held, the company's known scores are read from the store only once.
    pub fn keep_scores_of(&self, company: CompanyId) -> impl Send + use<> {
        self.company_scores(company)
    }

    /// Reads a stored filing again if the reader has improved, and scores it unless this model has, or it is gone.
    pub async fn bring_up_to_date(&self, id: FilingId) -> Result<()> {
        let info = self.scorer.info();
        let outdated = || retry_while_down(|| self.store.outdated(id, &info.model));
        let mut state = outdated().await?;
        // A file that the new reader refuses keeps its text, which is still worth scoring.
        let mut reread = Ok(());
        if state.is_some_and(|state| state.text) {
            reread = self.reread(id).await;
            state = outdated().await?;
        }
        // Goes round again only if the text was replaced meanwhile.
        while state.is_some_and(|state| state.scoring)
            && let Some(stored) = retry_while_down(|| self.store.text(id, info.method)).await?
        {
            let text = self.engine.run(Priority::Bulk, move || stored.text.unpack_with_tables()).await??;
            let (scoring, _known) = self.score(stored.first_registrant, text).await?;
            if retry_while_down(|| self.store.save_scoring(id, &stored.digest, &scoring)).await? {
                break;
            }
            state = outdated().await?;
        }
        reread
    }

    /// The new text and its scores take the old ones' place in one transaction.
    async fn reread(&self, id: FilingId) -> Result<()> {
        let Some(record) = retry_while_down(|| self.store.record(id)).await? else { return Ok(()) };
        let Some((original, _)) = retry_while_down(|| self.store.original(id)).await? else { return Ok(()) };
        let read = move || {
            let mut file = Vec::with_capacity(original.size as usize);
            original.open()?.read_to_end(&mut file)?;
            Ok((document::read(&file)?, file))
        };
        match self.save(read, Supplied::for_rereading(&record)).await {
            Err(error) if matches!(error.downcast_ref(), Some(Refusal::Gone)) => Ok(()),
            saved => saved.map(drop),
        }
    }

    /// A company's filings take turns, each on all threads, so that each gains from those before it. The caller
    /// keeps the known scores until it has committed, as the store lacks the new ones till then.
    async fn score(
        &self,
        company: CompanyId,
        (sentences, tables): (Vec<Sentence>, Vec<Table>),
    ) -> Result<(Scoring, Arc<CompanyScores>)> {
        let find_lines = move || (figures::lines(&sentences, &tables, false), sentences);
        let (lines, sentences) = self.engine.run(Priority::Bulk, find_lines).await?;
        let mentions = self.scorer.figures(lines, Priority::Bulk).await?;
        let shared = self.company_scores(company);
        let mut turn = shared.lock().await;
        let known = match &mut *turn {
            Some(known) => known,
            unread => unread.insert(self.stored_scores(company).await?),
        };
        let scores = known.score(&Passage::all(&sentences), &self.scorer, Priority::Bulk).await?;
        drop(turn);
        let info = self.scorer.info().clone();
        Ok((self.engine.run(Priority::Bulk, move || Scoring::new(info, &sentences, &scores, mentions)).await??, shared))
    }

    fn company_scores(&self, company: CompanyId) -> Arc<CompanyScores> {
        let mut companies = self.companies.lock().unwrap_or_else(PoisonError::into_inner);
        companies.retain(|_, scores| scores.strong_count() > 0);
        let scores = companies.get(&company).and_then(Weak::upgrade).unwrap_or_default();
        companies.insert(company, Arc::downgrade(&scores));
        scores
    }

    async fn stored_scores(&self, company: CompanyId) -> Result<KnownScores> {
        let stored = retry_while_down(|| self.store.scored_texts(company, &self.scorer.info().model)).await?;
        let unpack = move || {
            let mut known = KnownScores::default();
            for (text, scores) in stored {
                known.learn(Passage::all(&text.unpack()?).into_iter().zip(scores.unpack()?));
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
