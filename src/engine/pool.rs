//! Worker threads over two queues. Each runs whole batches by itself, so they meet only to take work.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use metrics::counter;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::scoring::{Batch, Scoring};
use crate::method::{Method, Score};
use crate::{cancellation, niceness};

/// Without a turn of their own, jobs would stand still for as long as requests keep coming.
const BULK_TURN: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// Someone is waiting for the answer.
    Request,
    /// Gives way to requests, but for one turn in `BULK_TURN`.
    Bulk,
}

pub(super) enum Work {
    Task(Box<dyn FnOnce() + Send>),
    Scoring(Arc<Scoring>),
}

pub(super) struct Pool {
    shared: Arc<Shared>,
    threads: usize,
}

#[derive(Default)]
struct Shared {
    queues: Mutex<Queues>,
    work_arrived: Condvar,
}

#[derive(Default)]
struct Queues {
    by_priority: [VecDeque<Work>; 2],
    turns: usize,
    closed: bool,
}

impl Pool {
    pub fn start(threads: usize) -> Result<Self> {
        let pool = Self { shared: Arc::default(), threads };
        for number in 0..threads {
            let shared = pool.shared.clone();
            // The matrix libraries split work over the rayon pool that calls them. A pool of one keeps it on this thread.
            let alone = rayon::ThreadPoolBuilder::new().num_threads(1).thread_name(move |_| format!("engine-{number}"));
            alone.start_handler(|_| niceness::mark_heavy_thread()).build()?.spawn(move || shared.serve());
        }
        Ok(pool)
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub async fn run<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        counter!("sdglens_engine_tasks_total").increment(1);
        self.run_uncounted(priority, work).await
    }

    /// For a step of scoring, which has counters of its own.
    pub async fn run_uncounted<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let ((sender, result), token) = (oneshot::channel(), CancellationToken::new());
        let _cancel_on_leaving = token.clone().drop_guard();
        let task = move || {
            if !sender.is_closed() {
                let _ = sender.send(cancellation::run(token, work));
            }
        };
        self.submit(priority, Work::Task(Box::new(task)));
        result.await.context("the engine has stopped")?
    }

    pub async fn score(
        &self,
        method: Arc<dyn Method>,
        sentences: Vec<String>,
        priority: Priority,
    ) -> Result<Vec<Score>> {
        if sentences.is_empty() {
            return Ok(Vec::new());
        }
        let (scoring, outcome) = Scoring::new(method, sentences);
        self.submit(priority, Work::Scoring(scoring));
        outcome.await.context("the engine has stopped")?
    }

    pub fn submit(&self, priority: Priority, work: Work) {
        self.shared.lock().by_priority[priority as usize].push_back(work);
        self.shared.work_arrived.notify_one();
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.work_arrived.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        while let Some((priority, work)) = self.next() {
            match work {
                Work::Task(task) => task(),
                Work::Scoring(first) => {
                    // Its other sentences may be enough for one more thread.
                    self.work_arrived.notify_one();
                    let mut batch = Batch::starting_with(&first);
                    while !batch.is_full()
                        && let Some(other) = self.next_like(priority, &first)
                    {
                        batch.fill_from(&other);
                    }
                    batch.run();
                }
            }
        }
    }

    /// Waits for work. A scoring stays queued, at the back, so that a long one holds up no short one.
    fn next(&self) -> Option<(Priority, Work)> {
        let mut queues = self.lock();
        queues.turns = (queues.turns + 1) % BULK_TURN;
        let order =
            if queues.turns == 0 { [Priority::Bulk, Priority::Request] } else { [Priority::Request, Priority::Bulk] };
        while !queues.closed {
            for priority in order {
                let queue = &mut queues.by_priority[priority as usize];
                while let Some(work) = queue.pop_front() {
                    match &work {
                        Work::Scoring(scoring) if !scoring.has_more() => continue,
                        Work::Scoring(scoring) => queue.push_back(Work::Scoring(scoring.clone())),
                        Work::Task(_) => {}
                    }
                    return Some((priority, work));
                }
            }
            queues = self.work_arrived.wait(queues).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Another caller's scoring that can share a batch with `first`.
    fn next_like(&self, priority: Priority, first: &Scoring) -> Option<Arc<Scoring>> {
        self.lock().by_priority[priority as usize].iter().find_map(|work| match work {
            Work::Scoring(other) if other.has_method_of(first) && other.has_more() => Some(other.clone()),
            _ => None,
        })
    }
}
