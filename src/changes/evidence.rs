//! How likely it is that a sentence of the other filing makes a disclosure's statement, or a part of it.
//!
//! A logistic model. Its weights are fitted to the model-labelled pairs in labels/changes/fitted.csv.

use super::filings::Filings;
use super::words::Stem;
use crate::method::Disclosure;

const BIAS: f32 = -5.3;
/// Rare words in common.
const COSINE: f32 = 6.1;
/// The share of the disclosure's words that the other has, which stays high when it is merged in.
const KEPT: f32 = 4.1;
/// The share of its weight that went to the other's neighbours instead, as when it is split.
const KEPT_BESIDE: f32 = 2.8;
const PHRASES: f32 = 1.9;
const SAME_OPENING: f32 = 1.1;
/// The sentences around the two are alike.
const IN_PLACE: f32 = 0.6;
/// The other is better explained by a third sentence.
const RIVAL: f32 = -1.8;
/// The scoring method's reading of both.
const SAME_GOAL: f32 = 1.1;
const SAME_KIND: f32 = 1.0;
/// The shares of weight in names that only one of them has.
const OWN_NAMES: f32 = -2.7;
const OTHER_YEARS: f32 = -0.6;
/// Another day and other names. It is set beyond its fit, as events such as votes on contracts share one formula.
const OTHER_EVENT: f32 = -3.5;

/// `id` is a disclosure. `None` if they are under `least`.
pub fn log_odds(filings: &Filings, id: usize, other: usize, least: f32) -> Option<f32> {
    let (bag, other_bag) = (filings.index.bag(id), filings.index.bag(other));
    let (wording, other_wording) = (filings.wording(id), filings.wording(other));
    let lost = || bag.words().map(|(word, _)| word).filter(|&word| !other_bag.has(word));
    let beside = [-1, 1].map(|places| Some(filings.index.bag(filings.neighbour(other, places)?)));
    let is_beside = |word: &Stem| beside.iter().flatten().any(|bag| bag.has(*word));
    let (same_goal, same_kind) = agreement(filings.disclosure(id), filings.disclosure(other));
    let names = bag.share(own_names(filings, id, other)) + other_bag.share(own_names(filings, other, id));
    let terms = [
        (COSINE, bag.overlap(other_bag).cosine),
        (KEPT, (bag.len() - lost().count()) as f32 / bag.len().max(1) as f32),
        (KEPT_BESIDE, bag.share(lost().filter(is_beside))),
        (PHRASES, wording.shared_phrases(other_wording)),
        (SAME_OPENING, wording.opens_like(other_wording).into()),
        (SAME_GOAL, same_goal),
        (SAME_KIND, same_kind),
        (OWN_NAMES, names),
        (OTHER_YEARS, wording.has_other_years(other_wording).into()),
        (OTHER_EVENT, (names > 0.0 && wording.has_other_date(other_wording)).into()),
    ];
    let odds = BIAS + terms.iter().map(|(weight, value)| weight * value).sum::<f32>();
    // The last two terms read many more sentences, and few candidates get far enough to need them.
    if odds + IN_PLACE < least {
        return None;
    }
    let odds = odds + IN_PLACE * in_place(filings, id, other) + RIVAL * filings.best_similarity(other, id);
    (odds >= least).then_some(odds)
}

/// Of goals and of kinds: 1 or 0, or a half where the method gives none.
fn agreement(a: Option<&Disclosure>, b: Option<&Disclosure>) -> (f32, f32) {
    let Some((a, b)) = a.zip(b) else { return (0.0, 0.0) };
    let goals = a.goals.first().zip(b.goals.first());
    (
        goals.map_or(0.5, |(of_a, of_b)| (a.has_goal(of_b.goal) || b.has_goal(of_a.goal)).into()),
        a.kind.zip(b.kind).map_or(0.5, |(a, b)| (a == b).into()),
    )
}

/// The best similarity of two sentences just before them, or just after.
fn in_place(filings: &Filings, id: usize, other: usize) -> f32 {
    let places = [(1, 1), (1, 2), (2, 1), (2, 2), (-1, -1), (-1, -2), (-2, -1), (-2, -2)];
    let similarity = |(a, b)| Some(filings.similarity(filings.neighbour(id, a)?, filings.neighbour(other, b)?));
    places.into_iter().filter_map(similarity).fold(0.0, f32::max)
}

fn own_names(filings: &Filings, id: usize, other: usize) -> impl Iterator<Item = Stem> {
    filings.wording(id).names.iter().copied().filter(move |&name| !filings.index.bag(other).has(name))
}
