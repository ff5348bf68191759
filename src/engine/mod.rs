//! The loaded methods, and the one thread pool on which documents are read and scored.

mod load;
mod pool;
mod scorer;
mod scoring;
#[cfg(test)]
mod tests;

use std::num::NonZero;
use std::sync::Arc;

use anyhow::Result;
use tokio::sync::{OnceCell, watch};

pub use load::{SEARCH_FOLDER, Settings, TAGGER_FOLDER, Unavailable};
pub use pool::Priority;
pub use scorer::Scorer;

use crate::domain::MethodName;
use crate::method::meaning::Embedder;
use pool::Pool;
use scorer::Models;

type Slot = watch::Receiver<Result<Arc<Models>, Unavailable>>;

/// Cheap to clone. The threads end with the last clone.
#[derive(Clone)]
pub struct Engine {
    pool: Arc<Pool>,
    slots: [Slot; MethodName::ALL.len()],
    embedder: Arc<OnceCell<Arc<Embedder>>>,
    settings: Arc<Settings>,
}

impl Engine {
    /// Returns at once. The methods load in the background, `standard` first.
    pub fn start(settings: &Settings, methods: &[MethodName]) -> Result<Self> {
        let threads = settings.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pool = Arc::new(Pool::start(threads)?);
        let mut wanted = Vec::new();
        let slots = MethodName::ALL.map(|name| {
            if !methods.contains(&name) {
                return watch::channel(Err(Unavailable::NotLoaded(name))).1;
            }
            let (sender, slot) = watch::channel(Err(Unavailable::Loading(name, None)));
            wanted.push((name, sender));
            slot
        });
        let settings = Arc::new(settings.clone());
        let engine = Self { pool, slots, embedder: Arc::default(), settings: settings.clone() };
        let loader = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        loader.spawn(move || load::all(wanted, &settings));
        Ok(engine)
    }

    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The method as it stands now.
    pub fn scorer(&self, name: MethodName) -> Result<Scorer, Unavailable> {
        let models = self.slots[name as usize].borrow().clone().map_err(Unavailable::with_download)?;
        Ok(Scorer { pool: self.pool.clone(), models })
    }

    /// The method, once it has loaded or failed to.
    pub async fn wait_for(&self, name: MethodName) -> Result<Scorer, Unavailable> {
        let mut slot = self.slots[name as usize].clone();
        // The loader sends each method's outcome before it hangs up, so a closed channel holds that outcome too.
        let _ = slot.wait_for(|state| !state.as_ref().is_err_and(Unavailable::is_passing)).await;
        self.scorer(name)
    }

    /// Loaded at first use, as most commands never search.
    pub async fn embedder(&self) -> Result<Arc<Embedder>, Unavailable> {
        let settings = self.settings.clone();
        let load = async || tokio::task::spawn_blocking(move || load::embedder(&settings).map(Arc::new)).await?;
        self.embedder.get_or_try_init(load).await.cloned().map_err(|error| Unavailable::Search(error.into()))
    }

    /// Runs other heavy work, such as reading a filing, off the async runtime. A panic becomes an error.
    /// Dropping the future stops the work at its next checkpoint.
    pub async fn run<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        self.pool.run(priority, work).await
    }
}
