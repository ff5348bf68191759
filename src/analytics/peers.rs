//! A company among its peers.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::csv::Columns;
use super::stats::{Sorted, ratio};
use super::{Analysis, Basis, Company, Counted, CountedFilings, Facet, Filing, Industry, Tally};
use crate::store::StoredCompany;

/// With the company itself.
pub(super) const GROUP_SIZE: usize = 5;
/// In any one year.
const FEWEST_PEERS: usize = 2;

#[derive(Debug, Serialize, ToSchema)]
pub struct Peers {
    pub company: Company,
    #[serde(flatten)]
    pub basis: Basis,
    pub group: PeerGroup,
    pub years: Vec<PeerYear>,
}

/// The same in all the years.
#[derive(Debug, Serialize, ToSchema)]
pub struct PeerGroup {
    /// The SIC code or division; null for a list of the user's.
    pub code: Option<String>,
    /// Without the company itself.
    pub companies: Vec<Company>,
    /// Why there is no group.
    pub reason: Option<&'static str>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PeerYear {
    pub year: i32,
    pub filing: Filing,
    /// How many of the group have a scored filing in the year.
    pub peers: usize,
    /// How many of those lack the annual report that they point to.
    pub incomplete: usize,
    /// Why the percentiles and quartiles are null.
    pub reason: Option<&'static str>,
    #[serde(flatten)]
    pub overall: CountRanks,
    /// Among the peers that have a disclosure with a kind.
    pub substance_share: PeerRank,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_class: Map<String, Value>,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_pillar: Map<String, Value>,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_goal: Map<String, Value>,
    #[schema(value_type = BTreeMap<String, CountRanks>)]
    pub by_kind: Map<String, Value>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct CountRanks {
    pub disclosures: PeerRank,
    pub per_1000_sentences: PeerRank,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PeerRank {
    /// The company's own.
    pub value: Option<f64>,
    /// The percentage of the peers that are below it, with ties as half.
    pub percentile: Option<f64>,
    pub q1: Option<f64>,
    pub median: Option<f64>,
    pub q3: Option<f64>,
    /// The number of peers.
    pub n: usize,
}

impl Peers {
    /// Against the company filter if that names companies or an industry, or else the narrowest SIC group that is large enough.
    pub fn new(analysis: &Analysis, company: &StoredCompany) -> Self {
        let own = analysis.of_company(company);
        let others = |is_member: &dyn Fn(&StoredCompany) -> bool| {
            let mut selection = analysis.of_group(|other| other.cik != company.cik && is_member(other));
            // A parent is no peer by virtue of the filing that the two share.
            selection.counted.retain(|other| own.counted.iter().all(|one| one.filing.id != other.filing.id));
            selection
        };
        let company_filter = &analysis.company_filter;
        let found = if company_filter.industry.is_some() || !company_filter.companies.is_empty() {
            Some((company_filter.industry, others(&|_| true)))
        } else {
            let mut groups = Industry::around(company.sic).map(|code| (Some(code), others(&|other| code.has(other))));
            groups.find(|(_, group)| group.by_company().count() + 1 >= GROUP_SIZE)
        };
        let reason = found.is_none().then_some(match company.sic {
            Some(_) => "none of its SIC groups has five companies with a scored filing; name peers with `companies`",
            None => "its SIC code is not known; name peers with `companies` or `industry`",
        });
        let (code, group) = found.unwrap_or_else(|| (None, others(&|_| false)));
        let companies = group.by_company().map(|filings| filings[0].company.into()).collect();
        Self {
            company: company.into(),
            years: years(analysis, &own, &group),
            group: PeerGroup { code: code.map(|code| code.to_string()), companies, reason },
            basis: analysis.united([own, group]).basis,
        }
    }

    pub fn columns() -> Columns {
        Columns::new(["year", "facet", "key", "measure", "value", "percentile", "q1", "median", "q3", "n"])
    }
}

fn years(analysis: &Analysis, own: &CountedFilings, group: &CountedFilings) -> Vec<PeerYear> {
    let mut by_year = BTreeMap::<_, Vec<_>>::new();
    group.counted.iter().for_each(|peer| by_year.entry(peer.year).or_default().push(peer));
    own.counted.iter().map(|one| PeerYear::new(analysis, one, &by_year.remove(&one.year).unwrap_or_default())).collect()
}

impl PeerYear {
    /// A row for each facet, key and measure.
    pub fn rows(&self) -> Vec<Value> {
        let mut overall = json!(self.overall);
        overall["substance_share"] = json!(self.substance_share);
        let all = Map::from_iter([(String::new(), overall)]);
        let facets = [&all, &self.by_class, &self.by_pillar, &self.by_goal, &self.by_kind];
        let mut rows = Vec::new();
        for (facet, keys) in ["all", "class", "pillar", "goal", "kind"].into_iter().zip(facets) {
            for (key, measures) in keys {
                rows.extend(measures.as_object().into_iter().flatten().map(|(measure, rank)| {
                    let mut row = rank.clone();
                    (row["year"], row["facet"]) = (json!(self.year), json!(facet));
                    (row["key"], row["measure"]) = (json!(key), json!(measure));
                    row
                }));
            }
        }
        rows
    }

    fn new(analysis: &Analysis, one: &Counted, peers: &[&Counted]) -> Self {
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
            keys.map(|(at, key)| (key, json!(ranks(&|tally| tally.by(facet)[at])))).collect()
        };
        Self {
            year: one.year,
            filing: Filing::new(one.company.cik, one.filing),
            peers: peers.len(),
            incomplete: peers.iter().filter(|peer| peer.filing.incomplete).count(),
            reason: (peers.len() < FEWEST_PEERS).then_some("fewer than two peers have a scored filing in this year"),
            overall: ranks(&Tally::disclosures),
            substance_share: rank(&Tally::substance_share),
            by_class: by(Facet::Class),
            by_pillar: by(Facet::Pillar),
            by_goal: by(Facet::Goal),
            by_kind: by(Facet::Kind),
        }
    }
}

impl PeerRank {
    fn new(value: Option<f64>, peers: impl Iterator<Item = f64>) -> Self {
        let peers: Sorted = peers.collect();
        let enough = Some(&peers).filter(|peers| peers.count() >= FEWEST_PEERS);
        let [q1, median, q3] = [0.25, 0.5, 0.75].map(|share| enough?.quantile(share));
        let percentile = enough.zip(value).and_then(|(peers, value)| peers.percentile(value, 0));
        Self { value, percentile, q1, median, q3, n: peers.count() }
    }
}
