//! A watchlist's holdings, matched with the companies that are stored now.

use serde::Serialize;
use utoipa::ToSchema;

use super::Panel;
use crate::domain::{CompanyId, Holding};
use crate::store::StoredCompany;

#[derive(Debug, Clone, Default)]
pub struct Watched {
    /// Each once, in the order given.
    pub companies: Vec<CompanyId>,
    pub unmatched: Vec<Unmatched>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Unmatched {
    #[serde(flatten)]
    pub holding: Holding,
    pub reason: String,
}

impl Watched {
    pub fn new(holdings: Vec<Holding>, panel: &Panel) -> Self {
        let (mut companies, mut unmatched) = (indexmap::IndexSet::new(), Vec::new());
        for holding in holdings {
            match company_of(&holding, panel) {
                Ok(company) => drop(companies.insert(company.id)),
                Err(reason) => unmatched.push(Unmatched { holding, reason }),
            }
        }
        Self { companies: companies.into_iter().collect(), unmatched }
    }
}

fn company_of<'a>(holding: &Holding, panel: &'a Panel) -> Result<&'a StoredCompany, String> {
    let described = || panel.identify(holding.description.as_ref()?).ok()?;
    match panel.identify(&holding.given) {
        Ok(Some(company)) if holding.may_be(company.name.as_deref()) => Ok(company),
        Ok(Some(other)) => described().ok_or_else(|| {
            format!(
                "here it stands for {}, which the description does not name",
                other.name.as_deref().unwrap_or_default()
            )
        }),
        Ok(None) => described().ok_or_else(|| "no stored company has this ticker, CIK or whole name".into()),
        Err(ids) => {
            let ids: Vec<_> = ids.iter().map(ToString::to_string).collect();
            Err(format!("several stored companies have this name; give one of their ids: {}", ids.join(", ")))
        }
    }
}
