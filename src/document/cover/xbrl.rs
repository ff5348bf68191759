//! The cover page as inline XBRL tags it.

use foldhash::HashMap;

use super::values;
use crate::document::html::{Concept, Fact, Facts};
use crate::document::{Cover, MAX_REGISTRANTS, ReadError, Registrant};

/// A bank can list a few dozen classes of shares.
const MAX_TICKERS: usize = 100;

pub fn read(facts: &Facts) -> Result<Cover, ReadError> {
    let date = |fact: &Fact| values::date(&fact.value(), fact.format.replace('-', "").contains("datedaymonth"));
    let form = facts.of(Concept::Form).map(|fact| fact.value().to_ascii_uppercase().replace(['–', '—'], "-")).next();
    Ok(Cover {
        registrants: registrants(facts)?,
        form: form.map(|form| form.trim_start_matches("FORM").trim().to_owned()).filter(|form| !form.is_empty()),
        period_start: facts.of(Concept::PeriodStart).find_map(date),
        period_end: facts.of(Concept::PeriodEnd).find_map(date),
        public_float: public_float(facts),
        ..Cover::default()
    })
}

fn registrants(facts: &Facts) -> Result<Vec<Registrant>, ReadError> {
    let mut by_entity = HashMap::<_, Registrant>::default();
    for fact in facts.of(Concept::Name).filter(|fact| !fact.value().is_empty()) {
        by_entity.entry(facts.entity(fact)).or_default().name.get_or_insert_with(|| fact.value().to_string());
    }
    for fact in facts.of(Concept::Ticker) {
        let tickers = &mut by_entity.entry(facts.entity(fact)).or_default().tickers;
        for ticker in values::tickers(&fact.value()) {
            if tickers.len() < MAX_TICKERS && !tickers.contains(&ticker) {
                tickers.push(ticker);
            }
        }
    }
    let mut ciks: Vec<_> = facts.of(Concept::Cik).collect();
    ciks.sort_by_key(|fact| facts.entity(fact).is_some());
    let mut registrants: Vec<Registrant> = Vec::new();
    for fact in ciks {
        let cik = fact.value().parse().ok();
        if registrants.iter().all(|known| known.cik != cik) {
            registrants.push(Registrant { cik, ..by_entity.get(&facts.entity(fact)).cloned().unwrap_or_default() });
        }
    }
    if registrants.len() > MAX_REGISTRANTS { Err(ReadError::TooManyRegistrants) } else { Ok(registrants) }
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
