//! Sums and means over many filings.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::stats::Sorted;
use super::{Analysis, Counted, Means, Summary, Tally};
use crate::domain::Class;

#[derive(Debug, Serialize, ToSchema)]
pub struct Totals {
    pub filings: u64,
    /// How many of the filings lack the annual report that they point to, or have many unread pages.
    pub incomplete: u64,
    pub models: Vec<String>,
    #[serde(flatten)]
    pub summary: Summary,
    pub mean: Means,
    #[serde(skip)]
    pub tally: Tally,
}

/// The mean per filing, scaled so that the least in the list is 0 and the greatest is 1.
#[derive(Debug, Serialize, ToSchema)]
pub struct Normalised {
    pub disclosures: Option<f64>,
    #[schema(value_type = BTreeMap<String, Option<f64>>)]
    pub by_class: BTreeMap<Class, Option<f64>>,
    /// Why any are null.
    pub reason: Option<&'static str>,
}

impl Totals {
    /// For each key that any filing has. One pass in the order given, which is the order in memory.
    pub fn by<'a, K: Ord>(
        analysis: &Analysis,
        counted: impl IntoIterator<Item = &'a Counted<'a>>,
        key: impl Fn(&Counted) -> K,
    ) -> BTreeMap<K, Self> {
        let mut groups = BTreeMap::new();
        for one in counted {
            let start = || (Box::new(Tally::new(analysis.scope.method)), 0, Vec::new());
            let (tally, incomplete, models) = groups.entry(key(one)).or_insert_with(start);
            tally.add(one, &analysis.filter);
            *incomplete += u64::from(one.is_incomplete());
            for (_, scored) in one.filings() {
                if let Err(place) = models.binary_search(&scored.model.model) {
                    models.insert(place, scored.model.model.clone());
                }
            }
        }
        let finish = |(key, (tally, incomplete, models)): (K, (Box<Tally>, _, _))| {
            let (filings, summary, mean) = (tally.filings, tally.summary(), tally.means());
            (key, Self { filings, incomplete, models, summary, mean, tally: *tally })
        };
        groups.into_iter().map(finish).collect()
    }

    /// `None` with no filings.
    pub fn of<'a>(analysis: &Analysis, counted: impl IntoIterator<Item = &'a Counted<'a>>) -> Option<Self> {
        Self::by(analysis, counted, |_| ()).into_values().next()
    }
}

impl Normalised {
    /// One for each of the list.
    pub fn across<'a>(list: impl Iterator<Item = &'a Totals> + Clone) -> Vec<Self> {
        let scale = |count: &dyn Fn(&Tally) -> u64| -> Vec<_> {
            let means = list.clone().map(|totals| totals.tally.mean(count(&totals.tally)));
            let range: Sorted = means.clone().collect();
            means.map(|mean| range.min_max(mean)).collect()
        };
        let classes = Class::ALL.map(|class| scale(&|tally| tally.by_class[class as usize]));
        let one = |(at, disclosures): (usize, Option<f64>)| Self {
            disclosures,
            by_class: by_class(|class| classes[class as usize][at]),
            reason: (disclosures.is_none() || classes.iter().any(|class| class[at].is_none()))
                .then_some("a mean that is the same throughout the list has no range to scale by"),
        };
        scale(&Tally::disclosures).into_iter().enumerate().map(one).collect()
    }
}

pub(super) fn by_class(value: impl Fn(Class) -> Option<f64>) -> BTreeMap<Class, Option<f64>> {
    Class::ALL.into_iter().map(|class| (class, value(class))).collect()
}
