//! Receiving a body, within the size of a filing, the memory that all bodies share, and the server's patience.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use axum::http::{HeaderMap, header};
use futures_util::TryStreamExt;
use metrics::{Gauge, gauge};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::problem::{Problem, Result};
use crate::document::{MAX_BYTES, ReadError};

/// A client that sends fewer bytes a second than this runs out of time.
const SLOWEST: f64 = 10_000.0;

/// Taken as bytes arrive, so that a length which is only declared costs nothing.
pub struct Memory {
    shared: Arc<Semaphore>,
    /// Lets one body at a time finish beyond the shared memory, as all could otherwise be stuck half way.
    overdraft: Arc<Semaphore>,
    used: Gauge,
}

/// One body's part of the memory.
pub struct Share {
    shared: Option<OwnedSemaphorePermit>,
    overdraft: Option<OwnedSemaphorePermit>,
    bytes: u32,
    used: Gauge,
}

pub struct Receiver {
    chunks: BodyDataStream,
    bytes: Vec<u8>,
    declared: usize,
    has_ended: bool,
    /// Spent by waiting for the client, and earned back by each byte, up to `timeout`.
    patience: Duration,
    timeout: Duration,
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        let (shared, overdraft) = (Semaphore::new(bytes).into(), Semaphore::new(1).into());
        Self { shared, overdraft, used: gauge!("sdglens_body_memory_bytes") }
    }

    async fn grow(&self, share: &mut Share, bytes: u32) -> anyhow::Result<()> {
        if share.overdraft.is_none() {
            tokio::select! {
                biased;
                more = self.shared.clone().acquire_many_owned(bytes) => match &mut share.shared {
                    Some(held) => held.merge(more?),
                    none => *none = Some(more?),
                },
                overdraft = self.overdraft.clone().acquire_owned() => share.overdraft = Some(overdraft?),
            }
        }
        share.bytes += bytes;
        self.used.increment(bytes);
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.used.decrement(self.bytes);
    }
}

impl Receiver {
    /// A body that declares too great a length is refused before any of it is read.
    pub fn new(headers: &HeaderMap, body: Body, timeout: Duration) -> Result<Self> {
        if headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
            return Err(Problem::Multipart);
        }
        let declared = usize::try_from(body.size_hint().lower()).ok().filter(|&length| length <= MAX_BYTES);
        let (declared, chunks) = (declared.ok_or(ReadError::TooLarge)?, body.into_data_stream());
        Ok(Self { chunks, bytes: Vec::new(), declared, has_ended: false, patience: timeout, timeout })
    }

    /// Reads about that far, outside the shared memory.
    pub async fn ends_within(&mut self, length: usize) -> Result<bool> {
        while self.declared.max(self.bytes.len()) <= length
            && let Some(chunk) = self.next().await?
        {
            self.bytes.extend_from_slice(&chunk);
        }
        Ok(self.has_ended)
    }

    pub async fn finish(mut self, memory: &Memory) -> Result<(Vec<u8>, Share)> {
        let mut share = Share { shared: None, overdraft: None, bytes: 0, used: memory.used.clone() };
        self.bytes.reserve_exact(self.declared.saturating_sub(self.bytes.len()));
        while !self.has_ended
            && let Some(chunk) = self.next().await?
        {
            if self.bytes.len() + chunk.len() > MAX_BYTES {
                return Err(ReadError::TooLarge.into());
            }
            memory.grow(&mut share, chunk.len() as u32).await?;
            self.bytes.extend_from_slice(&chunk);
        }
        Ok((self.bytes, share))
    }

    async fn next(&mut self) -> Result<Option<Bytes>> {
        let start = Instant::now();
        let chunk = tokio::time::timeout(self.patience, self.chunks.try_next()).await.map_err(|_| Problem::TooSlow)?;
        let chunk = chunk.map_err(|error| Problem::BadRequest(format!("the body broke off: {error}")))?;
        let earned = Duration::from_secs_f64(chunk.as_ref().map_or(0, Bytes::len) as f64 / SLOWEST);
        self.patience = (self.patience.saturating_sub(start.elapsed()) + earned).min(self.timeout);
        self.has_ended = chunk.is_none();
        Ok(chunk)
    }
}

/// Keeps `held` for as long as any part of the bytes is in use.
pub fn owning<B: AsRef<[u8]> + Send + 'static>(bytes: B, held: impl Send + 'static) -> Bytes {
    struct Owner<B, H>(B, H);
    impl<B: AsRef<[u8]>, H> AsRef<[u8]> for Owner<B, H> {
        fn as_ref(&self) -> &[u8] {
            self.0.as_ref()
        }
    }
    Bytes::from_owner(Owner(bytes, held))
}
