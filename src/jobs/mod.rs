//! The queue's workers, and the jobs that are given to them.

mod adoption;
mod missing_years;
mod plan;
mod refresh;
mod runner;
mod worker;

pub use adoption::adopt_jobs;
pub use missing_years::MissingYears;
pub use plan::{Plan, save_lists, submit_unscored};
pub use refresh::keep_current;
pub use worker::Worker;
