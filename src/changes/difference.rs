//! What differs between two wordings of a sentence.

use std::ops::Range;

use foldhash::HashSet;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use utoipa::ToSchema;

use super::words::{is_number, tokens};
use crate::cancellation::checkpoint;
use crate::domain::named_enum;

/// The search takes time in the square of the length, so a longer sentence shows as replaced whole.
const MAX_TOKENS: usize = 4_000;

named_enum! {
    /// Whether words are in both sentences, only in the one before, or only in the one after.
    Edit, "an edit" {
        Equal = "equal",
        Delete = "delete",
        Insert = "insert",
    }
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct Segment {
    pub op: Edit,
    pub text: String,
}

#[derive(Debug, PartialEq, Serialize, ToSchema)]
pub struct NumberChange {
    /// Null if the number is new.
    pub before: Option<String>,
    /// Null if the number was dropped.
    pub after: Option<String>,
    /// A past year that moved on with the filing, as in "during 2023".
    pub rolled_forward: bool,
}

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Difference {
    /// Empty unless reworded. `equal` and `delete` spell the sentence before; `equal` and `insert` the one after.
    pub diff: Vec<Segment>,
    pub numbers: Vec<NumberChange>,
    /// Some number changed, other than a year rolled forward.
    pub numbers_changed: bool,
}

/// Tokens that stay, or that are replaced.
struct Run {
    is_equal: bool,
    before: Range<usize>,
    after: Range<usize>,
}

impl Difference {
    /// `years` are those in which the two filings' periods end.
    pub fn new(before: &str, after: &str, years: (i32, i32)) -> Self {
        checkpoint();
        let (before, after): (Vec<_>, Vec<_>) = (tokens(before).collect(), tokens(after).collect());
        let mut difference = Self::default();
        let runs = runs(&before, &after);
        // A number that is deleted in one place and inserted in another has only moved.
        let edits = || runs.iter().filter(|run| !run.is_equal);
        let deleted: HashSet<_> = edits().flat_map(|run| numbers(&before, run.before.clone())).collect();
        let inserted: HashSet<_> = edits().flat_map(|run| numbers(&after, run.after.clone())).collect();
        for run in runs {
            let mut push = |op, tokens: &[&str]| {
                difference.diff.extend((!tokens.is_empty()).then(|| Segment { op, text: tokens.concat() }));
            };
            if run.is_equal {
                push(Edit::Equal, &after[run.after]);
                continue;
            }
            push(Edit::Delete, &before[run.before.clone()]);
            push(Edit::Insert, &after[run.after.clone()]);
            let mut dropped = numbers(&before, run.before).filter(|number| !inserted.contains(number));
            let mut new = numbers(&after, run.after).filter(|number| !deleted.contains(number));
            let pairs = std::iter::from_fn(|| Some((dropped.next(), new.next())).filter(|pair| *pair != (None, None)));
            difference.numbers.extend(pairs.map(|(before, after)| NumberChange::new(before, after, years)));
        }
        difference.numbers_changed = difference.numbers.iter().any(|number| !number.rolled_forward);
        difference
    }
}

impl NumberChange {
    fn new(before: Option<&str>, after: Option<&str>, years: (i32, i32)) -> Self {
        let age = |number: Option<&str>, year: i32| Some(year - i32::from(number?.parse::<u16>().ok()?));
        let age_before = age(before, years.0).filter(|age| (0..10).contains(age));
        let rolled_forward = age_before.is_some() && age_before == age(after, years.1);
        Self { before: before.map(Into::into), after: after.map(Into::into), rolled_forward }
    }
}

fn runs(before: &[&str], after: &[&str]) -> Vec<Run> {
    if before.len().max(after.len()) > MAX_TOKENS {
        return vec![Run { is_equal: false, before: 0..before.len(), after: 0..after.len() }];
    }
    let mut runs: Vec<Run> = Vec::new();
    let (mut old_end, mut new_end) = (0, 0);
    for op in capture_diff_slices(Algorithm::Patience, before, after) {
        let (old, new) = (old_end..old_end + op.old_range().len(), new_end..new_end + op.new_range().len());
        (old_end, new_end) = (old.end, new.end);
        // A space that two replaced phrases happen to share would cut them into confetti.
        let is_space = before[old.clone()] == [" "] && runs.last().is_some_and(|run| !run.is_equal);
        let is_equal = op.tag() == DiffTag::Equal && !is_space;
        match runs.last_mut().filter(|run| run.is_equal == is_equal) {
            Some(run) => (run.before.end, run.after.end) = (old.end, new.end),
            None => runs.push(Run { is_equal, before: old, after: new }),
        }
    }
    runs
}

fn numbers<'a>(tokens: &[&'a str], within: Range<usize>) -> impl Iterator<Item = &'a str> {
    tokens[within].iter().copied().filter(|token| is_number(token))
}
