//! PostgreSQL, and the embedded cluster.

mod counts;

pub use counts::{Cell, Counts, FunnelCounts, Length, Traits};
