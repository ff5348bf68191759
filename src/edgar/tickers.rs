//! The SEC's two tables of today's tickers.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use crate::domain::{Cik, CompanyId, Holding, may_be_ticker, normal_ticker};

/// `company_tickers.json`.
#[derive(Deserialize)]
pub(super) struct ByRank(HashMap<String, Holder>);

#[derive(Deserialize)]
pub(super) struct Holder {
    #[serde(rename = "cik_str")]
    cik: Cik,
    ticker: Option<String>,
    #[serde(rename = "title")]
    name: Option<String>,
}

/// `company_tickers_exchange.json`.
#[derive(Deserialize)]
pub(super) struct ByExchange {
    fields: Vec<String>,
    data: Vec<Vec<Value>>,
}

impl ByRank {
    pub fn holders(self) -> impl Iterator<Item = Holder> {
        self.0.into_values()
    }
}

impl ByExchange {
    pub fn holders(self) -> impl Iterator<Item = Holder> {
        let [cik, ticker, name] = ["cik", "ticker", "name"].map(|name| self.fields.iter().position(|one| one == name));
        self.data.into_iter().filter_map(move |row| {
            let text = |at: Option<usize>| Some(row.get(at?)?.as_str()?.to_owned());
            Some(Holder { cik: row.get(cik?)?.as_i64()?.try_into().ok()?, ticker: text(ticker), name: text(name) })
        })
    }
}

#[derive(Default)]
pub(super) struct Tickers {
    holders: HashMap<String, Cik>,
    names: HashMap<Cik, String>,
    /// By the slug of a name. `None` for one that two companies share.
    named: HashMap<CompanyId, Option<Cik>>,
}

impl Tickers {
    pub fn add(&mut self, holders: impl Iterator<Item = Holder>) {
        for Holder { cik, ticker, name } in holders {
            if let Some(ticker) = ticker {
                self.holders.entry(normal_ticker(&ticker)).or_insert(cik);
            }
            if let Some(slug) = name.as_deref().and_then(CompanyId::of_name) {
                self.named.entry(slug).or_insert(Some(cik)).take_if(|other| *other != cik);
            }
            self.names.extend(name.map(|name| (cik, name)));
        }
    }

    /// By CIK, also as EDGAR's file names spell it, or by ticker.
    pub fn find(&self, name: &str) -> Option<Cik> {
        let name = normal_ticker(name);
        name.trim_start_matches("CIK").parse().ok().or_else(|| self.holders.get(&name).copied())
    }

    /// Goes by the same rules as a match with a stored company.
    pub fn company_of(&self, holding: &Holding) -> Option<Cik> {
        let by_name = |name: &str| *self.named.get(&CompanyId::of_name(name)?)?;
        let by_code = self.find(&holding.given).filter(|_| may_be_ticker(&holding.given));
        // Some exchanges' codes are numbers, so one with a description is no CIK unless a name bears that out.
        let needs_name = holding.description.is_some() && holding.given.parse::<Cik>().is_ok();
        let fits = |cik: &Cik| self.names.get(cik).map_or(!needs_name, |name| holding.may_be(Some(name)));
        by_code.or_else(|| by_name(&holding.given)).filter(fits).or_else(|| by_name(holding.description.as_ref()?))
    }
}
