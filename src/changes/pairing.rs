//! Finds each disclosure's counterpart among all sentences of the other filing, whatever their scores and places.
//!
//! Each disclosure chooses for itself, so the parts of a split or merged sentence can all choose the whole.

use super::Status;
use super::evidence::log_odds;
use super::filings::Filings;
use crate::cancellation::checkpoint;
use crate::method::ScoredText;

/// The least log-odds of each claim of a pair, set on labels/changes/thresholds.csv. Between the two, "reworded" and
/// "removed" would each be wrong too often.
const PAIRS: [(f32, Status); 2] = [(0.75, Status::Reworded), (-2.0, Status::Unclear)];
/// The least of a sentence that is shown beside an unpaired one. Below it, hardly any is on the same subject.
const NEAR: f32 = -3.0;
/// For how many of the most similar sentences all the evidence is weighed.
const WEIGHED: usize = 5;
/// The least similarity of those, as a share of the first one's.
const OF_THE_MOST: f32 = 0.5;

/// By the ids of [`Filings`].
#[derive(Clone, Copy)]
pub enum Link {
    /// `Unchanged`, `Reworded` or `Unclear`.
    Paired(usize, Status),
    Unpaired {
        near: Option<usize>,
    },
}

/// By id.
pub fn link(before: &ScoredText, after: &ScoredText) -> Vec<Link> {
    let filings = Filings::new(before, after);
    let as_link =
        |copy: &Option<usize>| copy.map_or(Link::Unpaired { near: None }, |id| Link::Paired(id, Status::Unchanged));
    let mut links: Vec<_> = filings.copies.iter().map(as_link).collect();
    let open = (0..links.len()).filter(|&id| filings.copies[id].is_none() && filings.disclosure(id).is_some());
    let mut choices: Vec<_> = open.filter_map(|id| Some((id, likeliest(&filings, id)?))).collect();
    let status = |odds: f32| PAIRS.into_iter().find(|&(least, _)| odds >= least).map(|(_, status)| status);
    for &(id, (odds, other)) in &choices {
        links[id] = status(odds).map_or(Link::Unpaired { near: Some(other) }, |status| Link::Paired(other, status));
    }
    // A sentence that is in a pair is neither added nor removed, though it chose none itself.
    choices.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0));
    for (id, (odds, other)) in choices {
        if let (Some(status), Link::Unpaired { .. })
        | (Some(status @ Status::Reworded), Link::Paired(_, Status::Unclear)) = (status(odds), links[other])
        {
            links[other] = Link::Paired(id, status);
        }
    }
    links
}

/// The likeliest counterpart, after its log-odds, if any is near.
fn likeliest(filings: &Filings, id: usize) -> Option<(f32, usize)> {
    checkpoint();
    // Common words alone do not make a candidate, so the places beside its neighbours' copies are tried too.
    let in_place = [(-2, 1), (-2, 2), (-1, 1), (-1, 2), (1, -1), (1, -2), (2, -1), (2, -2)]
        .into_iter()
        .filter_map(|(away, back)| filings.neighbour(filings.copies[filings.neighbour(id, away)?]?, back));
    let others = filings.candidates(id).into_iter().chain(in_place);
    let mut ranked: Vec<_> = others.map(|other| (filings.similarity(id, other), other)).collect();
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    ranked.dedup();
    let most = ranked.first()?.0;
    let weighed = ranked.into_iter().take(WEIGHED).filter(|&(similarity, _)| similarity >= most * OF_THE_MOST);
    weighed.fold(None, |best, (_, other)| {
        let least = best.map_or(NEAR, |(odds, _): (f32, _)| odds.next_up());
        log_odds(filings, id, other, least).map(|odds| (odds, other)).or(best)
    })
}
