//! What companies can be ranked and filtered by.

use std::collections::HashMap;
use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::peers::GROUP_SIZE;
use crate::analytics::stats::Sorted;
use crate::analytics::{Analysis, Counted, Industry};
use crate::domain::{Invalid, named_enum};

named_enum! {
    ScreenMeasure, "a measure" {
        Disclosures = "disclosures",
        Per1000Sentences = "per_1000_sentences",
        SubstanceShare = "substance_share",
        PeerPercentile = "peer_percentile",
        Sentences = "sentences",
        MarketValue = "market_value",
    }
}

/// A measure, or with `_change` after its name, its change.
#[derive(Debug, Clone, Copy)]
pub struct Criterion {
    pub measure: ScreenMeasure,
    pub is_change: bool,
}

impl FromStr for Criterion {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let name = text.trim().to_lowercase();
        let level = name.strip_suffix("_change");
        let expected =
            || format!("one of {}, with or without _change", ScreenMeasure::ALL.map(ScreenMeasure::as_str).join(", "));
        let measure = level.unwrap_or(&name).parse().map_err(|_| Invalid::new(text, expected()))?;
        Ok(Self { measure, is_change: level.is_some() })
    }
}

#[derive(Debug, Clone, Copy, Default, Serialize, ToSchema)]
pub struct Measures {
    pub disclosures: i64,
    pub per_1000_sentences: Option<f64>,
    pub substance_share: Option<f64>,
    /// Of `per_1000_sentences`, in the narrowest SIC group with five of the companies screened; null with no such group.
    pub peer_percentile: Option<f64>,
    pub sentences: i64,
    /// In dollars.
    pub market_value: Option<f64>,
}

impl Measures {
    /// One for each filing, of which there is one a company.
    pub(super) fn of_all(analysis: &Analysis, counted: &[&Counted]) -> Vec<Self> {
        let mut all: Vec<_> = counted.iter().map(|one| Self::of(analysis, one)).collect();
        let mut rates = HashMap::<_, Vec<_>, foldhash::fast::RandomState>::default();
        for (one, measures) in counted.iter().zip(&all) {
            for code in Industry::around(one.company.sic) {
                rates.entry(code).or_default().extend(measures.per_1000_sentences);
            }
        }
        let large = rates.into_iter().filter(|(_, rates)| rates.len() >= GROUP_SIZE);
        let groups: HashMap<_, _> = large.map(|(code, rates)| (code, Sorted::from_iter(rates))).collect();
        for (one, measures) in counted.iter().zip(&mut all) {
            let group = Industry::around(one.company.sic).find_map(|code| groups.get(&code));
            measures.peer_percentile =
                group.zip(measures.per_1000_sentences).and_then(|(group, rate)| group.percentile(rate, 1));
        }
        all
    }

    fn of(analysis: &Analysis, one: &Counted) -> Self {
        let tally = analysis.tally([one]);
        Self {
            disclosures: tally.disclosures() as i64,
            per_1000_sentences: tally.per_1000_sentences(),
            substance_share: tally.substance_share(),
            peer_percentile: None,
            sentences: tally.sentences as i64,
            market_value: analysis.market_value(one.company, one.filing).map(|value| value.value),
        }
    }

    pub(super) fn minus(&self, earlier: &Self) -> Self {
        let change = |measure| Some(self.get(measure)? - earlier.get(measure)?);
        Self {
            disclosures: self.disclosures - earlier.disclosures,
            per_1000_sentences: change(ScreenMeasure::Per1000Sentences),
            substance_share: change(ScreenMeasure::SubstanceShare),
            peer_percentile: change(ScreenMeasure::PeerPercentile),
            sentences: self.sentences - earlier.sentences,
            market_value: change(ScreenMeasure::MarketValue),
        }
    }

    pub(super) fn get(&self, measure: ScreenMeasure) -> Option<f64> {
        match measure {
            ScreenMeasure::Disclosures => Some(self.disclosures as f64),
            ScreenMeasure::Per1000Sentences => self.per_1000_sentences,
            ScreenMeasure::SubstanceShare => self.substance_share,
            ScreenMeasure::PeerPercentile => self.peer_percentile,
            ScreenMeasure::Sentences => Some(self.sentences as f64),
            ScreenMeasure::MarketValue => self.market_value,
        }
    }
}
