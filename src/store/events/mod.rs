//! Events. A filing's own is written with the filing, and its findings with its company's history.

mod details;
mod findings;
mod news;
mod read;

pub use details::{EventDetails, EventFigure, EventQuote, EventTarget};
pub(super) use findings::forget_quotes_of;
pub use findings::{Finding, Findings, YearFindings};
pub(super) use news::{announce, is_news};
pub use read::{EventQuery, FeedIdentity, Since, StoredEvent};
