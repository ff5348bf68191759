//! Which disclosures count. Filters combine, and each takes a list of which any will do.

use std::str::FromStr;

use serde::{Deserialize, Deserializer};
use utoipa::IntoParams;

use super::BadQuestion;
use crate::domain::{Class, Goal, Invalid, Item, Kind, MethodName, Pillar, Section, Theme};
use crate::store::{StoredChange, Traits};

/// The key of an Item, kind or theme that is not known.
pub const UNKNOWN: &str = "unknown";

/// Under a name of its own, as clap gives a list of options another meaning.
type ItemOrUnknown = Option<Item>;

#[derive(Debug, Clone, Default, Deserialize, IntoParams, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
#[command(next_help_heading = "Disclosures")]
pub struct Filter {
    /// Disclosures with any of these goals, 1 to 17, separated by commas.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>, example = "13")]
    #[arg(long, value_delimiter = ',')]
    pub goal: Vec<Goal>,
    /// Any of the themes that `GET /themes` lists, such as emissions.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',')]
    pub theme: Vec<Theme>,
    /// Any of E, S, G, ES, EG, SG and ESG.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',')]
    pub class: Vec<Class>,
    /// Any of environment, social and governance.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',')]
    pub pillar: Vec<Pillar>,
    /// Any of risk, context, aspiration, action, target and result.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',')]
    pub kind: Vec<Kind>,
    /// Any of business, risk_factors, properties, legal_proceedings, management_discussion, financial_statements,
    /// governance and other.
    #[serde(deserialize_with = "list")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',')]
    pub section: Vec<Section>,
    /// Any of the Items, such as 1, 1A and 7, or unknown.
    #[serde(deserialize_with = "items")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',', value_parser = item)]
    pub item: Vec<ItemOrUnknown>,
}

impl Filter {
    /// No disclosure could pass such a filter, and a zero would mislead.
    pub fn check(&self, method: MethodName) -> Result<(), BadQuestion> {
        let mut lacking = [("kind", self.kind.len()), ("theme", self.theme.len())].into_iter();
        match lacking.find(|&(_, values)| values > 0 && method == MethodName::Paper) {
            Some((name, _)) => Err(BadQuestion::Invalid(format!(
                "the method `paper` gives no {name}s; leave out `{name}`, or use `standard`"
            ))),
            None => Ok(()),
        }
    }

    pub fn passes(&self, traits: Traits) -> bool {
        self.passes_item(traits.item)
            && (self.goal.is_empty() || self.goal.iter().any(|goal| traits.goal_bits() >> goal.index() & 1 == 1))
            && (self.kind.is_empty() || traits.kind.is_some_and(|kind| self.kind.contains(&kind)))
            && (self.theme.is_empty() || traits.theme.is_some_and(|theme| self.theme.contains(&theme)))
            && (self.class.is_empty() || self.class.contains(&traits.class))
            && (self.pillar.is_empty() || self.pillar.contains(&traits.pillar))
    }

    /// A pair passes if either of its disclosures does.
    pub fn passes_change(&self, change: &StoredChange) -> bool {
        change.traits.iter().flatten().any(|&traits| self.passes(traits))
    }

    pub fn passes_item(&self, item: Option<Item>) -> bool {
        (self.item.is_empty() || self.item.contains(&item))
            && (self.section.is_empty() || item.is_some_and(|item| self.section.contains(&item.into())))
    }

    /// Whether it asks for something that only a disclosure has.
    pub fn needs_disclosure(&self) -> bool {
        self.goal.len() + self.theme.len() + self.class.len() + self.pillar.len() + self.kind.len() > 0
    }
}

/// Values separated by commas.
pub fn list<'de, D: Deserializer<'de>, T: Ord + FromStr<Err = Invalid>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    list_with(deserializer, str::parse)
}

fn items<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Option<Item>>, D::Error> {
    list_with(deserializer, item)
}

fn item(text: &str) -> Result<Option<Item>, Invalid> {
    (!text.trim().eq_ignore_ascii_case(UNKNOWN)).then(|| text.parse()).transpose()
}

fn list_with<'de, D: Deserializer<'de>, T: Ord>(
    deserializer: D,
    parse: impl Fn(&str) -> Result<T, Invalid>,
) -> Result<Vec<T>, D::Error> {
    let values: Result<std::collections::BTreeSet<T>, _> =
        String::deserialize(deserializer)?.split(',').map(parse).collect();
    values.map(Vec::from_iter).map_err(serde::de::Error::custom)
}

/// A list, as a query spells it.
pub(super) fn joined(values: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(values.into_iter().map(|value| value.to_string())).join(",")
}
