//! Finding a page of disclosures: the latest year first, then by company, then in the order of the text.
//!
//! The index of words knows nothing of that order, and a common word has a million rows. So filings are read in order,
//! in growing batches, until the page is full. Only words that prove rare are looked up in all filings at once.

use std::cmp::Reverse;

use crate::analytics::{Analysis, Counted};
use crate::domain::CompanyId;
use crate::store::{self, FilingId, Hit, Store};

const FIRST_BATCH: usize = 32;
const LARGEST_BATCH: usize = 2048;
/// With fewer matches than one in this many disclosures, reading on costs more than fetching every match.
const RARE: u64 = 600;

/// The year, negated; the company; the filing; the sentence's index.
pub type EvidenceKey = (i32, CompanyId, FilingId, u32);

pub struct Wanted<'q> {
    /// A query of words and phrases.
    pub words: Option<&'q str>,
    /// Only the sentence with this index.
    pub index: Option<u32>,
    pub after: Option<EvidenceKey>,
    /// This many, if there are.
    pub count: usize,
}

pub struct Found<'a> {
    pub counted: Counted<'a>,
    pub hit: Hit,
}

impl Found<'_> {
    pub fn key(&self) -> EvidenceKey {
        key(&self.counted, self.hit.index)
    }
}

fn key(counted: &Counted, index: u32) -> EvidenceKey {
    (-counted.year, counted.company.id, counted.filing.id, index)
}

impl Wanted<'_> {
    /// Among single filings, which come by company, year and id.
    pub async fn find<'a>(
        &self,
        store: &Store,
        analysis: &Analysis,
        mut filings: Vec<Counted<'a>>,
    ) -> store::Result<Vec<Found<'a>>> {
        filings.sort_by_key(|one| Reverse(one.year));
        let mut rest = &filings[filings.partition_point(|one| Some(key(one, u32::MAX)) < self.after)..];
        let (mut found, mut size, mut read, mut matched) = (Vec::new(), FIRST_BATCH, 0, 0);
        while found.len() < self.count && !rest.is_empty() {
            // Two more, so that a small sample with no match does not settle it.
            let is_rare = (matched + 2) * RARE < read;
            let (length, ids) = batch(analysis, rest, if is_rare { LARGEST_BATCH } else { size }, &mut read);
            let (length, ids) = if is_rare && length < rest.len() { (rest.len(), None) } else { (length, Some(ids)) };
            let hits = store.hits(analysis.scope.method, ids.as_deref(), self.words, is_rare).await?;
            matched += hits.values().map(|hits| hits.len() as u64).sum::<u64>();
            let in_order = rest[..length].iter().flat_map(|counted| {
                hits.get(&counted.filing.id)
                    .into_iter()
                    .flatten()
                    .map(move |&hit| Found { counted: counted.clone(), hit })
            });
            found.extend(in_order.filter(|one| self.takes(analysis, one)).take(self.count - found.len()));
            (rest, size) = (&rest[length..], (size * 3).min(LARGEST_BATCH));
        }
        Ok(found)
    }

    fn takes(&self, analysis: &Analysis, found: &Found) -> bool {
        analysis.filter.passes(found.hit.traits)
            && self.index.is_none_or(|index| index == found.hit.index)
            && Some(found.key()) > self.after
    }
}

/// How many filings it takes to have `size` whose counts pass the filter, and the ids of those. Adds their rows to `read`.
fn batch(analysis: &Analysis, filings: &[Counted], size: usize, read: &mut u64) -> (usize, Vec<FilingId>) {
    let (mut length, mut ids) = (0, Vec::new());
    while let Some(one) = filings.get(length).filter(|_| ids.len() < size) {
        let cells = &one.scored.counts.cells;
        if cells.iter().any(|cell| analysis.filter.passes(cell.traits)) {
            ids.push(one.filing.id);
            *read += cells.iter().map(|cell| u64::from(cell.disclosures)).sum::<u64>();
        }
        length += 1;
    }
    (length, ids)
}
