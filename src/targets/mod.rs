//! A company's own targets, followed through its filings.
//!
//! `reading` finds a filing's statements by their words, `identity` tells which are of one target, and `history` lines
//! them up by year. Scores decide only whether a target on no known topic bears on the goals.

mod amount;
mod clauses;
mod context;
mod dates;
mod draft;
mod history;
mod identity;
mod nearby;
mod owner;
mod pattern;
mod reach;
mod reading;
mod revision;
mod sharing;
mod statement;
mod status;
#[cfg(test)]
mod tests;
mod topic;
mod wording;

pub use amount::PledgedAmount;
pub use history::{Appearance, Target};
pub use owner::Names;
pub use revision::{Direction, Revision};
pub use statement::{Statement, TargetMeasure};
pub use status::TargetStatus;
pub use topic::Topic;
pub use wording::{Standing, Wording};

use crate::domain::DocumentKind;
use crate::method::ScoredText;

/// Statements are compared with each other, so their number in one filing is limited, far above what filings have.
const MAX_STATEMENTS: usize = 1_000;

#[derive(Debug, thiserror::Error)]
#[error("the filing for {0} has over {MAX_STATEMENTS} statements of targets; leave it out with `from` or `to`")]
pub struct TooManyStatements(chrono::NaiveDate);

/// In the order in which they were first stated. `filings` are the company's, the earliest first.
pub fn follow(filings: &[ScoredText], names: &Names, document: DocumentKind) -> Result<Vec<Target>, TooManyStatements> {
    let mut targets = Vec::new();
    for (place, text) in filings.iter().enumerate() {
        let statements = reading::statements(text, names);
        if statements.len() > MAX_STATEMENTS {
            return Err(TooManyStatements(text.period_end));
        }
        history::extend(&mut targets, place, text, statements, document);
    }
    Ok(targets)
}
