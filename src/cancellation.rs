//! Stopping a computation that nobody waits for any more.
//!
//! A future stops when it is dropped, but a loop on another thread does not. So a long loop calls [`checkpoint`], which
//! unwinds to the [`run`] around it. That leaves readers and analyses plain functions, with no error of this kind.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use anyhow::{Result, anyhow};
use tokio_util::sync::CancellationToken;

tokio::task_local! {
    static CURRENT: CancellationToken;
}

/// Runs `work` to its end, or to its first checkpoint after `token` is cancelled.
pub fn run<T>(token: CancellationToken, work: impl FnOnce() -> T) -> Result<T> {
    catch_panic(|| Ok(CURRENT.sync_scope(token, work)))
}

/// Does nothing outside [`run`]. Hold no lock across it, as unwinding would poison that.
pub fn checkpoint() {
    if CURRENT.try_with(CancellationToken::is_cancelled) == Ok(true) {
        // Unlike a panic, this prints nothing.
        resume_unwind(Box::new(()));
    }
}

/// One bad input must cost its caller an answer, not everyone a thread.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!("internal error; the log has the details")))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Whether `work` ends early if it is cancelled, and only then.
    pub fn stops<T>(work: impl Fn() -> T) -> bool {
        let cancelled = CancellationToken::new();
        cancelled.cancel();
        run(cancelled, &work).is_err() && run(CancellationToken::new(), &work).is_ok()
    }

    #[test]
    fn work_stops_at_the_first_checkpoint_after_it_is_cancelled_and_later_work_goes_on() {
        let (token, mut steps) = (CancellationToken::new(), 0);
        let work = || {
            for step in 1..=10 {
                checkpoint();
                steps = step;
                if step == 3 {
                    token.cancel();
                }
            }
        };
        assert!(run(token.clone(), work).is_err());
        assert_eq!(steps, 3);
        checkpoint();
        assert!(run(CancellationToken::new(), checkpoint).is_ok());
    }
}
