//! Finds each disclosure's counterpart among all sentences of the other filing, whatever their scores and places.
//!
//! Sentences have one id across both filings: the earlier one's first, then the later one's.

use std::ops::Range;

use foldhash::HashMap;

use super::Status;
use super::index::{Bag, Candidates, Index};
use super::words::fingerprint;
use crate::cancellation::checkpoint;
use crate::method::ScoredText;

/// The least similarity of a pair anywhere in the text.
const SIMILAR: f32 = 0.55;
/// The least for two sentences whose neighbours are a pair.
const SIMILAR_IN_PLACE: f32 = 0.36;
/// The least for two sentences that have found nothing better, or nothing in place.
const SIMILAR_AT_LAST: f32 = 0.46;
/// The least for two disclosures of which one would otherwise be removed and the other added.
const SIMILAR_DISCLOSURES: f32 = 0.34;
/// The least for a sentence whose best match already has a counterpart.
const NEAR_COPY: f32 = 0.75;
/// How much of a sentence must be in another for it to have been split off or merged in.
const CONTAINED: f32 = 0.8;
/// Fewer words are contained in a long sentence by chance.
const CONTAINED_WORDS: usize = 8;
/// From what share it counts that one sentence is in the other, and for how much beside similarity.
const MOSTLY_CONTAINED: f32 = 0.65;
const CONTAINMENT_WEIGHT: f32 = 0.6;
/// How many sentences away a neighbour may be.
const REACH: usize = 2;

/// A counterpart, and whether it is `Unchanged` or `Reworded`.
pub type Link = Option<(usize, Status)>;

/// A similarity, and the earlier and the later sentence. The ids are short, as each disclosure has several pairs.
type Pair = (f32, u32, u32);

struct Pairing<'a> {
    index: Index<'a>,
    /// The id of the later filing's first sentence.
    split: usize,
    links: Vec<Link>,
}

/// By id.
pub fn link(before: &ScoredText, after: &ScoredText) -> Vec<Link> {
    let texts: Vec<_> = before.texts().chain(after.texts()).collect();
    let split = before.sentences.len();
    let mut pairing = Pairing { links: link_copies(&texts, split), index: Index::new(texts), split };
    let disclosures = before.disclosures().chain(after.disclosures().map(|index| split + index));
    let open: Vec<_> = disclosures.filter(|&id| pairing.links[id].is_none()).collect();
    let candidates: Vec<_> = open.iter().map(|&id| (id, pairing.candidates(id))).collect();
    let pairs = || candidates.iter().flat_map(|(id, others)| others.iter().map(|&other| (*id, other)));
    pairing.link_best(pairing.ranked(pairs(), SIMILAR));
    // Twice, as a new pair makes neighbours of the sentences beside it.
    for _ in 0..2 {
        let in_place = open.iter().flat_map(|&id| pairing.in_place_of(id).into_iter().map(move |other| (id, other)));
        let ranked = pairing.ranked(in_place, SIMILAR_IN_PLACE);
        pairing.link_best(ranked);
    }
    pairing.link_best(pairing.ranked(pairs(), SIMILAR_AT_LAST));
    pairing.link_parts(&candidates);
    let among_open = pairs().filter(|(_, other)| open.binary_search(other).is_ok());
    pairing.link_best(pairing.ranked(among_open, SIMILAR_DISCLOSURES));
    pairing.links
}

/// The nth copy of a sentence goes with its nth copy in the other filing, or else with the last.
fn link_copies(texts: &[&str], split: usize) -> Vec<Link> {
    let mut copies = HashMap::<_, [Vec<usize>; 2]>::default();
    for (id, text) in texts.iter().enumerate() {
        checkpoint();
        copies.entry(fingerprint(text)).or_default()[usize::from(id >= split)].push(id);
    }
    let mut links = vec![None; texts.len()];
    for [before, after] in copies.values() {
        for (own, others) in [(before, after), (after, before)] {
            for (nth, &id) in own.iter().enumerate() {
                links[id] = others.get(nth).or(others.last()).map(|&other| (other, Status::Unchanged));
            }
        }
    }
    links
}

/// A sentence that was cut down or filled out is alike, though much of the longer one differs.
fn likeness(a: &Bag, b: &Bag) -> f32 {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let overlap = short.overlap(long);
    let is_within = short.len() >= CONTAINED_WORDS && overlap.containment >= MOSTLY_CONTAINED;
    overlap.similarity.max(if is_within { overlap.containment * CONTAINMENT_WEIGHT } else { 0.0 })
}

impl Pairing<'_> {
    fn other_filing(&self, id: usize) -> Range<usize> {
        if id < self.split { self.split..self.links.len() } else { 0..self.split }
    }

    fn candidates(&self, id: usize) -> Candidates {
        self.index.candidates(self.index.bag(id), self.other_filing(id))
    }

    /// The sentences that follow its predecessors' counterparts, or precede its successors'.
    fn in_place_of(&self, id: usize) -> Vec<usize> {
        let counterpart = |neighbour: Option<usize>| Some((*self.links.get(neighbour?)?)?.0);
        let mut places = Vec::new();
        for distance in 1..=REACH {
            places.extend(counterpart(id.checked_sub(distance)).into_iter().flat_map(|at| at + 1..=at + REACH));
            places.extend(counterpart(Some(id + distance)).into_iter().flat_map(|at| at.saturating_sub(REACH)..at));
        }
        places.retain(|place| self.other_filing(id).contains(place));
        places
    }

    /// The pairs that are similar enough and have no counterparts yet, the most similar first.
    fn ranked(&self, pairs: impl Iterator<Item = (usize, usize)>, least: f32) -> Vec<Pair> {
        let mut ranked = Vec::new();
        for (id, other) in pairs.filter(|&(id, other)| self.links[id].is_none() && self.links[other].is_none()) {
            checkpoint();
            let similarity = likeness(self.index.bag(id), self.index.bag(other));
            ranked.extend((similarity >= least).then_some((similarity, other.min(id) as u32, other.max(id) as u32)));
        }
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        ranked
    }

    /// One to one.
    fn link_best(&mut self, ranked: Vec<Pair>) {
        for (_, before, after) in ranked {
            let (before, after) = (before as usize, after as usize);
            if self.links[before].is_none() && self.links[after].is_none() {
                self.links[before] = Some((after, Status::Reworded));
                self.links[after] = Some((before, Status::Reworded));
            }
        }
    }

    /// What is left may be a part of a sentence that was split or merged, or a variant of one that is said twice.
    fn link_parts(&mut self, candidates: &[(usize, Candidates)]) {
        for (id, others) in candidates {
            checkpoint();
            if self.links[*id].is_some() {
                continue;
            }
            let bag = self.index.bag(*id);
            let overlaps = others.iter().map(|&other| (other, bag.overlap(self.index.bag(other))));
            let fitting = overlaps.filter(|(_, overlap)| {
                overlap.similarity >= NEAR_COPY || overlap.containment >= CONTAINED && bag.len() >= CONTAINED_WORDS
            });
            if let Some((other, _)) = fitting.max_by(|a, b| a.1.similarity.total_cmp(&b.1.similarity)) {
                self.links[*id] = Some((other, Status::Reworded));
                self.links[other].get_or_insert((*id, Status::Reworded));
            }
        }
    }
}
