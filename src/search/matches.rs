//! Folding a company's repeats of a sentence into one match, and its matches into one company.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::analytics::Counted;
use crate::analytics::evidence::Found;
use crate::domain::CompanyId;
use crate::store::{Entry, FilingId, Hit};

/// Nobody reads further, and a broad query has a million.
const MOST_MATCHES: usize = 10_000;

/// The best first; then the latest year first; then by company, filing and place.
pub type MatchKey = (Reverse<i32>, Reverse<i32>, CompanyId, FilingId, u32);

/// A disclosure that is near enough.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub counted: &'a Counted<'a>,
    pub entry: Entry,
    pub similarity: f32,
    pub has_words: bool,
}

/// A sentence, in all the years in which its company has it.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    /// The latest first.
    repeats: &'a [Candidate<'a>],
    score: f32,
}

pub struct CompanyMatches<'a> {
    pub best: Match<'a>,
    pub sentences: usize,
    pub years: BTreeSet<i32>,
}

pub struct Ranking<'a> {
    /// By company, then by sentence, then the latest first.
    pub(super) candidates: Vec<Candidate<'a>>,
    pub(super) lift: f32,
    /// How many of the filings could not be searched.
    pub without_vectors: u64,
}

impl<'a> Ranking<'a> {
    pub(super) fn fold(&mut self) {
        // Two runs, each by company: the nearest, and those that have the words.
        self.candidates.sort_by_key(|one| one.counted.company.id);
        for own in self.candidates.chunk_by_mut(is_one_company) {
            own.sort_unstable_by_key(|one| {
                (one.entry.digest, Reverse(one.counted.year), one.counted.filing.id, one.entry.index)
            });
        }
    }

    fn matches_among(&self, own: &'a [Candidate<'a>]) -> impl Iterator<Item = Match<'a>> {
        own.chunk_by(|a, b| a.entry.digest == b.entry.digest).map(|repeats| {
            let unlifted = Match { repeats, score: repeats[0].similarity };
            Match { score: unlifted.score + if unlifted.has_words() { self.lift } else { 0.0 }, ..unlifted }
        })
    }

    /// In the order of their keys.
    pub fn matches(&'a self) -> Vec<Match<'a>> {
        let mut matches: Vec<_> =
            self.candidates.chunk_by(is_one_company).flat_map(|own| self.matches_among(own)).collect();
        keep_first(&mut matches, MOST_MATCHES, |one| Reverse(in_millionths(one.score)));
        matches.sort_by_cached_key(Match::key);
        matches
    }

    /// In the order of their best matches' keys.
    pub fn companies(&'a self) -> Vec<CompanyMatches<'a>> {
        let of_company = |own: &'a [Candidate<'a>]| {
            let (best, sentences) = (self.matches_among(own).min_by_key(Match::key)?, self.matches_among(own).count());
            Some(CompanyMatches { best, sentences, years: years(own) })
        };
        let mut companies: Vec<_> = self.candidates.chunk_by(is_one_company).filter_map(of_company).collect();
        companies.sort_by_cached_key(|company| company.best.key());
        companies
    }
}

impl<'a> Match<'a> {
    pub fn key(&self) -> MatchKey {
        let Candidate { counted, entry, .. } = self.repeats[0];
        (Reverse(in_millionths(self.score)), Reverse(counted.year), counted.company.id, counted.filing.id, entry.index)
    }

    pub fn latest(&self) -> Found<'a> {
        let Candidate { counted, entry: Entry { index, traits, .. }, .. } = self.repeats[0];
        Found { counted: counted.clone(), hit: Hit { index, traits } }
    }

    pub fn similarity(&self) -> f32 {
        self.repeats[0].similarity.min(1.0)
    }

    pub fn has_words(&self) -> bool {
        self.repeats.iter().any(|one| one.has_words)
    }

    pub fn years(&self) -> BTreeSet<i32> {
        years(self.repeats)
    }
}

fn years(candidates: &[Candidate]) -> BTreeSet<i32> {
    candidates.iter().map(|one| one.counted.year).collect()
}

fn is_one_company(a: &Candidate, b: &Candidate) -> bool {
    std::ptr::eq(a.counted.company, b.counted.company)
}

/// A score that can be sorted, and written in a cursor.
pub(super) fn in_millionths(score: f32) -> i32 {
    (score * 1e6) as i32
}

/// In no order.
pub(super) fn keep_first<T, K: Ord>(items: &mut Vec<T>, count: usize, key: impl Fn(&T) -> K) {
    if items.len() > count {
        items.select_nth_unstable_by_key(count, key);
        items.truncate(count);
    }
}
