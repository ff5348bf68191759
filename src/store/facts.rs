//! What is known of a filing, and how two accounts of it combine.

use std::fmt::Display;

use chrono::NaiveDate;

use crate::document::{Cover, Registrant};
use crate::domain::{Cik, Form, snap_to_month_end};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Facts {
    /// What the filing's own files say.
    pub stated: Cover,
    /// What a manifest, flags or a folder's name say. It only fills gaps.
    pub supplied: Cover,
}

/// Why a file cannot be stored as a filing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("it is a Form {0}; only annual reports (10-K, 10-K405, 10-KT) and their amendments are stored")]
    Form(String),
    #[error("nothing states its company; give its CIK with --cik, or in a manifest's cik column")]
    NoCompany,
    #[error("nothing states its period; give the last day with --period-end, or in a manifest's period_end column")]
    NoPeriod,
    #[error("it breaks off before its closing tag, so its counts would be too low; download it again")]
    Truncated,
    #[error("it has a cover but no sentences")]
    NoSentences,
}

/// The facts that every stored filing has.
pub(super) struct Essentials {
    pub first_registrant: Cik,
    pub form: Form,
    pub period_end: NaiveDate,
}

impl Facts {
    pub fn known(&self) -> Cover {
        fill(&self.stated, &self.supplied)
    }

    /// Where the file overrules what was supplied.
    pub fn conflicts(&self) -> Vec<String> {
        let (stated, supplied) = (&self.stated, &self.supplied);
        let first_cik = |cover| ciks(cover).next();
        let sic = |cover: &Cover| cover.registrants.iter().find(|one| one.cik == first_cik(stated))?.sic;
        let form = |cover: &Cover| cover.form.as_deref().map(|form| cover_form(form).to_owned());
        [
            conflict("CIK", first_cik(stated), first_cik(supplied)).filter(|_| name_other_companies(stated, supplied)),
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
}

fn conflict<T: PartialEq + Display>(fact: &str, stated: Option<T>, supplied: Option<T>) -> Option<String> {
    let (stated, supplied) = stated.zip(supplied).filter(|(stated, supplied)| stated != supplied)?;
    Some(format!("the file states the {fact} {stated}, which is used in place of {supplied}"))
}

/// A file that names no form is taken for a 10-K.
pub(super) fn form(cover: &Cover) -> Result<Form, Unfit> {
    cover.form.as_ref().map_or(Ok(Form::K), |form| form.parse().map_err(|_| Unfit::Form(form.clone())))
}

fn cover_form(form: &str) -> &str {
    form.parse::<Form>().map_or(form, |form| form.on_cover().as_str())
}

pub(super) fn essentials(cover: &Cover) -> Result<Essentials, Unfit> {
    Ok(Essentials {
        form: form(cover)?,
        first_registrant: ciks(cover).next().ok_or(Unfit::NoCompany)?,
        period_end: cover.period_end.ok_or(Unfit::NoPeriod)?,
    })
}

pub(super) fn ciks(cover: &Cover) -> impl Iterator<Item = Cik> {
    cover.registrants.iter().filter_map(|registrant| registrant.cik)
}

/// Whether both name companies, and no company in common.
pub(super) fn name_other_companies(a: &Cover, b: &Cover) -> bool {
    ciks(a).next().is_some() && ciks(b).next().is_some() && !ciks(a).any(|cik| ciks(b).any(|other| other == cik))
}

/// A header often rounds a 52/53-week period to the month's end where the cover does not.
pub(super) fn have_same_form_and_period(a: &Cover, b: &Cover) -> bool {
    let key = |cover: &Cover| (form(cover).map(Form::on_cover), cover.period_end.map(snap_to_month_end));
    key(a) == key(b)
}

/// `first`, with its gaps filled from `second`. What `second` says of a wholly different company is ignored.
pub fn fill(first: &Cover, second: &Cover) -> Cover {
    let form = match (&first.form, &second.form) {
        (Some(form), Some(more_exact)) if form == cover_form(more_exact) => Some(more_exact),
        (first, second) => first.as_ref().or(second.as_ref()),
    };
    let others = if name_other_companies(first, second) { &[] } else { &second.registrants[..] };
    Cover {
        registrants: fill_registrants(&first.registrants, others),
        form: form.cloned(),
        period_start: first.period_start.or(second.period_start),
        period_end: first.period_end.or(second.period_end),
        filed: first.filed.or(second.filed),
        accession: first.accession.clone().or_else(|| second.accession.clone()),
        public_float: first.public_float.or(second.public_float),
    }
}

/// As [`fill`], for two accounts that are known to be of one filing: different companies filed it jointly.
pub fn unite(first: &Cover, second: &Cover) -> Cover {
    let mut united = fill(first, second);
    if name_other_companies(first, second) {
        united.registrants.extend(second.registrants.iter().cloned());
        united.registrants.sort_by_key(|registrant| registrant.cik);
    }
    united
}

fn fill_registrants(first: &[Registrant], second: &[Registrant]) -> Vec<Registrant> {
    let mut all = first.to_vec();
    for (place, other) in second.iter().enumerate() {
        let by_cik = all.iter().position(|known| known.cik.is_some() && known.cik == other.cik);
        // With a CIK missing on either side, the two first registrants are taken for the same.
        let by_place = all.first().filter(|known| place == 0 && (known.cik.is_none() || other.cik.is_none()));
        let Some(at) = by_cik.or(by_place.map(|_| 0)) else {
            all.push(other.clone());
            continue;
        };
        let known = &mut all[at];
        known.cik = known.cik.or(other.cik);
        known.sic = known.sic.or(other.sic);
        known.name = known.name.take().or_else(|| other.name.clone());
        if known.tickers.is_empty() {
            known.tickers.clone_from(&other.tickers);
        }
    }
    all
}
