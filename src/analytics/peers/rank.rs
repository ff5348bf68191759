//! Where one value stands among those of the peers.

use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::stats::Sorted;

pub const FEWEST_PEERS: usize = 2;

#[derive(Debug, Serialize, ToSchema)]
pub struct PeerRank {
    /// The company's own.
    pub value: Option<f64>,
    /// The percentage of the peers that are below it, with ties as half. For a value of zero it is 0, or null if no
    /// peer has more.
    pub percentile: Option<f64>,
    pub q1: Option<f64>,
    pub median: Option<f64>,
    pub q3: Option<f64>,
    /// The number of peers.
    pub n: usize,
}

impl PeerRank {
    pub(super) fn new(value: Option<f64>, peers: impl Iterator<Item = f64>) -> Self {
        let peers: Sorted = peers.collect();
        let enough = Some(&peers).filter(|peers| peers.count() >= FEWEST_PEERS);
        let [q1, median, q3] = [0.25, 0.5, 0.75].map(|share| enough?.quantile(share));
        let percentile = value.and_then(|value| percentile(value, &peers, false));
        Self { value, percentile, q1, median, q3, n: peers.count() }
    }
}

/// With `has_own`, one of the group's values is the company's.
pub fn percentile(value: f64, group: &Sorted, has_own: bool) -> Option<f64> {
    let own = usize::from(has_own);
    if group.count() < FEWEST_PEERS + own {
        return None;
    }
    // Half of the ties would put a company that says nothing in the middle of peers that say nothing.
    if value == 0.0 {
        return (group.quantile(1.0)? > 0.0).then_some(0.0);
    }
    group.percentile(value, own)
}
