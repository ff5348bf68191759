//! Heavy requests run on threads of their own, so that the async runtime and the cores are free for cheap ones.

use anyhow::{Result, anyhow};
use axum::body::Body;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use crate::{cancellation, niceness};

/// Enough to be worth a thread.
const PIECE_BYTES: usize = 256 << 10;

/// `work` may compute for as long as it likes. Dropping the future stops it at its next wait or checkpoint.
pub async fn run<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Result<T> {
    let (runtime, token) = (Handle::current(), CancellationToken::new());
    let _cancel_on_leaving = token.clone().drop_guard();
    let work = token.clone().run_until_cancelled_owned(work.in_current_span());
    let run = move || {
        niceness::mark_heavy_thread();
        cancellation::run(token, || runtime.block_on(work))
    };
    // A thread of tokio's would keep the niceness. Waiting on one makes a stopping runtime wait for the work too.
    let ended = tokio::task::spawn_blocking(|| std::thread::spawn(run).join()).await?;
    ended.map_err(|_| anyhow!("the request's thread failed"))??.ok_or_else(|| anyhow!("the request was cancelled"))
}

/// For a body that is made as it is sent. Each piece is heavy work, and `held` is kept until the last is made.
pub fn stream(body: Body, held: impl Send + 'static) -> Body {
    let pieces = stream::try_unfold((body.into_data_stream().fuse(), held), |(mut chunks, held)| async {
        let next_piece = async move {
            let mut piece = Vec::new();
            while piece.len() < PIECE_BYTES
                && let Some(chunk) = chunks.try_next().await?
            {
                piece.extend_from_slice(&chunk);
            }
            anyhow::Ok((!piece.is_empty()).then_some((piece, (chunks, held))))
        };
        run(next_piece).await?
    });
    Body::from_stream(pieces)
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    /// The test's runtime has one thread, so it ends only if the endless loop is elsewhere and then stops.
    #[tokio::test]
    async fn endless_work_leaves_the_runtime_free_and_stops_when_its_caller_leaves() {
        let ((started, has_started), (alive, has_ended)) = (oneshot::channel(), oneshot::channel::<()>());
        let caller = tokio::spawn(run::<()>(async move {
            let _alive = alive;
            started.send(()).unwrap();
            loop {
                cancellation::checkpoint();
            }
        }));
        has_started.await.unwrap();
        caller.abort();
        assert!(has_ended.await.is_err());
    }

    #[tokio::test]
    async fn a_stream_that_fails_half_way_does_not_pass_for_whole() {
        let chunks = || stream::repeat_with(|| anyhow::Ok(vec![7; 1000])).take(600);
        let read = |body| axum::body::to_bytes(stream(body, ()), usize::MAX);
        assert_eq!(read(Body::from_stream(chunks())).await.unwrap(), vec![7; 600_000]);
        assert!(read(Body::from_stream(chunks().chain(stream::iter([Err(anyhow!("lost"))])))).await.is_err());
    }
}
