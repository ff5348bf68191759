//! Jobs, their steps, and the tasks that tell workers of them. All three change in one transaction.

mod control;
mod queue;
mod request;
mod status;
mod steps;
mod view;
mod waiting;

pub use control::NewJob;
pub(super) use queue::Queue;
pub use queue::{EDGAR_FLAG, MANY_FLAG, Task, job_flag};
pub use request::{Request, Step, Subject};
pub use status::JobStatus;
pub use steps::{Ending, WaitingStep};
pub use view::{Failure, Job};
pub use waiting::Waiting;

pub type JobId = i64;
