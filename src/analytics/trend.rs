//! Counts year by year. A year with no scored filing is left out.

use std::collections::BTreeMap;
use std::slice;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Analysis, Counted, CountedFilings, Filing, Normalised, Summary, Tally, Totals};

/// One company in one year.
#[derive(Debug, Serialize, ToSchema)]
pub struct CompanyYear {
    pub year: i32,
    /// Of several reports, the longest.
    pub filing: Filing,
    /// The year's other reports, which are in the counts too.
    pub further_filings: Vec<Filing>,
    pub model: String,
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(skip)]
    pub tally: Tally,
}

/// Many companies in one year.
#[derive(Debug, Serialize, ToSchema)]
pub struct Year {
    pub year: i32,
    #[serde(flatten)]
    pub totals: Totals,
    pub normalised: Normalised,
    /// Null if no company has a scored filing in both this year and the one before.
    pub like_for_like: Option<LikeForLike>,
}

/// The mean per filing among the companies of both years. Unlike that of all, it does not move with the sample.
#[derive(Debug, Serialize, ToSchema)]
pub struct LikeForLike {
    /// The year before.
    pub against: i32,
    pub companies: u64,
    pub before: f64,
    pub after: f64,
    pub change: f64,
}

impl CompanyYear {
    pub fn new(analysis: &Analysis, counted: &Counted) -> Self {
        let tally = analysis.tally([counted]);
        Self {
            year: counted.year,
            filing: Filing::new(counted.filing),
            further_filings: Filing::further(counted),
            model: counted.scored.model.model.clone(),
            summary: tally.summary(),
            tally,
        }
    }
}

impl Year {
    pub fn all(analysis: &Analysis, selection: &CountedFilings) -> Vec<Self> {
        let years = Totals::by(analysis, &selection.counted, |one| one.year);
        let normalised = Normalised::across(years.values());
        let mut same = LikeForLike::by_year(analysis, selection);
        let year = |((year, totals), normalised)| Self { year, totals, normalised, like_for_like: same.remove(&year) };
        years.into_iter().zip(normalised).map(year).collect()
    }
}

impl LikeForLike {
    fn by_year(analysis: &Analysis, filings: &CountedFilings) -> BTreeMap<i32, Self> {
        let mut sums = BTreeMap::<i32, (u64, u64, u64)>::new();
        for own in filings.by_company() {
            let mut earlier = None;
            for one in own {
                let count = analysis.count(slice::from_ref(one));
                if let Some((_, earlier_count)) = earlier.filter(|&(year, _)| year + 1 == one.year) {
                    let (companies, before, after) = sums.entry(one.year).or_default();
                    (*companies, *before, *after) = (*companies + 1, *before + earlier_count, *after + count);
                }
                earlier = Some((one.year, count));
            }
        }
        let means = |(year, (companies, before, after)): (i32, (u64, u64, u64))| {
            let [before, after] = [before, after].map(|total| total as f64 / companies as f64);
            (year, Self { against: year - 1, companies, before, after, change: after - before })
        };
        sums.into_iter().map(means).collect()
    }
}
