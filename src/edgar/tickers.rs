//! The SEC's two tables of today's tickers.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use crate::domain::{Cik, normal_ticker};

/// `company_tickers.json`.
#[derive(Deserialize)]
pub(super) struct ByRank(HashMap<String, Holder>);

#[derive(Deserialize)]
struct Holder {
    cik_str: Cik,
    ticker: Option<String>,
}

/// `company_tickers_exchange.json`.
#[derive(Deserialize)]
pub(super) struct ByExchange {
    fields: Vec<String>,
    data: Vec<Vec<Value>>,
}

impl ByRank {
    pub fn holders(self) -> impl Iterator<Item = (String, Cik)> {
        self.0.into_values().filter_map(|holder| Some((holder.ticker?, holder.cik_str)))
    }
}

impl ByExchange {
    pub fn holders(self) -> impl Iterator<Item = (String, Cik)> {
        let [ticker, cik] = ["ticker", "cik"].map(|name| self.fields.iter().position(|field| field == name));
        self.data.into_iter().filter_map(move |row| {
            Some((row.get(ticker?)?.as_str()?.to_owned(), row.get(cik?)?.as_i64()?.try_into().ok()?))
        })
    }
}

#[derive(Default)]
pub(super) struct Tickers(HashMap<String, Cik>);

impl Tickers {
    pub fn add(&mut self, holders: impl Iterator<Item = (String, Cik)>) {
        for (ticker, cik) in holders {
            self.0.entry(normal_ticker(&ticker)).or_insert(cik);
        }
    }

    /// By CIK, also as EDGAR's file names spell it, or by ticker.
    pub fn find(&self, name: &str) -> Option<Cik> {
        let name = normal_ticker(name);
        name.trim_start_matches("CIK").parse().ok().or_else(|| self.0.get(&name).copied())
    }
}
