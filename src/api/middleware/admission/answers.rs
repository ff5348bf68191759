//! The memory of answers that are built, and wait for their clients to read them.

use std::sync::Arc;

use anyhow::Context;
use axum::body::to_bytes;
use axum::response::Response;
use metrics::{Counter, Gauge, counter, gauge};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::body::owning;
use crate::api::problem::{Problem, Result};

/// An answer up to this size is less than its connection's buffer, and the connections are limited.
const SMALL_BYTES: usize = 64 << 10;
const NAME: &str = "answers";

/// Cheap to clone.
#[derive(Clone)]
pub struct Answers {
    shared: Arc<Semaphore>,
    /// Lets one answer at a time go beyond the shared memory, so that none is too large ever to be sent.
    overdraft: Arc<Semaphore>,
    used: Gauge,
    refused: Counter,
}

/// One answer's part of the memory.
struct Share {
    _permit: OwnedSemaphorePermit,
    bytes: f64,
    used: Gauge,
}

impl Answers {
    pub fn new(bytes: usize) -> Self {
        Self {
            shared: Semaphore::new(bytes).into(),
            overdraft: Semaphore::new(1).into(),
            used: gauge!("sdglens_answer_memory_bytes"),
            refused: counter!("sdglens_queue_refusals_total", "queue" => NAME),
        }
    }

    /// Counts the body until its last byte is sent. One with no room is refused: to wait would keep it in memory too.
    pub async fn hold(&self, response: Response) -> Result<Response> {
        let share = |bytes| {
            let share = self.share(bytes).ok_or(Problem::Busy(NAME));
            share.inspect_err(|_| self.refused.increment(1))
        };
        keeping(response, share).await
    }

    /// An answer must leave as much free as it takes. So large ones, however many, leave room for smaller ones.
    fn share(&self, bytes: usize) -> Option<Share> {
        let twice = u32::try_from(2 * bytes).ok();
        let twice = twice.and_then(|twice| self.shared.clone().try_acquire_many_owned(twice).ok());
        let half = twice.and_then(|mut twice| twice.split(bytes));
        let permit = half.or_else(|| self.overdraft.clone().try_acquire_owned().ok())?;
        self.used.increment(bytes as f64);
        Some(Share { _permit: permit, bytes: bytes as f64, used: self.used.clone() })
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.used.decrement(self.bytes);
    }
}

/// Unless the body is small, keeps what `take` gives for its length until the last byte has been sent.
pub async fn keeping<T: Send + 'static>(response: Response, take: impl FnOnce(usize) -> Result<T>) -> Result<Response> {
    let (parts, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.context("cannot read the response")?;
    let length = bytes.len();
    let bytes = if length > SMALL_BYTES { owning(bytes, take(length)?) } else { bytes };
    Ok(Response::from_parts(parts, bytes.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_answers_stop_short_of_the_budget_and_leave_room_for_small_ones() {
        let answers = Answers::new(100);
        let take_all = |bytes| Vec::from_iter(std::iter::from_fn(|| answers.share(bytes)));
        // Four leave 20 free, and the fifth has the overdraft.
        let large = take_all(20);
        assert_eq!((large.len(), take_all(2).len()), (5, 9));
        drop(large);
        assert_eq!(take_all(1000).len(), 1);
        assert_eq!(take_all(20).len(), 5);
    }
}
