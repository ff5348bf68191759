//! Industries side by side.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::stats::ratio;
use super::totals::by_class;
use super::{Analysis, CountedFilings, Industry, Normalised, Totals};
use crate::domain::{Class, Division};
use crate::store::StoredCompany;

#[derive(Debug, Serialize, ToSchema)]
pub struct IndustryInfo {
    pub code: String,
    pub name: &'static str,
    pub division: Division,
    pub division_name: &'static str,
    /// Those with a counted filing in any of the years.
    pub companies: usize,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct IndustryTotals {
    #[serde(flatten)]
    pub info: IndustryInfo,
    #[serde(flatten)]
    pub totals: Totals,
    pub normalised: Normalised,
    pub share: Share,
}

/// An industry's part of the disclosures of all, from 0 to 1. Null where none has any.
#[derive(Debug, Serialize, ToSchema)]
pub struct Share {
    pub disclosures: Option<f64>,
    #[schema(value_type = BTreeMap<String, Option<f64>>)]
    pub by_class: BTreeMap<Class, Option<f64>>,
}

impl IndustryInfo {
    pub fn new(industry: Industry, companies: usize) -> Self {
        let division = industry.division();
        Self { code: industry.to_string(), name: industry.name(), division, division_name: division.title(), companies }
    }
}

impl IndustryTotals {
    /// By division, or by the first `digits` of the SIC code. One with no counted filing is left out.
    pub fn all(analysis: &Analysis, selection: &CountedFilings, digits: Option<u8>) -> Vec<Self> {
        let of = |company: &StoredCompany| Industry::of(company.sic, digits);
        let mut companies = BTreeMap::<_, usize>::new();
        selection.by_company().for_each(|own| *companies.entry(of(own[0].company)).or_default() += 1);
        let industries = Totals::by(analysis, &selection.counted, |one| of(one.company));
        let whole = class_sums(&industries);
        let normalised = Normalised::across(industries.values());
        let row = |(((industry, totals), normalised), companies): (((_, Totals), _), _)| {
            let share = Share {
                disclosures: ratio(totals.summary.disclosures as f64, whole.iter().sum()),
                by_class: by_class(|class| ratio(totals.tally.by_class[class as usize] as f64, whole[class as usize])),
            };
            Self { info: IndustryInfo::new(industry, companies), totals, normalised, share }
        };
        industries.into_iter().zip(normalised).zip(companies.into_values()).map(row).collect()
    }
}

/// Each class's count over all industries.
fn class_sums(industries: &BTreeMap<Industry, Totals>) -> Vec<u64> {
    let sum = |class| industries.values().map(|totals| totals.tally.by_class[class as usize]).sum();
    Class::ALL.map(sum).into()
}
