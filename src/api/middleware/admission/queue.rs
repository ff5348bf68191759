//! A bounded queue, in which a few requests run at a time and the rest wait in order.

use std::sync::Arc;

use metrics::{Counter, Gauge, counter, gauge};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::problem::{Problem, Result};

pub struct Queue {
    name: &'static str,
    places: Arc<Semaphore>,
    turns: Arc<Semaphore>,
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
            depth: gauge!("sdglens_queue_depth", "queue" => name),
            refused: counter!("sdglens_queue_refusals_total", "queue" => name),
        }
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
    pub async fn turn(&self) -> impl Send + Sync + use<> {
        self.turns.clone().acquire_owned().await
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.depth.decrement(1);
    }
}
