//! Finding companies by name, ticker or CIK.

use super::Panel;
use crate::domain::{CompanyId, differ_in_legal_form, may_be_ticker, normal_ticker, plain_name};
use crate::store::StoredCompany;

/// Sorts the best match first, then by name.
pub type Rank = (u8, String, CompanyId);

impl Panel {
    /// The one company with that id, ticker or name. The error has the companies that share the name.
    pub fn identify(&self, name: &str) -> Result<Option<&StoredCompany>, Vec<CompanyId>> {
        if let Ok(id) = name.parse() {
            return Ok(self.company(id));
        }
        let Some(slug) = CompanyId::of_name(name) else { return Ok(None) };
        if let Some(company) = self.holder(name).filter(|_| may_be_ticker(name)) {
            return Ok(Some(company));
        }
        // A company with a CIK goes first, as reports may have made one of its name before it was stored.
        let mut namesakes = self.namesakes(slug);
        let is_other =
            |company: &StoredCompany| company.name.as_ref().is_some_and(|own| differ_in_legal_form(own, name));
        namesakes.retain(|company| company.id.cik().is_some() && !is_other(company));
        if namesakes.is_empty() {
            return Ok(self.company(slug).or(self.namesakes(slug).into_iter().find(|one| one.id.cik().is_none())));
        }
        let is_exact = |company: &&StoredCompany| company.name.as_deref().map(plain_name) == Some(plain_name(name));
        if namesakes.iter().any(is_exact) {
            namesakes.retain(is_exact);
        }
        match namesakes[..] {
            [] | [_] => Ok(namesakes.pop()),
            _ => Err(namesakes.iter().map(|one| one.id).collect()),
        }
    }

    /// The company that `query` is the CIK or ticker of, then those whose name starts with it, has all of its words,
    /// or whose ticker starts with it. An empty query matches all.
    ///
    /// A word in lower case is likelier a name than a ticker, so `ford` gives Ford Motor before the holder of `FORD`.
    pub fn search(&self, query: &str) -> Vec<(Rank, &StoredCompany)> {
        let is_word = query.chars().any(char::is_lowercase);
        let (exact, ticker, query) =
            (self.find(query).map(|company| company.id), normal_ticker(query), plain_name(query));
        let unspaced = query.replace(' ', "");
        let rank = |company: &StoredCompany| {
            let name = plain_name(company.name.as_deref().unwrap_or_default());
            let by_name = !query.is_empty() || ticker.is_empty();
            let is_exact = exact == Some(company.id);
            let opens_name = name.strip_prefix(&query).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
            let tests = [
                is_exact && (opens_name || !is_word),
                !query.is_empty() && opens_name,
                is_exact,
                // People write "airlines" where the name has "Air Lines".
                by_name && name.replace(' ', "").starts_with(&unspaced),
                by_name && query.split(' ').all(|word| name.contains(word)),
                company.tickers.iter().any(|own| own.starts_with(&ticker)),
            ];
            Some((tests.iter().position(|&passes| passes)? as u8, name, company.id))
        };
        let mut found: Vec<_> = self.companies().filter_map(|company| Some((rank(company)?, company))).collect();
        found.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        found
    }
}
