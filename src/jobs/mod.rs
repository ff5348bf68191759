//! The queue's workers, and the jobs that are given to them.

mod plan;
mod runner;
mod upkeep;
mod worker;

pub use plan::{Plan, save_lists, submit_unscored};
pub use upkeep::{adopt_jobs, keep_current};
pub use worker::Worker;
