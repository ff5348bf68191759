//! A company's own targets, followed through its filings.
//!
//! The tagger has read each sentence's pledges. `identity` tells which of them are one target, `following` lines them
//! up by year, and `retreat` says where the company came to promise less.

mod assignment;
mod facets;
mod following;
mod identity;
mod interim;
mod key;
mod reach;
mod retreat;
mod revision;
mod statement;
mod subject;
mod target;
#[cfg(test)]
mod tests;
mod traces;

pub use following::{TooManyStatements, follow, mark_moves};
pub use interim::Interim;
pub use key::{KeyRecord, give_keys};
pub use retreat::Retreat;
pub use revision::{Direction, Revision};
pub use target::{Appearance, Silence, Stated, Target, TargetStatus, Year};
