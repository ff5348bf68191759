//! One caller's sentences, and the batches that threads draw from them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Result, anyhow};
use metrics::counter;
use tokio::sync::oneshot;

use crate::cancellation::catch_panic;
use crate::method::{Candidate, Method, Score, Screened};
use crate::underway::{SENTENCES, Task};

type Reply = oneshot::Sender<Result<Vec<Score>>>;

pub(super) struct Scoring {
    method: Arc<dyn Method>,
    sentences: Vec<String>,
    claimed: AtomicUsize,
    scored: AtomicUsize,
    progress: Task<'static>,
    scores: Vec<OnceLock<Score>>,
    reply: Mutex<Option<Reply>>,
}

impl Scoring {
    pub fn new(method: Arc<dyn Method>, sentences: Vec<String>) -> (Arc<Self>, oneshot::Receiver<Result<Vec<Score>>>) {
        let (reply, outcome) = oneshot::channel();
        let scoring = Self {
            method,
            claimed: AtomicUsize::new(0),
            scored: AtomicUsize::new(0),
            progress: SENTENCES.start(sentences.len() as u64),
            scores: vec![OnceLock::new(); sentences.len()],
            sentences,
            reply: Mutex::new(Some(reply)),
        };
        (Arc::new(scoring), outcome)
    }

    /// Whether it has sentences that no thread has taken, and a caller who still wants them.
    pub fn has_more(&self) -> bool {
        self.claimed.load(Ordering::Relaxed) < self.sentences.len()
            && self.reply().as_ref().is_some_and(|reply| !reply.is_closed())
    }

    pub fn has_method_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.method, &other.method)
    }

    fn reply(&self) -> MutexGuard<'_, Option<Reply>> {
        self.reply.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claim(&self) -> Option<usize> {
        Some(self.claimed.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < self.sentences.len())
    }

    fn record(&self, index: usize, score: Score) {
        self.scores[index].get_or_init(|| score);
        self.progress.advance();
        if self.scored.fetch_add(1, Ordering::AcqRel) + 1 == self.sentences.len() {
            self.answer(Ok(self.scores.iter().filter_map(OnceLock::get).cloned().collect()));
        }
    }

    fn answer(&self, outcome: Result<Vec<Score>>) {
        if let Some(reply) = self.reply().take() {
            let _ = reply.send(outcome);
        }
    }
}

/// Sentences that passed screening, from any number of callers of one method.
pub(super) struct Batch {
    method: Arc<dyn Method>,
    candidates: Vec<Candidate>,
    places: Vec<(Arc<Scoring>, usize)>,
    tokens: usize,
    screened: usize,
}

impl Batch {
    pub fn starting_with(first: &Arc<Scoring>) -> Self {
        let method = first.method.clone();
        let mut batch = Self { method, candidates: Vec::new(), places: Vec::new(), tokens: 0, screened: 0 };
        batch.fill_from(first);
        batch
    }

    pub fn is_full(&self) -> bool {
        let tokens = self.method.info().precision.batch_tokens();
        // The second bound is on the time that a thread spends screening before it looks for a waiting request.
        self.tokens >= tokens || self.screened >= 2 * tokens
    }

    pub fn fill_from(&mut self, scoring: &Arc<Scoring>) {
        while !self.is_full()
            && let Some(index) = scoring.claim()
        {
            self.screened += 1;
            match catch_panic(|| self.method.screen(&scoring.sentences[index])) {
                Ok(Screened::Dropped(score)) => scoring.record(index, score),
                Ok(Screened::Passed(candidate)) => {
                    self.tokens += candidate.tokens.len();
                    self.candidates.push(candidate);
                    self.places.push((scoring.clone(), index));
                }
                Err(error) => return scoring.answer(Err(error)),
            }
        }
    }

    pub fn run(self) {
        let method = self.method.info().method.as_str();
        counter!("sdglens_sentences_total", "method" => method).increment(self.screened as u64);
        counter!("sdglens_tokens_total", "method" => method).increment(self.tokens as u64);
        if self.candidates.is_empty() {
            return;
        }
        match catch_panic(|| self.method.score(&self.candidates)) {
            Ok(scores) => {
                self.places.iter().zip(scores).for_each(|((scoring, index), score)| scoring.record(*index, score))
            }
            Err(error) => self.places.iter().for_each(|(scoring, _)| scoring.answer(Err(anyhow!("{error:#}")))),
        }
    }
}
