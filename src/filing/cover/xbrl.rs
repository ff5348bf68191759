//! The cover page as inline XBRL tags it.

use super::values;
use crate::filing::html::{Concept, Fact, Facts};
use crate::filing::{Cover, Registrant};

pub fn read(facts: &Facts) -> Cover {
    let date = |fact: &Fact| values::date(&fact.value(), fact.format.replace('-', "").contains("datedaymonth"));
    let form = facts.of(Concept::Form).map(|fact| fact.value().to_ascii_uppercase().replace(['–', '—'], "-")).next();
    Cover {
        registrants: registrants(facts),
        form: form.map(|form| form.trim_start_matches("FORM").trim().to_owned()).filter(|form| !form.is_empty()),
        period_end: facts.of(Concept::PeriodEnd).find_map(date),
        public_float: public_float(facts),
        ..Cover::default()
    }
}

fn registrants(facts: &Facts) -> Vec<Registrant> {
    let mut ciks: Vec<_> = facts.of(Concept::Cik).collect();
    ciks.sort_by_key(|fact| facts.entity(fact).is_some());
    let mut registrants: Vec<Registrant> = Vec::new();
    for fact in ciks {
        let (entity, cik) = (facts.entity(fact), fact.value().parse().ok());
        if registrants.iter().any(|known| known.cik == cik) {
            continue;
        }
        let values = |concept| facts.of(concept).filter(|fact| facts.entity(fact) == entity).map(Fact::value);
        let name = values(Concept::Name).find(|name| !name.is_empty()).map(|name| name.to_string());
        let mut tickers = Vec::new();
        for ticker in values(Concept::Ticker).flat_map(|cell| values::tickers(&cell)) {
            if !tickers.contains(&ticker) {
                tickers.push(ticker);
            }
        }
        registrants.push(Registrant { cik, name, tickers, sic: None });
    }
    registrants
}

/// The first registrant's: its total if it gives one, else the sum over its classes of shares.
fn public_float(facts: &Facts) -> Option<f64> {
    let mut floats: Vec<_> = facts.of(Concept::PublicFloat).collect();
    floats.sort_by_key(|fact| (facts.entity(fact).is_some(), fact.is_hidden));
    let entity = facts.entity(floats.first()?);
    let mut classes: Vec<(&[u8], f64)> = Vec::new();
    for fact in floats.into_iter().filter(|fact| facts.entity(fact) == entity) {
        match (facts.share_class(fact), dollars(fact)) {
            (None, Some(total)) => return Some(total),
            (Some(class), Some(part)) if classes.iter().all(|(known, _)| *known != class) => {
                classes.push((class, part))
            }
            _ => {}
        }
    }
    classes.into_iter().map(|(_, part)| part).reduce(|sum, part| sum + part)
}

/// Filers get `scale` wrong more often than what they print, and some tag a count of shares or their price.
fn dollars(fact: &Fact) -> Option<f64> {
    let amount = values::number(&fact.value())?;
    let scaled = (amount * 10f64.powi(fact.scale)).round();
    let following = fact.following();
    let dollars = match values::with_unit(amount, &following) {
        _ if fact.is_hidden => scaled,
        _ if following.starts_with("shares") => return None,
        Some(dollars) => dollars,
        None if amount < values::SMALLEST_AMOUNT_IN_FULL => scaled,
        None => amount,
    };
    (1e3..1e14).contains(&dollars).then_some(dollars)
}
