//! Finds similar sentences through their rare words, in bounded time for each.

use std::ops::Range;

use arrayvec::ArrayVec;
use foldhash::{HashMap, HashMapExt};

use super::words::{Stem, is_number, stem, words};
use crate::cancellation::checkpoint;

/// How many occurrences of its rarest words a search looks at.
const OCCURRENCES: usize = 400;
const CANDIDATES: usize = 8;
/// Figures are rare, but they are what changes when a sentence is brought up to date.
const NUMBER_WEIGHT: f32 = 1.0;

/// Of a fixed size, as each disclosure keeps its own until the comparison ends.
pub type Candidates = ArrayVec<usize, CANDIDATES>;

/// A sentence's distinct words, sorted, each weighed by its rarity.
pub struct Bag {
    weights: Box<[(Stem, f32)]>,
    total: f32,
}

/// Shares of weight, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Overlap {
    /// Of both sentences together.
    pub similarity: f32,
    /// Of the first.
    pub containment: f32,
}

impl Bag {
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn overlap(&self, other: &Self) -> Overlap {
        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        let is_shared = |word: &Stem| long.weights.binary_search_by_key(word, |&(word, _)| word).is_ok();
        let shared: f32 = short.weights.iter().filter(|(word, _)| is_shared(word)).map(|(_, weight)| weight).sum();
        let share_of = |total: f32| shared / total.max(f32::MIN_POSITIVE);
        Overlap { similarity: share_of((self.total + other.total) / 2.0), containment: share_of(self.total) }
    }
}

pub struct Index<'a> {
    texts: Vec<&'a str>,
    /// The sentences that have each word, in order.
    occurrences: HashMap<Stem, Vec<usize>>,
    bags: Vec<std::cell::OnceCell<Bag>>,
}

impl<'a> Index<'a> {
    pub fn new(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts = Vec::from_iter(texts);
        let mut occurrences = HashMap::<_, Vec<_>>::default();
        for (id, text) in texts.iter().enumerate() {
            checkpoint();
            for word in words(text) {
                let ids = occurrences.entry(stem(word)).or_default();
                if ids.last() != Some(&id) {
                    ids.push(id);
                }
            }
        }
        Self { bags: texts.iter().map(|_| Default::default()).collect(), texts, occurrences }
    }

    pub fn bag(&self, id: usize) -> &Bag {
        self.bags[id].get_or_init(|| self.weigh(self.texts[id]))
    }

    pub fn weigh(&self, text: &str) -> Bag {
        checkpoint();
        let rarity = |word| {
            let count = self.occurrences.get(&word).map_or(1, Vec::len);
            (1.0 + self.texts.len() as f32 / count as f32).ln()
        };
        let weigh = |word| {
            let stem = stem(word);
            (stem, if is_number(word) { NUMBER_WEIGHT.min(rarity(stem)) } else { rarity(stem) })
        };
        let mut weights: Vec<_> = words(text).map(weigh).collect();
        weights.sort_unstable_by_key(|&(word, _)| word);
        weights.dedup_by_key(|&mut (word, _)| word);
        Bag { total: weights.iter().map(|(_, weight)| weight).sum(), weights: weights[..].into() }
    }

    /// The few sentences `among` those ids that share most with `bag`.
    pub fn candidates(&self, bag: &Bag, among: Range<usize>) -> Candidates {
        checkpoint();
        let within = |&(word, weight): &(Stem, f32)| {
            let ids = self.occurrences.get(&word)?;
            let place = |bound| ids.partition_point(|&id| id < bound);
            Some((&ids[place(among.start)..place(among.end)], weight))
        };
        let mut lists: Vec<_> = bag.weights.iter().filter_map(within).collect();
        lists.sort_by_key(|(ids, _)| ids.len());
        let mut shared = HashMap::<usize, f32>::with_capacity(OCCURRENCES);
        let occurrences = lists.iter().flat_map(|&(ids, weight)| ids.iter().map(move |&id| (id, weight)));
        occurrences.take(OCCURRENCES).for_each(|(id, weight)| *shared.entry(id).or_default() += weight);
        let mut ranked = Vec::from_iter(shared);
        ranked.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        ranked.into_iter().take(CANDIDATES).map(|(id, _)| id).collect()
    }
}
