//! Finding companies by name, ticker or CIK.

use super::Panel;
use crate::domain::{Cik, normal_ticker};
use crate::store::StoredCompany;

/// Sorts the best match first, then by name.
pub type Rank = (u8, String, Cik);

impl Panel {
    /// The company that `query` is the CIK or ticker of, then those whose name starts with it, has all of its words,
    /// or whose ticker starts with it. An empty query matches all.
    pub fn search(&self, query: &str) -> Vec<(Rank, &StoredCompany)> {
        let (exact, ticker, query) =
            (self.find(query).map(|company| company.cik), normal_ticker(query), plain_name(query));
        let rank = |company: &StoredCompany| {
            let name = plain_name(company.name.as_deref().unwrap_or_default());
            let by_name = !query.is_empty() || ticker.is_empty();
            let tests = [
                exact == Some(company.cik),
                by_name && name.starts_with(&query),
                by_name && query.split(' ').all(|word| name.contains(word)),
                company.tickers.iter().any(|own| own.starts_with(&ticker)),
            ];
            Some((tests.iter().position(|&passes| passes)? as u8, name, company.cik))
        };
        let mut found: Vec<_> = self.companies().filter_map(|company| Some((rank(company)?, company))).collect();
        found.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        found
    }
}

/// `McDonald’s Corp.` and `MCDONALDS CORP` are the same.
pub fn plain_name(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’', '.'], "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
