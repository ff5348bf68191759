//! A name for a target that outlasts new filings, new models and other ranges of years.

use std::collections::BTreeSet;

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
    /// They tell apart targets with the same terms.
    subjects: BTreeSet<String>,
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
        let subjects = target.statements().filter_map(|stated| stated.pledge.subject.clone()).collect();
        Self { key: target.key.clone(), sightings: target.statements().map(Sighting::from).collect(), subjects }
    }
}

/// A target keeps the key of the one in `earlier` that it shares most with. Any other's comes from its first terms.
pub fn give_keys(targets: &mut [Target], company: CompanyId, earlier: &[KeyRecord]) {
    let mut holders = HashMap::<&Sighting, Vec<usize>>::default();
    for (place, record) in earlier.iter().enumerate() {
        record.sightings.iter().for_each(|sighting| holders.entry(sighting).or_default().push(place));
    }
    let mut pairs = Vec::new();
    for (at, own) in targets.iter().map(KeyRecord::from).enumerate() {
        for &place in BTreeSet::from_iter(own.sightings.iter().filter_map(|one| holders.get(one)).flatten()) {
            let shared = own.sightings.iter().filter(|one| earlier[place].sightings.contains(one)).count();
            pairs.push((own.subjects.is_disjoint(&earlier[place].subjects), std::cmp::Reverse(shared), at, place));
        }
    }
    pairs.sort_unstable();
    targets.iter_mut().for_each(|target| target.key.clear());
    let mut taken = HashSet::<String>::default();
    for (.., at, place) in pairs {
        if targets[at].key.is_empty() && taken.insert(earlier[place].key.clone()) {
            targets[at].key.clone_from(&earlier[place].key);
        }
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
