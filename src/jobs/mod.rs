//! The queue's workers, and the jobs that are given to them.

mod missing_years;
mod plan;
mod runner;
mod upkeep;
mod worker;

pub use missing_years::MissingYears;
pub use plan::{Plan, save_lists, submit_unscored};
pub use upkeep::{adopt_jobs, keep_current};
pub use worker::Worker;
