//! From a company's texts to its history.

use std::collections::HashMap;

use super::YearFiling;
use crate::analytics::Counted;
use crate::changes::{SentenceChange, Status, compare};
use crate::domain::DocumentKind;
use crate::method::{Citation, ScoredText};
use crate::store::{FilingId, FollowedTarget, StoredChange, Traits, YearChanges};
use crate::targets::{Stated, Target, TooManyStatements, follow, mark_moves};

/// Silence is judged like with like, and a press release says nothing of the targets that it leaves out.
fn is_one_series(a: DocumentKind, b: DocumentKind) -> bool {
    a == b && a != DocumentKind::Other
}

/// The filings to follow targets through, by kind and then year, and the rest.
pub fn comparable(mut counted: Vec<Counted>) -> (Vec<YearFiling>, Vec<YearFiling>) {
    counted.sort_by_key(|one| one.filing.document);
    let (mut years, mut left_out) = (Vec::new(), Vec::new());
    for series in counted.chunk_by(|a, b| is_one_series(a.filing.document, b.filing.document)) {
        // The first is silent on nothing.
        let is_whole = |at: usize| at == 0 || !series[at].is_partly_unread();
        let latest = &series[(0..series.len()).rfind(|&at| is_whole(at)).unwrap_or_default()];
        for (at, one) in series.iter().enumerate() {
            let is_comparable = is_whole(at) && (std::ptr::eq(one, latest) || one.is_read_like(latest));
            if is_comparable { &mut years } else { &mut left_out }.push(one.into());
        }
    }
    (years, left_out)
}

/// `years` are as `comparable` gives them, each with its text. The targets have no keys yet.
pub fn follow_all(years: &[(&YearFiling, &ScoredText)]) -> Result<Vec<Target>, TooManyStatements> {
    let mut series = Vec::new();
    for own in years.chunk_by(|(a, _), (b, _)| is_one_series(a.filing.document, b.filing.document)) {
        let document = own[0].0.filing.document;
        series.push((document, follow(&Vec::from_iter(own.iter().map(|&(_, text)| text)), document)?));
    }
    if let [(DocumentKind::Annual, annual), (DocumentKind::Report, reports), ..] = &mut series[..] {
        let year_of: HashMap<FilingId, i32> = years.iter().map(|(year, _)| (year.filing.id, year.year)).collect();
        mark_moves(annual, reports, |filing| year_of.get(&filing).copied());
        mark_moves(reports, annual, |filing| year_of.get(&filing).copied());
    }
    Ok(series.into_iter().flat_map(|(_, targets)| targets).collect())
}

impl FollowedTarget {
    pub fn new(target: Target, texts: &[&ScoredText]) -> Self {
        let describe = |citation: Citation| {
            let (text, index) = texts.iter().find_map(|text| Some((text, text.parts.find(citation)?)))?;
            Some((citation.filing, text.sentences[index].item, traits(text, Some(index))))
        };
        let mut sentences: Vec<_> = target.statements().flat_map(Stated::sentences).filter_map(describe).collect();
        sentences.dedup();
        Self { target, sentences }
    }
}

impl YearChanges {
    /// With the disclosures that are unchanged.
    pub fn new(before: &ScoredText, after: &ScoredText) -> Self {
        let stored = |change: SentenceChange| StoredChange {
            status: change.status,
            before: change.before.or(change.predecessor).map(|index| index as u32),
            after: change.after.or(change.successor).map(|index| index as u32),
            traits: [traits(before, change.before), traits(after, change.after)],
        };
        let changes = compare(before, after).into_iter().map(stored).collect();
        Self { before: before.parts.clone(), after: after.parts.clone(), changes }
    }

    pub(super) fn without_unchanged(mut self) -> Self {
        self.changes.retain(|change| change.status != Status::Unchanged);
        self
    }
}

fn traits(text: &ScoredText, index: Option<usize>) -> Option<Traits> {
    Some(Traits::of(text.sentences[index?].item, text.disclosure(index?)?))
}
