use crate::domain::named_enum;

named_enum! {
    /// A job that has ended is `failed` if nothing in it succeeded. One that is `done` can have failures too.
    JobStatus, "a job's status" {
        Queued = "queued",
        Running = "running",
        Done = "done",
        Failed = "failed",
        Cancelled = "cancelled",
    }
}
