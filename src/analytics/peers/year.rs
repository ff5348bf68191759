//! A company among its peers of one year.

use indexmap::IndexMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::rank::{FEWEST_PEERS, PeerRank};
use crate::analytics::stats::ratio;
use crate::analytics::{Analysis, Company, Counted, Facet, Filing, Industry, Tally};
use crate::figures::{Indicator, Indicators};
use crate::store::FilingId;

#[derive(Debug, Serialize, ToSchema)]
pub struct PeerYear {
    pub year: i32,
    pub filing: Filing,
    pub group: YearGroup,
    /// How many of the group have a scored filing in the year.
    pub peers: usize,
    /// How many of those are `incomplete`.
    pub incomplete: usize,
    /// Why the percentiles and quartiles are null.
    pub reason: Option<&'static str>,
    #[serde(flatten)]
    pub overall: CountRanks,
    /// Among the filings that have ten disclosures with a kind.
    pub substance_share: PeerRank,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_class: IndexMap<String, CountRanks>,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_pillar: IndexMap<String, CountRanks>,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_goal: IndexMap<String, CountRanks>,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_kind: IndexMap<String, CountRanks>,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_theme: IndexMap<String, CountRanks>,
    /// Among the peers that report each for the year.
    #[schema(value_type = BTreeMap<String, PeerRank>)]
    pub figures: IndexMap<Indicator, PeerRank>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct YearGroup {
    /// The SIC code or division; null for a list of the user's, and with no group.
    pub code: Option<String>,
    pub name: Option<&'static str>,
    /// Without the company itself.
    pub companies: Vec<Peer>,
}

/// A peer's own counts in the year.
#[derive(Debug, Serialize, ToSchema)]
pub struct Peer {
    #[serde(flatten)]
    company: Company,
    #[schema(value_type = i64)]
    filing_id: FilingId,
    incomplete: bool,
    disclosures: u64,
    per_1000_sentences: Option<f64>,
    substance_share: Option<f64>,
    #[schema(value_type = BTreeMap<String, Option<f64>>)]
    figures: Indicators,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct CountRanks {
    pub disclosures: PeerRank,
    pub per_1000_sentences: PeerRank,
}

/// One of a year's ranks, with what it is of.
#[derive(Clone, Copy)]
pub struct NamedRank<'a> {
    pub year: &'a PeerYear,
    pub facet: &'static str,
    pub key: &'a str,
    pub measure: &'static str,
    pub rank: &'a PeerRank,
}

impl PeerYear {
    pub(super) fn new(analysis: &Analysis, one: &Counted, industry: Option<Industry>, peers: &[&Counted]) -> Self {
        let own = analysis.tally([one]);
        let others: Vec<_> = peers.iter().map(|&peer| analysis.tally([peer])).collect();
        let rank =
            |measure: &dyn Fn(&Tally) -> Option<f64>| PeerRank::new(measure(&own), others.iter().filter_map(measure));
        let ranks = |count: &dyn Fn(&Tally) -> u64| CountRanks {
            disclosures: rank(&|tally| Some(count(tally) as f64)),
            per_1000_sentences: rank(&|tally| ratio(1000.0 * count(tally) as f64, tally.sentences)),
        };
        let by = |facet: Facet| {
            let keys = facet.keys(analysis.scope.method).into_iter().enumerate();
            keys.map(|(at, key)| (key, ranks(&|tally| tally.by(facet)[at]))).collect()
        };
        let companies: Vec<_> =
            peers.iter().zip(&others).map(|(peer, tally)| Peer::new(analysis, peer, tally)).collect();
        let reported = analysis.indicators(one);
        // An injury rate is per 200,000 hours at one company, and per million at the next.
        let figures = Indicator::ALL
            .into_iter()
            .filter(|&name| name != Indicator::InjuryRate)
            .map(|name| {
                (name, PeerRank::new(reported.get(name), companies.iter().filter_map(|peer| peer.figures.get(name))))
            })
            .collect();
        Self {
            year: one.year,
            filing: Filing::new(one.filing),
            group: YearGroup {
                code: industry.map(|code| code.to_string()),
                name: industry.map(Industry::name),
                companies,
            },
            peers: peers.len(),
            incomplete: peers.iter().filter(|peer| peer.is_incomplete()).count(),
            reason: (peers.len() < FEWEST_PEERS).then_some("fewer than two peers have a scored filing in this year"),
            overall: ranks(&Tally::disclosures),
            substance_share: rank(&Tally::rankable_substance_share),
            by_class: by(Facet::Class),
            by_pillar: by(Facet::Pillar),
            by_goal: by(Facet::Goal),
            by_kind: by(Facet::Kind),
            by_theme: by(Facet::Theme),
            figures,
        }
    }

    /// Those over all disclosures first, then by facet and key.
    pub fn ranks<'a>(&'a self) -> Vec<NamedRank<'a>> {
        let named =
            |facet, key: &'a str, measure, rank: &'a PeerRank| NamedRank { year: self, facet, key, measure, rank };
        let both = |facet, key: &'a str, ranks: &'a CountRanks| {
            [("disclosures", &ranks.disclosures), ("per_1000_sentences", &ranks.per_1000_sentences)]
                .map(|(measure, rank)| named(facet, key, measure, rank))
        };
        let mut ranks = Vec::from(both("all", "", &self.overall));
        ranks.push(named("all", "", "substance_share", &self.substance_share));
        let facets = [&self.by_class, &self.by_pillar, &self.by_goal, &self.by_kind, &self.by_theme];
        for (facet, keys) in
            [Facet::Class, Facet::Pillar, Facet::Goal, Facet::Kind, Facet::Theme].into_iter().zip(facets)
        {
            ranks.extend(keys.iter().flat_map(|(key, counts)| both(facet.as_str(), key, counts)));
        }
        ranks.extend(self.figures.iter().map(|(name, rank)| named("figure", name.as_str(), "value", rank)));
        ranks
    }
}

impl Peer {
    fn new(analysis: &Analysis, peer: &Counted, tally: &Tally) -> Self {
        Self {
            company: peer.company.into(),
            filing_id: peer.filing.id,
            incomplete: peer.is_incomplete(),
            disclosures: tally.disclosures(),
            per_1000_sentences: tally.per_1000_sentences(),
            substance_share: tally.rankable_substance_share(),
            figures: analysis.indicators(peer),
        }
    }
}
