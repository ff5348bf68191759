//! What became of each disclosure from one filing to another.

mod difference;
pub(crate) mod index;
mod pairing;
#[cfg(test)]
mod tests;
pub(crate) mod words;

pub use difference::Difference;

use crate::domain::named_enum;
use crate::method::ScoredText;

named_enum! {
    /// What became of a disclosure.
    #[schema(as = ChangeStatus)]
    Status, "a status" {
        Added = "added",
        Removed = "removed",
        Reworded = "reworded",
        Unchanged = "unchanged",
    }
}

/// Sentences by their index, of which at least one is a disclosure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SentenceChange {
    pub status: Status,
    pub after: Option<usize>,
    pub before: Option<usize>,
}

/// Every disclosure of either filing, by status and then in the order of the text.
pub fn compare(before: &ScoredText, after: &ScoredText) -> Vec<SentenceChange> {
    let links = pairing::link(before, after);
    let split = before.sentences.len();
    let earlier = before.disclosures().map(|index| match links[index] {
        Some((id, status)) => SentenceChange { status, before: Some(index), after: Some(id - split) },
        None => SentenceChange { status: Status::Removed, before: Some(index), after: None },
    });
    let later = after.disclosures().map(|index| match links[split + index] {
        Some((id, status)) => SentenceChange { status, before: Some(id), after: Some(index) },
        None => SentenceChange { status: Status::Added, before: None, after: Some(index) },
    });
    let mut changes: Vec<_> = earlier.chain(later).collect();
    changes.sort_unstable();
    changes.dedup();
    changes
}
