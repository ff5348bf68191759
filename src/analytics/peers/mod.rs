//! A company among its peers.

mod groups;
mod rank;
mod year;

use serde::Serialize;
use utoipa::ToSchema;

pub(super) use groups::PeerGroups;
pub(super) use rank::percentile;
pub use year::NamedRank;

use super::{Analysis, Basis, Company, Counted, Industry};
use crate::domain::Division;
use crate::store::StoredCompany;
use year::PeerYear;

#[derive(Debug, Serialize, ToSchema)]
pub struct Peers {
    pub company: Company,
    #[serde(flatten)]
    pub basis: Basis,
    pub group: PeerGroup,
    pub years: Vec<PeerYear>,
}

/// That of the latest year that has one. Each year names its own.
#[derive(Debug, Serialize, ToSchema)]
pub struct PeerGroup {
    /// The SIC code or division; null for a list of the user's.
    pub code: Option<String>,
    /// Those with a scored filing in any of the years, without the company itself.
    pub companies: Vec<Company>,
    /// Why there is no group.
    pub reason: Option<&'static str>,
}

impl Peers {
    /// Against the company filter if that names companies or an industry, or else by the rule of [`PeerGroups`].
    pub fn new(analysis: &Analysis, company: &StoredCompany) -> Self {
        let own = analysis.of_company(company);
        let named = analysis.company_filter.industry;
        let is_named = named.is_some() || analysis.company_filter.names_companies();
        let mut others = if is_named {
            analysis.of_group(|other| other.id != company.id)
        } else {
            analysis.of_market(Some(Division::of_sic(company.sic)))
        };
        // A parent is no peer by virtue of the filing that the two share.
        others.counted.retain(|other| own.counted.iter().all(|one| one.filing.id != other.filing.id));

        let groups = (!is_named).then(|| PeerGroups::new(&others.counted));
        let (mut years, mut latest) = (Vec::new(), named);
        for one in &own.counted {
            let (industry, peers) = match &groups {
                Some(groups) => groups.of(one).map(|group| (group.industry, group.members.to_vec())).unzip(),
                None => (named, Some(others.counted.iter().filter(|other| other.year == one.year).collect())),
            };
            years.push(PeerYear::new(analysis, one, industry, &peers.unwrap_or_default()));
            latest = industry.or(latest);
        }
        let group = PeerGroup::new(company, &others.counted, latest, is_named);
        Self { company: company.into(), years, group, basis: analysis.united([own, others]).basis }
    }
}

impl PeerGroup {
    fn new(company: &StoredCompany, others: &[Counted], industry: Option<Industry>, is_named: bool) -> Self {
        let companies = others.chunk_by(|a, b| a.company.id == b.company.id).map(|filings| filings[0].company);
        let members = companies.filter(|other| is_named || industry.is_some_and(|industry| industry.has(other)));
        let reason = (!is_named && industry.is_none()).then_some(match company.sic {
            Some(_) => {
                "none of its SIC groups has two other companies in any of its years; name peers with `companies`"
            }
            None => "its SIC code is not known; name peers with `companies` or `industry`",
        });
        Self { code: industry.map(|code| code.to_string()), companies: members.map(Into::into).collect(), reason }
    }
}
