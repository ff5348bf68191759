//! Finds similar sentences through their rare words, in bounded time for each.

use std::ops::Range;

use arrayvec::ArrayVec;
use foldhash::{HashMap, HashMapExt};

use super::acronyms::Acronyms;
use super::words::{Stem, is_number};
use crate::cancellation::checkpoint;

/// How many occurrences of its rarest words a search looks at.
const OCCURRENCES: usize = 400;
const CANDIDATES: usize = 8;
/// Figures are rare, but they are what changes when a sentence is brought up to date.
const NUMBER_WEIGHT: f32 = 1.0;

/// The best first.
pub type Candidates = ArrayVec<usize, CANDIDATES>;

/// A sentence's distinct words, sorted, each weighed by its rarity.
pub struct Bag {
    weights: Box<[(Stem, f32)]>,
    total: f32,
    /// The length of the weights as a vector.
    norm: f32,
}

/// From 0 to 1.
#[derive(Clone, Copy)]
pub struct Overlap {
    /// The share of both sentences' weight that is in words of both.
    pub similarity: f32,
    /// Makes more of the rarest words, and less of a difference in length.
    pub cosine: f32,
}

impl Bag {
    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn words(&self) -> impl Iterator<Item = (Stem, f32)> {
        self.weights.iter().copied()
    }

    fn weight(&self, word: Stem) -> Option<f32> {
        self.weights.binary_search_by_key(&word, |&(word, _)| word).ok().map(|at| self.weights[at].1)
    }

    pub fn has(&self, word: Stem) -> bool {
        self.weight(word).is_some()
    }

    /// The share of its weight that is in these distinct words.
    pub fn share(&self, words: impl Iterator<Item = Stem>) -> f32 {
        words.filter_map(|word| self.weight(word)).sum::<f32>() / self.total.max(f32::MIN_POSITIVE)
    }

    pub fn overlap(&self, other: &Self) -> Overlap {
        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        let shared = short.words().filter(|&(word, _)| long.has(word));
        let (sum, squares) =
            shared.fold((0.0, 0.0), |(sum, squares), (_, weight)| (sum + weight, squares + weight * weight));
        Overlap {
            similarity: sum / ((self.total + other.total) / 2.0).max(f32::MIN_POSITIVE),
            cosine: squares / (self.norm * other.norm).max(f32::MIN_POSITIVE),
        }
    }
}

pub struct Index<'a> {
    texts: Vec<&'a str>,
    acronyms: Acronyms<'a>,
    /// The sentences that have each word, in order.
    occurrences: HashMap<Stem, Vec<usize>>,
    bags: Vec<std::cell::OnceCell<Bag>>,
}

impl<'a> Index<'a> {
    /// An acronym that the texts define counts as the words that it stands for.
    pub fn spelling_out(texts: Vec<&'a str>) -> Self {
        let acronyms = Acronyms::defined_in(&texts);
        Self::with(texts, acronyms)
    }

    fn with(texts: Vec<&'a str>, acronyms: Acronyms<'a>) -> Self {
        let mut occurrences = HashMap::<_, Vec<_>>::default();
        for (id, text) in texts.iter().enumerate() {
            checkpoint();
            for (_, stem) in acronyms.stems(text) {
                let ids = occurrences.entry(stem).or_default();
                if ids.last() != Some(&id) {
                    ids.push(id);
                }
            }
        }
        Self { bags: texts.iter().map(|_| Default::default()).collect(), texts, acronyms, occurrences }
    }

    /// A sentence's words in order, each as it is written and as it is compared.
    pub fn words(&self, id: usize) -> impl Iterator<Item = (&str, Stem)> {
        self.acronyms.stems(self.texts[id])
    }

    /// The sentences `among` those ids that have the word.
    fn having(&self, word: Stem, among: &Range<usize>) -> &[usize] {
        let ids = self.occurrences.get(&word).map_or(&[][..], Vec::as_slice);
        let place = |bound| ids.partition_point(|&id| id < bound);
        &ids[place(among.start)..place(among.end)]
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
        let weigh = |(word, stem)| (stem, if is_number(word) { NUMBER_WEIGHT.min(rarity(stem)) } else { rarity(stem) });
        let mut weights: Vec<_> = self.acronyms.stems(text).map(weigh).collect();
        weights.sort_unstable_by_key(|&(word, _)| word);
        weights.dedup_by_key(|&mut (word, _)| word);
        let norm = weights.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        Bag { norm, total: weights.iter().map(|(_, weight)| weight).sum(), weights: weights[..].into() }
    }

    /// The few sentences `among` those ids that share most with `bag`.
    pub fn candidates(&self, bag: &Bag, among: Range<usize>) -> Candidates {
        checkpoint();
        let mut lists: Vec<_> = bag.words().map(|(word, weight)| (self.having(word, &among), weight)).collect();
        lists.sort_by_key(|(ids, _)| ids.len());
        let mut shared = HashMap::<usize, f32>::with_capacity(OCCURRENCES);
        let occurrences = lists.iter().flat_map(|&(ids, weight)| ids.iter().map(move |&id| (id, weight)));
        occurrences.take(OCCURRENCES).for_each(|(id, weight)| *shared.entry(id).or_default() += weight);
        let mut ranked = Vec::from_iter(shared);
        let best_first = |a: &(usize, f32), b: &(usize, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if ranked.len() > CANDIDATES {
            ranked.select_nth_unstable_by(CANDIDATES, best_first);
            ranked.truncate(CANDIDATES);
        }
        ranked.sort_unstable_by(best_first);
        ranked.into_iter().map(|(id, _)| id).collect()
    }
}
