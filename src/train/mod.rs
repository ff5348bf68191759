//! Data sets, training and evaluation.

pub mod evaluate;
pub mod labels;
mod optimizer;
pub mod paper;
pub mod passages;
pub mod standard;
mod trainer;

pub use trainer::{Example, Recipe, Schedule, Task, Trainer};

/// Where long work reports how far it is.
pub trait Progress: Sync {
    /// A stage of `steps` steps begins.
    fn begin(&self, stage: &str, steps: usize);
    fn advance(&self, steps: usize);
}

/// For callers with no one watching.
impl Progress for () {
    fn begin(&self, _: &str, _: usize) {}
    fn advance(&self, _: usize) {}
}
