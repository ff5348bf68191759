//! From a query to its matches, the best first.

use std::cmp::Reverse;

use super::matches::{Ranking, in_millionths, keep_first};
use super::scan::Scan;
use super::{Vectors, Words};
use crate::analytics::{Analysis, Counted};
use crate::domain::{CompanyId, MethodName};
use crate::method::meaning::Vector;
use crate::store::{self, ByFiling};

/// Below this score a sentence has nothing to do with a query.
const FLOOR: f32 = 0.33;
/// Two sentences are nearer to each other than either is to a few words.
const FLOOR_BETWEEN_SENTENCES: f32 = 0.55;
/// The most sentences that are found by their words. Words that more have are no names, and the vectors know them.
const MOST_WITH_WORDS: usize = 2000;
/// For such common words, this many of the nearest sentences are checked one by one.
const NEAREST_CHECKED: usize = 200;
/// Up to this many filings are read for the words, and beyond it their index is.
const FEW_FILINGS: usize = 500;

pub enum Asked {
    Text(Vector, Words),
    /// A disclosure, which is no result itself. It has its company, and the digest of its words.
    Like(Vector, CompanyId, u64),
}

impl Vectors {
    /// Among single filings, which come by company.
    pub async fn rank<'a>(
        &self,
        (analysis, filings): (&Analysis, &'a [Counted<'a>]),
        asked: &Asked,
        space: &str,
    ) -> store::Result<Ranking<'a>> {
        let method = analysis.scope.method;
        let (query, words, floor) = match asked {
            Asked::Text(query, words) => (query, Some(words), FLOOR),
            Asked::Like(query, ..) => (query, None, FLOOR_BETWEEN_SENTENCES),
        };
        // The database looks for the words while this thread compares the vectors.
        let few = (filings.len() <= FEW_FILINGS).then(|| Vec::from_iter(filings.iter().map(|one| one.filing.id)));
        let looking = words.map(|words| {
            let (store, words) = (self.store.clone(), words.query.clone());
            tokio::spawn(async move { store.having_words(method, few.as_deref(), &words, MOST_WITH_WORDS).await })
        });
        self.read(method, space, &self.lacking(method, filings.iter().map(|one| one.filing))).await?;
        let (held, lift) = (self.held(method), words.map_or(0.0, |words| words.lift));
        let mut ranking = Ranking { candidates: Vec::new(), lift, without_vectors: 0 };
        let scan = Scan { analysis, filings, held: &held, asked, query };
        scan.add_nearest(&mut ranking, floor);
        if let Some((looking, words)) = looking.zip(words) {
            let mut having = looking.await.map_err(store::Error::of_stopped_task)??;
            if having.values().map(Vec::len).sum::<usize>() == MOST_WITH_WORDS {
                self.check_nearest(&ranking, method, words, &mut having).await?;
            }
            scan.add_having_words(&mut ranking, &having, floor);
        }
        ranking.fold();
        Ok(ranking)
    }

    async fn check_nearest(
        &self,
        ranking: &Ranking<'_>,
        method: MethodName,
        words: &Words,
        having: &mut ByFiling<u32>,
    ) -> store::Result<()> {
        let mut nearest: Vec<_> = ranking.candidates.iter().collect();
        keep_first(&mut nearest, NEAREST_CHECKED, |one| Reverse(in_millionths(one.similarity)));
        let places = nearest.iter().map(|one| (one.counted.filing.id, one.entry.index));
        for (filing, index) in self.store.those_having_words(method, places.collect(), &words.query).await? {
            having.entry(filing).or_default().push(index);
        }
        Ok(())
    }
}
