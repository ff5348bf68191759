//! A name for a target that outlasts new filings, new models and other ranges of years.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::target::{Stated, Target};
use crate::domain::{CompanyId, Topic};

/// What a later derivation knows a key's target by. It is stored as JSON, and read by every later release.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KeyRecord {
    key: String,
    sightings: Vec<Sighting>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Sighting {
    filing: i64,
    topic: Topic,
    value: Option<String>,
    deadline: Option<i32>,
}

impl From<&Stated> for Sighting {
    fn from(Stated { pledge, sentence, .. }: &Stated) -> Self {
        let value = pledge.figure.as_ref().map(|figure| figure.value.to_string());
        Self { filing: sentence.filing, topic: pledge.topic, value, deadline: pledge.deadline }
    }
}

impl From<&Target> for KeyRecord {
    fn from(target: &Target) -> Self {
        Self { key: target.key.clone(), sightings: target.statements().map(Sighting::from).collect() }
    }
}

/// A target keeps the key of the one in `earlier` that it shares most with. Any other's comes from its first terms.
pub fn give_keys(targets: &mut [Target], company: CompanyId, earlier: &[KeyRecord]) {
    let mut holders = HashMap::<&Sighting, Vec<usize>>::default();
    for (place, record) in earlier.iter().enumerate() {
        record.sightings.iter().for_each(|sighting| holders.entry(sighting).or_default().push(place));
    }
    let mut taken = HashSet::<String>::default();
    for target in targets.iter_mut() {
        let sightings: Vec<_> = target.statements().map(Sighting::from).collect();
        let shared = |place: usize| sightings.iter().filter(|one| earlier[place].sightings.contains(one)).count();
        let free = sightings.iter().filter_map(|one| holders.get(one)).flatten();
        let free = free.copied().filter(|&place| !taken.contains(&earlier[place].key));
        let best = free.min_by_key(|&place| (std::cmp::Reverse(shared(place)), place));
        target.key = best.map(|place| earlier[place].key.clone()).unwrap_or_default();
        taken.insert(target.key.clone());
    }
    taken.extend(earlier.iter().map(|record| record.key.clone()));
    for target in targets.iter_mut().filter(|target| target.key.is_empty()) {
        let first = target.statements().next().map(Sighting::from);
        let terms =
            serde_json::json!([company, target.document, first.map(|one| (one.topic, one.value, one.deadline))]);
        let mut keys = (0..).map(|twin| hex::encode(&Sha256::digest(format!("{terms} {twin}"))[..6]));
        target.key = keys.find(|key| taken.insert(key.clone())).unwrap_or_default();
    }
}
