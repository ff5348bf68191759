//! How accounts of a filing combine.

use std::fmt::Display;

use super::{Refusal, corrected};
use crate::document::Proposal;
use crate::domain::{DocumentKind, Form};
use crate::store::{FactSources, Facts, Filer, SettledFacts};

/// All that is known, with the user's corrections.
pub fn known(sources: &FactSources) -> Facts {
    let corrected_kind = sources.corrected.get("document").and_then(|kind| kind.as_str()?.parse().ok());
    corrected::apply(sources, combine(sources, corrected_kind.or(sources.supplied.document)))
}

/// As it was imported.
pub fn uncorrected(sources: &FactSources) -> Facts {
    combine(sources, sources.supplied.document)
}

/// An annual report's own cover wins over what was supplied. Any other document counts under what the user gave.
fn combine(FactSources { stated, supplied, .. }: &FactSources, document: Option<DocumentKind>) -> Facts {
    let facts = match document {
        None | Some(DocumentKind::Annual) => Facts { year: None, ..fill(stated, supplied) },
        Some(DocumentKind::Report) => supplied.clone(),
        Some(DocumentKind::Other) => fill(supplied, stated),
    };
    Facts { document: document.or(annual_form(&facts).map(|_| DocumentKind::Annual)), ..facts }
}

pub fn annual_form(facts: &Facts) -> Option<Form> {
    facts.form.as_ref()?.parse().ok()
}

/// Text of no known kind is weighed as an annual report, though never stored as one.
pub fn kind(facts: &Facts) -> DocumentKind {
    facts.document.unwrap_or(DocumentKind::Annual)
}

pub fn check_form(facts: &Facts) -> Result<(), Refusal> {
    match &facts.form {
        Some(form) if kind(facts) == DocumentKind::Annual && annual_form(facts).is_none() => {
            Err(Refusal::Form(form.clone()))
        }
        _ => Ok(()),
    }
}

/// Refuses facts that are not enough to store a filing under.
pub fn settle(mut facts: Facts) -> Result<SettledFacts, Refusal> {
    check_form(&facts)?;
    let document = facts.document.ok_or(Refusal::UnknownKind(Proposal::default()))?;
    let first = facts.companies().next();
    let (first_registrant, period) = if document == DocumentKind::Annual {
        facts.form = Some(annual_form(&facts).unwrap_or(Form::K).to_string());
        facts.year = None;
        let first = first.filter(|_| facts.companies().all(|id| id.cik().is_some()));
        (first.ok_or(Refusal::NoCik)?, facts.period().ok_or(Refusal::NoPeriod)?)
    } else {
        (
            first.ok_or(Refusal::NoCompany(Proposal::default()))?,
            facts.period().ok_or(Refusal::NoYear(Proposal::default()))?,
        )
    };
    Ok(SettledFacts { first_registrant, document, period, facts })
}

/// Where `stated` overrules `supplied`, in words.
pub fn conflicts(stated: &Facts, supplied: &Facts) -> Vec<String> {
    let first = |facts: &Facts| facts.companies().next();
    let sic = |facts: &Facts| facts.registrants.iter().find(|one| one.id == first(stated))?.sic;
    let form = |facts: &Facts| facts.form.as_deref().map(|form| cover_form(form).to_owned());
    [
        conflict("CIK", first(stated), first(supplied)).filter(|_| name_other_companies(stated, supplied)),
        conflict("form", form(stated), form(supplied)),
        conflict("period end", stated.period_end, supplied.period_end),
        conflict("filing date", stated.filed, supplied.filed),
        conflict("accession number", stated.accession.as_ref(), supplied.accession.as_ref()),
        conflict("SIC code", sic(stated), sic(supplied)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn conflict<T: PartialEq + Display>(fact: &str, stated: Option<T>, supplied: Option<T>) -> Option<String> {
    let (stated, supplied) = stated.zip(supplied).filter(|(stated, supplied)| stated != supplied)?;
    Some(format!("the file states the {fact} {stated}, which is used in place of {supplied}"))
}

pub fn cover_form(form: &str) -> &str {
    form.parse::<Form>().map_or(form, |form| form.on_cover().as_str())
}

/// Whether both are a company's original annual report for one period, or for one whole year, so that only one can count.
pub fn compete(a: &Facts, b: &Facts) -> bool {
    let Some((ours, theirs)) = a.period().zip(b.period()) else { return false };
    let is = |facts, what: fn(Form) -> bool| annual_form(facts).is_some_and(what);
    let are_originals = [a, b].iter().all(|one| kind(one) == DocumentKind::Annual && !is(one, Form::is_amendment));
    let are_whole_years =
        !(is(a, Form::is_transition) || is(b, Form::is_transition) || ours.is_short() || theirs.is_short());
    let have_one_place = ours.is_same_as(theirs) || are_whole_years && ours.fiscal_year() == theirs.fiscal_year();
    share_a_company(a, b) && are_originals && have_one_place
}

pub fn share_a_company(a: &Facts, b: &Facts) -> bool {
    a.companies().any(|id| b.companies().any(|other| other == id))
}

/// Whether both name companies, and no company in common.
pub fn name_other_companies(a: &Facts, b: &Facts) -> bool {
    a.companies().next().is_some() && b.companies().next().is_some() && !share_a_company(a, b)
}

/// `first`, with its gaps filled from `second`. What `second` says of a wholly different company is ignored.
pub fn fill(first: &Facts, second: &Facts) -> Facts {
    let form = match (&first.form, &second.form) {
        (Some(form), Some(more_exact)) if form == cover_form(more_exact) => Some(more_exact),
        (first, second) => first.as_ref().or(second.as_ref()),
    };
    let others = if name_other_companies(first, second) { &[] } else { &second.registrants[..] };
    Facts {
        registrants: fill_registrants(&first.registrants, others),
        document: first.document.or(second.document),
        title: first.title.clone().or_else(|| second.title.clone()),
        form: form.cloned(),
        period_start: first.period_start.or(second.period_start),
        period_end: first.period_end.or(second.period_end),
        year: first.year.or(second.year),
        filed: first.filed.or(second.filed),
        accession: first.accession.clone().or_else(|| second.accession.clone()),
        public_float: first.public_float.or(second.public_float),
    }
}

/// As [`fill`], where different companies are known to have filed jointly.
pub fn unite(first: &Facts, second: &Facts) -> Facts {
    let mut united = fill(first, second);
    if name_other_companies(first, second) {
        united.registrants.extend(second.registrants.iter().cloned());
        united.registrants.sort_by_key(|filer| filer.id);
    }
    united
}

fn fill_registrants(first: &[Filer], second: &[Filer]) -> Vec<Filer> {
    let mut all = first.to_vec();
    for (place, other) in second.iter().enumerate() {
        let by_id = all.iter().position(|known| known.id.is_some() && known.id == other.id);
        // With an id missing on either side, the two first registrants are taken for the same.
        let by_place = all.first().filter(|known| place == 0 && (known.id.is_none() || other.id.is_none()));
        let Some(at) = by_id.or(by_place.map(|_| 0)) else {
            all.push(other.clone());
            continue;
        };
        let known = &mut all[at];
        known.id = known.id.or(other.id);
        known.sic = known.sic.or(other.sic);
        known.name = known.name.take().or_else(|| other.name.clone());
        if known.tickers.is_empty() {
            known.tickers.clone_from(&other.tickers);
        }
    }
    all
}
