//! Which companies an analysis of many covers.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Deserializer};
use utoipa::IntoParams;

use super::{Analysis, CountedFilings, Industry};
use crate::domain::{Division, Holding, WatchlistName};
use crate::store::{self, Store, StoredCompany};

#[derive(Debug, Clone, Default, Deserialize, IntoParams, clap::Args)]
#[serde(default)]
#[into_params(parameter_in = Query)]
#[command(next_help_heading = "Companies")]
pub struct CompanyFilter {
    /// Only this division, such as MF, or SIC code of 2, 3 or 4 digits.
    #[param(value_type = Option<String>)]
    #[arg(long, value_name = "CODE")]
    pub industry: Option<Industry>,
    /// Only these: CIKs or tickers, separated by commas.
    #[serde(deserialize_with = "names")]
    #[param(value_type = Option<String>)]
    #[arg(long, value_delimiter = ',')]
    pub companies: Vec<String>,
    /// Only the companies of this watchlist.
    #[param(value_type = Option<String>)]
    #[arg(long, value_name = "NAME")]
    pub watchlist: Option<WatchlistName>,
    /// Only companies with a scored filing in each of the years.
    #[arg(long)]
    pub balanced: bool,
}

fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(String::deserialize(deserializer)?.split(',').map(|name| name.trim().to_owned()).collect())
}

impl CompanyFilter {
    /// Whether it picks companies one by one, even if none of them is stored.
    pub fn names_companies(&self) -> bool {
        !self.companies.is_empty() || self.watchlist.is_some()
    }

    /// `None` if it names no watchlist, or one that does not exist.
    pub async fn holdings(&self, store: &Store) -> store::Result<Option<Vec<Holding>>> {
        match &self.watchlist {
            Some(name) => store.watchlist(name).await,
            None => Ok(None),
        }
    }
}

impl Analysis {
    /// The companies that the filter names, each once, in its order.
    pub fn named(&self) -> Vec<&StoredCompany> {
        let watched = self.watched.as_ref().map(|watched| &watched.companies);
        if self.company_filter.companies.is_empty() {
            return watched.into_iter().flatten().filter_map(|&id| self.panel.company(id)).collect();
        }
        let mut seen = BTreeSet::new();
        let found = self.company_filter.companies.iter().filter_map(|name| self.panel.find(name));
        found.filter(|one| watched.is_none_or(|ids| ids.contains(&one.id)) && seen.insert(one.id)).collect()
    }

    /// The companies that are named, if any are, and of the industry.
    pub fn members(&self) -> Vec<&StoredCompany> {
        let filter = &self.company_filter;
        let mut members = if filter.names_companies() { self.named() } else { self.panel.companies().collect() };
        members.retain(|company| filter.industry.as_ref().is_none_or(|code| code.has(company)));
        members
    }

    /// Only with a watchlist: how many of its holdings match no stored company.
    pub fn unmatched(&self) -> Option<u64> {
        self.watched.as_ref().map(|watched| watched.unmatched.len() as u64)
    }

    /// For totals over the filter's companies that `is_member`. A joint filing counts once: with its first registrant
    /// or, if the filter names only others of its companies, with one of those.
    pub fn of_group(&self, is_member: impl Fn(&StoredCompany) -> bool) -> CountedFilings<'_> {
        let industry = self.company_filter.industry.as_ref();
        let is_member = |company: &&StoredCompany| industry.is_none_or(|code| code.has(company)) && is_member(company);
        let only_year = self.only_year.filter(|_| !self.company_filter.balanced);
        let selection = if !self.company_filter.names_companies() {
            self.select(self.panel.companies().filter(is_member), |_, filing| filing.is_first_registrant, only_year)
        } else {
            let mut members: Vec<_> = self.named().into_iter().filter(is_member).collect();
            members.sort_by_key(|company| company.id);
            let mut owners = HashMap::new();
            for company in &members {
                for filing in &company.filings {
                    if filing.is_first_registrant || !owners.contains_key(&filing.id) {
                        owners.insert(filing.id, company.id);
                    }
                }
            }
            self.select(members, |company, filing| owners.get(&filing.id) == Some(&company.id), only_year)
        };
        if self.company_filter.balanced { self.balance(selection) } else { selection }
    }

    /// The filings that can be peers: those of all companies, whichever the filter names, or of one division.
    pub(super) fn of_market(&self, division: Option<Division>) -> CountedFilings<'_> {
        // Which years a balanced sample must span is settled over all divisions.
        let is_balanced = self.company_filter.balanced;
        let is_member = |company: &&StoredCompany| {
            is_balanced || division.is_none_or(|division| division == Division::of_sic(company.sic))
        };
        let (members, only_year) = (self.panel.companies().filter(is_member), self.only_year.filter(|_| !is_balanced));
        let filings = self.select(members, |_, filing| filing.is_first_registrant, only_year);
        if is_balanced { self.balance(filings) } else { filings }
    }

    fn balance<'a>(&self, selection: CountedFilings<'a>) -> CountedFilings<'a> {
        let years = selection.years().len();
        let whole = selection.by_company().filter(|own| own.chunk_by(|a, b| a.year == b.year).count() == years);
        let counted = whole.flatten().filter(|one| self.only_year.is_none_or(|year| one.year == year));
        self.with_basis(counted.cloned().collect(), selection.basis.pending, selection.basis.undated)
    }
}
