//! The sentences of two filings under one id: the earlier one's first, then the later one's.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::HashMap;

use super::index::{Candidates, Index};
use super::wording::Wording;
use super::words::fingerprint;
use crate::cancellation::checkpoint;
use crate::method::{Disclosure, ScoredText};

pub struct Filings<'a> {
    before: &'a ScoredText,
    after: &'a ScoredText,
    pub index: Index<'a>,
    /// Where the other filing has each sentence word for word.
    pub copies: Vec<Option<usize>>,
    wordings: Vec<OnceCell<Box<Wording>>>,
    /// The two sentences of the other filing that are most like each, with their similarities.
    closest: Vec<OnceCell<[(f32, usize); 2]>>,
}

impl<'a> Filings<'a> {
    pub fn new(before: &'a ScoredText, after: &'a ScoredText) -> Self {
        let texts: Vec<_> = before.texts().chain(after.texts()).collect();
        Self {
            before,
            after,
            copies: copies(&texts, before.sentences.len()),
            wordings: texts.iter().map(|_| OnceCell::new()).collect(),
            closest: texts.iter().map(|_| OnceCell::new()).collect(),
            index: Index::spelling_out(texts),
        }
    }

    pub fn disclosure(&self, id: usize) -> Option<&Disclosure> {
        match id.checked_sub(self.before.sentences.len()) {
            None => self.before.disclosure(id),
            Some(index) => self.after.disclosure(index),
        }
    }

    pub fn other_filing(&self, id: usize) -> Range<usize> {
        let split = self.before.sentences.len();
        if id < split { split..self.copies.len() } else { 0..split }
    }

    /// The sentence that many places on, if its filing has one.
    pub fn neighbour(&self, id: usize, places: isize) -> Option<usize> {
        id.checked_add_signed(places).filter(|at| *at < self.copies.len() && !self.other_filing(id).contains(at))
    }

    pub fn wording(&self, id: usize) -> &Wording {
        self.wordings[id].get_or_init(|| Box::new(Wording::new(self.index.words(id))))
    }

    /// The sentences of the other filing that share most words with it.
    pub fn candidates(&self, id: usize) -> Candidates {
        self.index.candidates(self.index.bag(id), self.other_filing(id))
    }

    /// How similar `id` is to the closest sentence of the other filing but `except`.
    pub fn best_similarity(&self, id: usize, except: usize) -> f32 {
        if self.copies[id].is_some() {
            return 1.0;
        }
        let [first, second] = self.closest[id].get_or_init(|| {
            let mut ranked =
                Vec::from_iter(self.candidates(id).iter().map(|&other| (self.similarity(id, other), other)));
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            std::array::from_fn(|nth| ranked.get(nth).copied().unwrap_or_default())
        });
        if first.1 == except { second.0 } else { first.0 }
    }

    pub fn similarity(&self, id: usize, other: usize) -> f32 {
        self.index.bag(id).overlap(self.index.bag(other)).similarity
    }
}

/// The nth copy of a sentence goes with its nth copy in the other filing, or else with the last.
fn copies(texts: &[&str], split: usize) -> Vec<Option<usize>> {
    let mut groups = HashMap::<_, [Vec<usize>; 2]>::default();
    for (id, text) in texts.iter().enumerate() {
        checkpoint();
        groups.entry(fingerprint(text)).or_default()[usize::from(id >= split)].push(id);
    }
    let mut copies = vec![None; texts.len()];
    for [before, after] in groups.values() {
        for (own, others) in [(before, after), (after, before)] {
            for (nth, &id) in own.iter().enumerate() {
                copies[id] = others.get(nth).or(others.last()).copied();
            }
        }
    }
    copies
}
