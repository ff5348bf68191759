//! What became of each disclosure from one filing to another.

mod acronyms;
mod difference;
mod evidence;
mod filings;
pub(crate) mod index;
mod pairing;
#[cfg(test)]
mod tests;
mod wording;
pub(crate) mod words;

pub use difference::Difference;
use pairing::Link;

use crate::domain::named_enum;
use crate::method::ScoredText;

named_enum! {
    /// What became of a disclosure. An `unclear` pair may be one statement rewritten, or two on one subject.
    #[schema(as = ChangeStatus)]
    Status, "a status" {
        Added = "added",
        Removed = "removed",
        Reworded = "reworded",
        Unclear = "unclear",
        Unchanged = "unchanged",
    }
}

/// Sentences by their index, of which at least one is a disclosure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SentenceChange {
    pub status: Status,
    pub after: Option<usize>,
    pub before: Option<usize>,
    /// Of a removed sentence: the later filing's closest on its subject, if any is near.
    pub successor: Option<usize>,
    /// Likewise of an added sentence, in the earlier filing.
    pub predecessor: Option<usize>,
}

/// Every disclosure of either filing, by status and then in the order of the text.
pub fn compare(before: &ScoredText, after: &ScoredText) -> Vec<SentenceChange> {
    let links = pairing::link(before, after);
    let split = before.sentences.len();
    let change = |status, before, after| SentenceChange { status, before, after, successor: None, predecessor: None };
    let earlier = before.disclosures().map(|index| match links[index] {
        Link::Paired(id, status) => change(status, Some(index), Some(id - split)),
        Link::Unpaired { near } => {
            SentenceChange { successor: near.map(|id| id - split), ..change(Status::Removed, Some(index), None) }
        }
    });
    let later = after.disclosures().map(|index| match links[split + index] {
        Link::Paired(id, status) => change(status, Some(id), Some(index)),
        Link::Unpaired { near } => SentenceChange { predecessor: near, ..change(Status::Added, None, Some(index)) },
    });
    let mut changes: Vec<_> = earlier.chain(later).collect();
    changes.sort_unstable();
    changes.dedup();
    changes
}
