//! The loaded methods, and the one thread pool on which documents are read and scored.

mod load;
mod pool;
mod scoring;
#[cfg(test)]
mod tests;

use std::num::NonZero;
use std::sync::Arc;

use anyhow::{Context, Result};
use metrics::counter;
use tokio::sync::{oneshot, watch};
use tokio_util::sync::CancellationToken;

pub use load::{Settings, Unavailable};
pub use pool::Priority;

use crate::cancellation;
use crate::domain::MethodName;
use crate::method::{Method, MethodInfo, Score};
use pool::{Pool, Work};
use scoring::Scoring;

type Slot = watch::Receiver<Result<Arc<dyn Method>, Unavailable>>;

/// Cheap to clone. The threads end with the last clone.
#[derive(Clone)]
pub struct Engine {
    pool: Arc<Pool>,
    slots: [Slot; MethodName::ALL.len()],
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
        let settings = settings.clone();
        let loader = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        loader.spawn(move || load::all(wanted, &settings));
        Ok(Self { pool, slots })
    }

    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The method as it stands now.
    pub fn scorer(&self, name: MethodName) -> Result<Scorer, Unavailable> {
        let method = self.slots[name as usize].borrow().clone().map_err(Unavailable::with_download)?;
        Ok(Scorer { pool: self.pool.clone(), method })
    }

    /// The method, once it has loaded or failed to.
    pub async fn wait_for(&self, name: MethodName) -> Result<Scorer, Unavailable> {
        let mut slot = self.slots[name as usize].clone();
        // The loader sends each method's outcome before it hangs up, so a closed channel holds that outcome too.
        let _ = slot.wait_for(|state| !state.as_ref().is_err_and(Unavailable::is_passing)).await;
        self.scorer(name)
    }

    /// Runs other heavy work, such as reading a filing, off the async runtime. A panic becomes an error.
    /// Dropping the future stops the work at its next checkpoint.
    pub async fn run<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        counter!("sdglens_engine_tasks_total").increment(1);
        let ((sender, result), token) = (oneshot::channel(), CancellationToken::new());
        let _cancel_on_leaving = token.clone().drop_guard();
        let task = move || {
            if !sender.is_closed() {
                let _ = sender.send(cancellation::run(token, work));
            }
        };
        self.pool.submit(priority, Work::Task(Box::new(task)));
        result.await.context("the engine has stopped")?
    }
}

/// A loaded method.
#[derive(Clone)]
pub struct Scorer {
    pool: Arc<Pool>,
    method: Arc<dyn Method>,
}

impl Scorer {
    pub fn info(&self) -> &MethodInfo {
        self.method.info()
    }

    /// A score for each sentence, in order. Dropping the future cancels what has not started.
    pub async fn score(&self, sentences: Vec<String>, priority: Priority) -> Result<Vec<Score>> {
        if sentences.is_empty() {
            return Ok(Vec::new());
        }
        let (scoring, outcome) = Scoring::new(self.method.clone(), sentences);
        self.pool.submit(priority, Work::Scoring(scoring));
        outcome.await.context("the engine has stopped")?
    }
}
