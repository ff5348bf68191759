//! How far the process has got with the documents that it is reading or scoring, for whoever waits at a terminal.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub static PAGES: Meter = Meter::new();
pub static SENTENCES: Meter = Meter::new();

/// The sum of the tasks that have not ended.
pub struct Meter {
    done: AtomicU64,
    total: AtomicU64,
}

/// Counts in its meter until it is dropped.
pub struct Task<'a> {
    meter: &'a Meter,
    done: AtomicU64,
    total: u64,
}

impl Meter {
    const fn new() -> Self {
        Self { done: AtomicU64::new(0), total: AtomicU64::new(0) }
    }

    pub fn start(&self, total: u64) -> Task<'_> {
        self.total.fetch_add(total, Relaxed);
        Task { meter: self, done: AtomicU64::new(0), total }
    }

    /// How much is done and of how much, unless nothing is left.
    pub fn read(&self) -> Option<(u64, u64)> {
        Some((self.done.load(Relaxed), self.total.load(Relaxed))).filter(|(done, total)| done < total)
    }
}

impl Task<'_> {
    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
        self.meter.done.fetch_add(1, Relaxed);
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.meter.done.fetch_sub(*self.done.get_mut(), Relaxed);
        self.meter.total.fetch_sub(self.total, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_that_is_given_up_leaves_nothing_in_its_meter() {
        let meter = Meter::new();
        let (first, second) = (meter.start(3), meter.start(300));
        [&first, &second, &second].into_iter().for_each(Task::advance);
        assert_eq!(meter.read(), Some((3, 303)));
        drop(second);
        assert_eq!(meter.read(), Some((1, 3)));
        drop(first);
        assert_eq!(meter.read(), None);
    }
}
