//! Comparing a query with every vector in scope.

use super::Asked;
use super::matches::{Candidate, Ranking};
use super::vectors::Held;
use crate::analytics::{Analysis, Counted};
use crate::cancellation::checkpoint;
use crate::method::meaning::Vector;
use crate::store::{ByFiling, Entry};

/// A sentence with less than this share of the nearest one's similarity is on another subject.
const SHARE_OF_NEAREST: f32 = 0.65;

pub(super) struct Scan<'s, 'a> {
    pub analysis: &'s Analysis,
    pub filings: &'a [Counted<'a>],
    pub held: &'s Held,
    pub asked: &'s Asked,
    pub query: &'s Vector,
}

impl<'a> Scan<'_, 'a> {
    pub fn add_nearest(&self, ranking: &mut Ranking<'a>, mut floor: f32) {
        let method = self.analysis.scope.method;
        for counted in self.filings {
            checkpoint();
            let Some(own) = self.held.of(counted.filing, method) else {
                ranking.without_vectors += u64::from(self.held.lacks(counted.filing, method));
                continue;
            };
            fetch(&own.vectors);
            for (vector, entry) in own.vectors.iter().zip(&*own.entries) {
                let similarity = self.query.similarity(vector);
                if similarity >= floor && self.takes(counted, entry) {
                    floor = floor.max(SHARE_OF_NEAREST * similarity);
                    ranking.candidates.push(Candidate { counted, entry: *entry, similarity, has_words: false });
                }
            }
        }
        ranking.candidates.retain(|one| one.similarity >= floor);
    }

    /// One that is among the nearest too is then there twice, until the two are folded.
    pub fn add_having_words(&self, ranking: &mut Ranking<'a>, having: &ByFiling<u32>, floor: f32) {
        for counted in self.filings {
            let Some(indexes) = having.get(&counted.filing.id) else { continue };
            let Some(own) = self.held.of(counted.filing, self.analysis.scope.method) else { continue };
            for at in
                indexes.iter().filter_map(|index| own.entries.binary_search_by_key(index, |entry| entry.index).ok())
            {
                let (entry, similarity) = (own.entries[at], self.query.similarity(&own.vectors[at]));
                if similarity + ranking.lift >= floor && self.takes(counted, &entry) {
                    ranking.candidates.push(Candidate { counted, entry, similarity, has_words: true });
                }
            }
        }
    }

    fn takes(&self, counted: &Counted, entry: &Entry) -> bool {
        let is_query = matches!(*self.asked, Asked::Like(_, company, digest) if digest == entry.digest && company == counted.company.id);
        self.analysis.filter.passes(entry.traits) && !is_query
    }
}

/// Brings them into the cache all at once. A filing's are too few for the CPU to read ahead, so each comparison would wait.
fn fetch(vectors: &[Vector]) {
    let lines = bytemuck::cast_slice::<_, u8>(vectors).iter().step_by(64);
    std::hint::black_box(lines.fold(0, |all, byte| all ^ byte));
}
