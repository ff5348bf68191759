//! Which targets and changes a list has, beyond the usual filters.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use utoipa::IntoParams;

use super::filter::joined;
use super::{BadQuestion, FoundTarget, list};
use crate::changes::Status;
use crate::domain::{Invalid, Standing, Topic};
use crate::targets::{Interim, Retreat, TargetStatus};

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct TargetFilter {
    /// Any of stated, restated, changed and not_restated, in the latest filing.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    status: Vec<TargetStatus>,
    /// Only those that a filing in scope surely added or, if false, the others.
    new: Option<bool>,
    /// Only those that some year's change made weaker or, if false, that none did.
    weakened: Option<bool>,
    /// true, false, or any of withdrawn, no_longer_stated, lower_figure, later_deadline, narrower_scope,
    /// weaker_measure and softer_wording.
    #[param(value_type = Option<String>)]
    retreat: Option<Retreats>,
    /// Any of net_zero, emissions, energy, fuel, fleet, water, waste, packaging, nature, suppliers, diversity, safety,
    /// investment and other.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    topic: Vec<Topic>,
    /// Net-zero pledges in force, whose interim target is any of quantified, mentioned and absent.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    interim: Vec<Interim>,
}

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct ChangeFilter {
    /// Any of added, removed, reworded and unclear.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    pub(super) status: Vec<Status>,
    /// Sentences that state a target which retreated in that year: true, false, or any kinds of retreat.
    #[param(value_type = Option<String>)]
    pub(super) retreat: Option<Retreats>,
    /// With true, only changes from the very year before; with false, only those across missing years.
    pub(super) consecutive: Option<bool>,
}

/// With no kinds, it asks for no retreat.
#[derive(Debug, Clone)]
pub struct Retreats(Vec<Retreat>);

impl FromStr for Retreats {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.trim().to_lowercase().parse() {
            Ok(wanted) => Ok(Self(if wanted { Retreat::ALL.into() } else { Vec::new() })),
            Err(_) => text.split(',').map(str::parse).collect::<Result<_, _>>().map(Self),
        }
    }
}

impl<'de> Deserialize<'de> for Retreats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl Retreats {
    pub(super) fn admit(&self, mut retreats: impl Iterator<Item = Retreat>) -> bool {
        if self.0.is_empty() { retreats.next().is_none() } else { retreats.any(|retreat| self.0.contains(&retreat)) }
    }

    fn query(&self) -> String {
        if self.0.is_empty() { "false".into() } else { joined(&self.0) }
    }
}

impl TargetFilter {
    pub fn admits(&self, found: &FoundTarget) -> bool {
        let (target, latest) = (&found.target, found.target.latest());
        let is_in_force = target.status() != TargetStatus::NotRestated && latest.pledge.standing == Standing::Pursued;
        (self.status.is_empty() || self.status.contains(&target.status()))
            && self.new.is_none_or(|new| new == found.is_new())
            && self.weakened.is_none_or(|weakened| weakened == target.is_weakened())
            && self.retreat.as_ref().is_none_or(|wanted| wanted.admit(found.retreats()))
            && (self.topic.is_empty() || self.topic.contains(&latest.pledge.topic))
            && (self.interim.is_empty()
                || is_in_force && latest.interim.is_some_and(|interim| self.interim.contains(&interim)))
    }

    /// Each parameter, with no value if it was not given.
    pub fn query(&self) -> Vec<(&'static str, String)> {
        vec![
            ("status", joined(&self.status)),
            ("new", joined(self.new.as_slice())),
            ("weakened", joined(self.weakened.as_slice())),
            ("retreat", self.retreat.as_ref().map(Retreats::query).unwrap_or_default()),
            ("topic", joined(&self.topic)),
            ("interim", joined(&self.interim)),
        ]
    }
}

impl ChangeFilter {
    pub fn check(&self) -> Result<(), BadQuestion> {
        let refusal = "unchanged disclosures are listed one company at a time, at /companies/{cik}/changes";
        if self.status.contains(&Status::Unchanged) { Err(BadQuestion::Invalid(refusal.into())) } else { Ok(()) }
    }

    /// As a target filter's.
    pub fn query(&self) -> Vec<(&'static str, String)> {
        vec![
            ("status", joined(&self.status)),
            ("retreat", self.retreat.as_ref().map(Retreats::query).unwrap_or_default()),
            ("consecutive", joined(self.consecutive.as_slice())),
        ]
    }
}
