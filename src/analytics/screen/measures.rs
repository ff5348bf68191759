//! What companies can be ranked and filtered by.

use std::collections::BTreeSet;
use std::str::FromStr;

use foldhash::HashMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::peers::{PeerGroups, percentile};
use crate::analytics::stats::Sorted;
use crate::analytics::{Analysis, Counted, News};
use crate::domain::{Invalid, named_enum};
use crate::figures::{Indicator, Indicators};

named_enum! {
    ScreenMeasure, "a measure" {
        Disclosures = "disclosures",
        Per1000Sentences = "per_1000_sentences",
        SubstanceShare = "substance_share",
        PeerPercentile = "peer_percentile",
        Sentences = "sentences",
        MarketValue = "market_value",
        Added = "added",
        Removed = "removed",
        Reworded = "reworded",
        NewTextShare = "new_text_share",
        Targets = "targets",
        Retreats = "retreats",
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    OfText(ScreenMeasure),
    Reported(Indicator),
}

/// A measure, or with `_change` after its name, its change.
#[derive(Debug, Clone, Copy)]
pub struct Criterion {
    pub measure: Measure,
    pub is_change: bool,
}

impl FromStr for Criterion {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let name = text.trim().to_lowercase();
        let level = name.strip_suffix("_change");
        let names =
            ScreenMeasure::ALL.map(ScreenMeasure::as_str).into_iter().chain(Indicator::ALL.map(Indicator::as_str));
        let expected = || format!("one of {}, with or without _change", Vec::from_iter(names).join(", "));
        let own = level.unwrap_or(&name);
        let measure = own.parse().map(Measure::OfText).or(own.parse().map(Measure::Reported));
        let measure = measure.map_err(|_| Invalid::new(text, expected()))?;
        Ok(Self { measure, is_change: level.is_some() })
    }
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Measures {
    pub disclosures: i64,
    pub per_1000_sentences: Option<f64>,
    /// Null with fewer than ten disclosures.
    pub substance_share: Option<f64>,
    /// Of `per_1000_sentences`, as `/companies/{cik}/peers` gives it for the year.
    pub peer_percentile: Option<f64>,
    pub sentences: i64,
    /// In dollars.
    pub market_value: Option<f64>,
    #[serde(flatten)]
    pub news: News,
    /// What the company reports for the year, in a document of any kind.
    #[schema(value_type = BTreeMap<String, Option<f64>>)]
    pub figures: Indicators,
}

impl Measures {
    /// One for each filing. Peers are drawn from all companies, so that narrowing a screen moves no percentile.
    pub(super) fn of_all(analysis: &Analysis, counted: &[&Counted]) -> Vec<Self> {
        let (market, years) = (analysis.of_market(None), BTreeSet::from_iter(counted.iter().map(|one| one.year)));
        let candidates: Vec<_> = market.counted.iter().filter(|one| years.contains(&one.year)).collect();
        let rate = |&one: &&Counted| Some((one.filing.id, analysis.tally([one]).per_1000_sentences()?));
        let rates: HashMap<_, _> = candidates.iter().filter_map(rate).collect();
        let (groups, mut sorted) = (PeerGroups::new(candidates), HashMap::<_, Sorted>::default());
        let with_percentile = |&one: &&Counted| {
            let measures = Self::of(analysis, one);
            let peer_percentile = groups.of(one).zip(measures.per_1000_sentences).and_then(|(group, own)| {
                let members = group.members.iter().filter_map(|member| rates.get(&member.filing.id).copied());
                percentile(
                    own,
                    sorted.entry((one.year, group.industry)).or_insert_with(|| members.collect()),
                    group.has_own,
                )
            });
            Self { peer_percentile, ..measures }
        };
        counted.iter().map(with_percentile).collect()
    }

    fn of(analysis: &Analysis, one: &Counted) -> Self {
        let tally = analysis.tally([one]);
        Self {
            disclosures: tally.disclosures() as i64,
            per_1000_sentences: tally.per_1000_sentences(),
            substance_share: tally.rankable_substance_share(),
            peer_percentile: None,
            sentences: tally.sentences as i64,
            market_value: analysis.market_value(one.company, one.filing).map(|value| value.value),
            news: analysis.news(one, tally.disclosures()),
            figures: analysis.indicators(one),
        }
    }

    pub(super) fn minus(&self, earlier: &Self) -> Self {
        let change = |measure| Some(self.of_text(measure)? - earlier.of_text(measure)?);
        let count_change = |measure| change(measure).map(|change| change as i64);
        Self {
            disclosures: self.disclosures - earlier.disclosures,
            per_1000_sentences: change(ScreenMeasure::Per1000Sentences),
            substance_share: change(ScreenMeasure::SubstanceShare),
            peer_percentile: change(ScreenMeasure::PeerPercentile),
            sentences: self.sentences - earlier.sentences,
            market_value: change(ScreenMeasure::MarketValue),
            news: News {
                added: count_change(ScreenMeasure::Added),
                removed: count_change(ScreenMeasure::Removed),
                reworded: count_change(ScreenMeasure::Reworded),
                new_text_share: change(ScreenMeasure::NewTextShare),
                targets: count_change(ScreenMeasure::Targets),
                retreats: count_change(ScreenMeasure::Retreats),
            },
            figures: self.figures.minus(&earlier.figures),
        }
    }

    pub(super) fn get(&self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::OfText(measure) => self.of_text(measure),
            Measure::Reported(indicator) => self.figures.get(indicator),
        }
    }

    fn of_text(&self, measure: ScreenMeasure) -> Option<f64> {
        let count = |count: Option<i64>| count.map(|count| count as f64);
        match measure {
            ScreenMeasure::Disclosures => Some(self.disclosures as f64),
            ScreenMeasure::Per1000Sentences => self.per_1000_sentences,
            ScreenMeasure::SubstanceShare => self.substance_share,
            ScreenMeasure::PeerPercentile => self.peer_percentile,
            ScreenMeasure::Sentences => Some(self.sentences as f64),
            ScreenMeasure::MarketValue => self.market_value,
            ScreenMeasure::Added => count(self.news.added),
            ScreenMeasure::Removed => count(self.news.removed),
            ScreenMeasure::Reworded => count(self.news.reworded),
            ScreenMeasure::NewTextShare => self.news.new_text_share,
            ScreenMeasure::Targets => count(self.news.targets),
            ScreenMeasure::Retreats => count(self.news.retreats),
        }
    }
}
