//! A bounded queue, in which a few requests run at a time and the rest wait in order.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use metrics::{Counter, Gauge, counter, gauge};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::problem::{Problem, Result};

pub struct Queue {
    name: &'static str,
    places: Arc<Semaphore>,
    turns: Arc<Semaphore>,
    turns_a_route: usize,
    turns_by_route: Mutex<HashMap<String, Arc<Semaphore>>>,
    depth: Gauge,
    refused: Counter,
}

pub struct Place {
    _permit: OwnedSemaphorePermit,
    depth: Gauge,
}

impl Queue {
    pub fn new(name: &'static str, places: usize, turns: usize) -> Self {
        Self {
            name,
            places: Arc::new(Semaphore::new(places)),
            turns: Arc::new(Semaphore::new(turns)),
            turns_a_route: turns,
            turns_by_route: Mutex::default(),
            depth: gauge!("sdglens_queue_depth", "queue" => name),
            refused: counter!("sdglens_queue_refusals_total", "queue" => name),
        }
    }

    /// No route gets more of the turns than that, so a flood of one holds up no other.
    pub fn with_turns_a_route(self, turns_a_route: usize) -> Self {
        Self { turns_a_route, ..self }
    }

    /// Refuses at once if the queue is full.
    pub fn join(&self) -> Result<Place> {
        let Ok(permit) = self.places.clone().try_acquire_owned() else {
            self.refused.increment(1);
            return Err(Problem::Busy(self.name));
        };
        self.depth.increment(1);
        Ok(Place { _permit: permit, depth: self.depth.clone() })
    }

    /// The turn lasts until the value is dropped.
    pub async fn turn(&self, route: &str) -> impl Send + Sync + use<> {
        (self.turns_of(route).acquire_owned().await, self.turns.clone().acquire_owned().await)
    }

    fn turns_of(&self, route: &str) -> Arc<Semaphore> {
        let mut routes = self.turns_by_route.lock().unwrap_or_else(PoisonError::into_inner);
        routes.entry(route.into()).or_insert_with(|| Semaphore::new(self.turns_a_route).into()).clone()
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.depth.decrement(1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_route_goes_ahead_of_those_who_wait_for_another_while_the_queue_has_turns() {
        let queue = Queue::new("test", 100, 3).with_turns_a_route(2);
        let _running = [(); 2].map(|()| queue.turn("/years").now_or_never().unwrap());
        let mut waiting = [(); 40].map(|()| queue.turn("/years").boxed());
        assert!(waiting.iter_mut().all(|turn| turn.now_or_never().is_none()));
        let last = queue.turn("/search").now_or_never();
        assert!(last.is_some() && queue.turn("/screen").now_or_never().is_none());
    }
}
