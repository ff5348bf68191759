//! Disclosures against the logarithm of market value, in one year.

use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::{MarketValue, Sources};
use crate::analytics::stats::Correlation;
use crate::analytics::{Analysis, Counted, CountedFilings};
use crate::domain::{Cik, CompanyId, Division, named_enum};

named_enum! {
    #[derive(Default)]
    SizeMeasure, "a measure" {
        #[default]
        Disclosures = "disclosures",
        Per1000Sentences = "per_1000_sentences",
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SizeCorrelation {
    /// Null with no filings.
    pub year: Option<i32>,
    pub measure: SizeMeasure,
    pub market_values: Sources,
    pub overall: Correlation,
    /// Those with a filing in the year.
    pub divisions: Vec<DivisionCorrelation>,
    pub points: Vec<SizePoint>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DivisionCorrelation {
    pub division: Division,
    #[serde(flatten)]
    pub correlation: Correlation,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SizePoint {
    pub id: CompanyId,
    pub cik: Option<Cik>,
    pub name: Option<String>,
    pub division: Division,
    pub incomplete: bool,
    pub disclosures: u64,
    pub per_1000_sentences: Option<f64>,
    pub market_value: MarketValue,
}

impl SizeCorrelation {
    /// Each division's, and then that of all.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &Correlation)> {
        let divisions = self.divisions.iter().map(|one| (one.division.as_str(), &one.correlation));
        divisions.chain([("overall", &self.overall)])
    }

    pub fn new(analysis: &Analysis, selection: &CountedFilings, year: Option<i32>, measure: SizeMeasure) -> Self {
        let counted = selection.counted.iter().filter(|one| Some(one.year) == year);
        let valued: Vec<_> = counted.map(|one| (one, analysis.market_value(one.company, one.filing))).collect();
        let points: Vec<_> =
            valued.iter().filter_map(|&(one, value)| Some(SizePoint::new(analysis, one, value?))).collect();
        let within = |division: Option<Division>| {
            let points = points.iter().filter(|point| division.is_none_or(|division| point.division == division));
            Correlation::of(&points.filter_map(|point| point.coordinates(measure)).collect::<Vec<_>>())
        };
        let divisions: BTreeSet<_> = valued.iter().map(|(one, _)| Division::of_sic(one.company.sic)).collect();
        let row = |division| DivisionCorrelation { division, correlation: within(Some(division)) };
        let (overall, divisions) = (within(None), divisions.into_iter().map(row).collect());
        Self {
            year,
            measure,
            market_values: valued.iter().map(|&(_, value)| value).collect(),
            overall,
            divisions,
            points,
        }
    }
}

impl SizePoint {
    fn new(analysis: &Analysis, one: &Counted, market_value: MarketValue) -> Self {
        let tally = analysis.tally([one]);
        Self {
            id: one.company.id,
            cik: one.company.id.cik(),
            name: one.company.name.clone(),
            division: Division::of_sic(one.company.sic),
            incomplete: one.is_incomplete(),
            disclosures: tally.disclosures(),
            per_1000_sentences: tally.per_1000_sentences(),
            market_value,
        }
    }

    fn coordinates(&self, measure: SizeMeasure) -> Option<[f64; 2]> {
        let amount = match measure {
            SizeMeasure::Disclosures => self.disclosures as f64,
            SizeMeasure::Per1000Sentences => self.per_1000_sentences?,
        };
        Some([self.market_value.value.ln(), amount])
    }
}
