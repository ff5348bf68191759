//! Whose a report is. Unlike an annual report, it is filed under a name.

use super::Refusal;
use super::identity::facts::kind;
use super::save::Refusable;
use crate::analytics::{Panel, Panels};
use crate::domain::{CompanyId, DocumentKind, plain_name};
use crate::store::{Facts, Filer};

/// The supplied facts, with an id for each company unless they are an annual report's.
pub async fn identify_owners(supplied: &Facts, panels: &Panels) -> Refusable<Facts> {
    let mut facts = supplied.clone();
    if kind(&facts) == DocumentKind::Annual {
        return Ok(Ok(facts));
    }
    let panel = panels.current().await?;
    Ok(facts.registrants.iter_mut().try_for_each(|filer| identify(filer, &panel)).map(|()| facts))
}

/// Gives the filer an id: that of the stored company which its name or ticker means, or else a new one.
pub(super) fn identify(filer: &mut Filer, panel: &Panel) -> Result<(), Refusal> {
    if filer.id.is_some() {
        return Ok(());
    }
    let by_ticker = filer.tickers.iter().find_map(|ticker| panel.holder(ticker));
    let Some(name) = filer.name.clone() else {
        (filer.id, filer.name) =
            (by_ticker.map(|company| company.id), by_ticker.and_then(|company| company.name.clone()));
        return Ok(());
    };
    // A ticker on another country's exchange can be a different company's here.
    let first_word = |name: &str| plain_name(name).split(' ').next().map(str::to_owned);
    let by_ticker = by_ticker.filter(|company| company.name.as_deref().and_then(first_word) == first_word(&name));
    let stored = panel.identify(&name).map_err(|ids| Refusal::AmbiguousCompany { name: name.clone(), ids })?;
    match (name.parse::<CompanyId>(), stored.or(by_ticker)) {
        (_, Some(company)) => {
            filer.id = Some(company.id);
            // An id or a ticker is no name.
            if CompanyId::of_name(&name) != Some(company.id) {
                filer.name.clone_from(&company.name);
            }
        }
        (Ok(id), None) => (filer.id, filer.name) = (Some(id), None),
        (Err(_), None) => filer.id = CompanyId::of_name(&name),
    }
    Ok(())
}
