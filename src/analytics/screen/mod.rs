//! Ranking and filtering companies.

mod measures;
mod years;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::size::Source;
use super::{Analysis, BadQuestion, Basis, Company, Counted, Filing};
use crate::domain::{CompanyId, MethodName, named_enum};
pub use measures::Measures;
use measures::{Criterion, Measure, ScreenMeasure};
use years::{YearChoice, Years};

named_enum! {
    #[derive(Default)]
    Order, "an order" {
        #[default]
        Descending = "desc",
        Ascending = "asc",
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct Screen {
    /// By default, the latest year with at least half as many filings as the fullest. `latest` takes each company's own.
    #[param(value_type = Option<String>, example = "2023")]
    year: Option<YearChoice>,
    /// The year that changes are measured from; by default, the year before. `latest` takes each company's filing
    /// before, however old.
    #[param(value_type = Option<String>)]
    against: Option<YearChoice>,
    /// disclosures (the default), per_1000_sentences, substance_share, peer_percentile, sentences, market_value, added,
    /// removed, reworded, new_text_share, targets, retreats, or a name under `figures`, such as scope_1; or any of them with _change after it. Nulls come last.
    sort: Option<String>,
    #[param(inline)]
    order: Order,
    /// Least values, such as `sentences:500,disclosures_change:1`. A bare number is for the measure of `sort`.
    min: Option<String>,
    /// Greatest values, likewise.
    max: Option<String>,
}

/// Whether the measure is null, its place in the order, and the company.
pub type ScreenKey = (bool, i64, CompanyId);

pub struct Ranking<'a> {
    pub basis: Basis,
    /// `None`, like `against`, where it is each company's own.
    pub year: Option<i32>,
    pub against: Option<i32>,
    /// Those that passed, in order.
    pub companies: Vec<Ranked<'a>>,
}

/// A company that passed, not yet spelled out.
pub struct Ranked<'a> {
    pub key: ScreenKey,
    rank: usize,
    counted: Counted<'a>,
    measures: Measures,
    change: Option<(Counted<'a>, Measures)>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ScreenRow {
    /// From 1, among those that passed.
    pub rank: usize,
    pub company: Company,
    pub year: i32,
    pub filing: Filing,
    #[serde(flatten)]
    pub measures: Measures,
    pub market_value_source: Option<Source>,
    /// Null with no scored filing in the year that changes are measured from.
    pub change: Option<MeasureChanges>,
}

/// Each measure, less its value in the earlier year. That of `market_value` is null if the two have different sources.
#[derive(Debug, Serialize, ToSchema)]
pub struct MeasureChanges {
    /// The earlier year.
    pub against: i32,
    /// The earlier filing is `incomplete`.
    pub incomplete: bool,
    #[serde(flatten)]
    pub measures: Measures,
}

impl Screen {
    pub fn run<'a>(&self, analysis: &'a Analysis) -> Result<Ranking<'a>, BadQuestion> {
        let sort = criterion(self.sort.as_deref().unwrap_or("disclosures"), analysis)?;
        let (least, most) = (bounds(&self.min, sort, analysis)?, bounds(&self.max, sort, analysis)?);
        let selection = analysis.of_group(|_| true);
        let years = Years::new(self.year, self.against, &selection)?;
        let pairs: Vec<_> = selection.by_company().filter_map(|own| years.pair(own)).collect();
        let filings: Vec<_> = pairs.iter().flat_map(|&(one, before)| [Some(one), before]).flatten().collect();
        let mut measured = Measures::of_all(analysis, &filings).into_iter();
        let mut ranked = Vec::with_capacity(pairs.len());
        for &(one, before) in &pairs {
            let measures = measured.next().expect("each filing was measured");
            let change = before.and_then(|before| {
                let mut change = measures.minus(&measured.next()?);
                change.market_value.take_if(|_| source(analysis, one) != source(analysis, before));
                Some((before.clone(), change))
            });
            let value =
                |Criterion { measure, is_change }| if is_change { change.as_ref()?.1 } else { measures }.get(measure);
            if least.iter().all(|&(criterion, least)| value(criterion).is_some_and(|value| value >= least))
                && most.iter().all(|&(criterion, most)| value(criterion).is_some_and(|value| value <= most))
            {
                let key = (value(sort).is_none(), self.place(value(sort).unwrap_or_default()), one.company.id);
                ranked.push(Ranked { key, rank: 0, counted: one.clone(), measures, change });
            }
        }
        ranked.sort_by_cached_key(|one| one.key);
        ranked.iter_mut().zip(1..).for_each(|(one, rank)| one.rank = rank);
        Ok(Ranking { basis: selection.basis, year: years.ranked, against: years.base(years.ranked), companies: ranked })
    }

    /// An integer that sorts as the value should, since a cursor must hold it exactly.
    fn place(&self, value: f64) -> i64 {
        let size = value.abs().to_bits() as i64;
        if (value < 0.0) == (self.order == Order::Ascending) { -size } else { size }
    }
}

fn criterion(text: &str, analysis: &Analysis) -> Result<Criterion, BadQuestion> {
    let criterion = text.parse::<Criterion>().map_err(|error| BadQuestion::Invalid(error.to_string()))?;
    if criterion.measure == Measure::OfText(ScreenMeasure::SubstanceShare) && analysis.scope.method == MethodName::Paper
    {
        return Err(BadQuestion::Invalid("the method `paper` gives no kinds, and so no substance_share".into()));
    }
    Ok(criterion)
}

fn bounds(list: &Option<String>, sort: Criterion, analysis: &Analysis) -> Result<Vec<(Criterion, f64)>, BadQuestion> {
    let bound = |text: &str| {
        let (name, number) = text.split_once(':').map_or((None, text), |(name, number)| (Some(name), number));
        let number = number.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let number =
            number.ok_or_else(|| BadQuestion::Invalid(format!("{text:?} is not a bound such as sentences:500")))?;
        Ok((name.map_or(Ok(sort), |name| criterion(name, analysis))?, number))
    };
    list.iter().flat_map(|list| list.split(',')).map(bound).collect()
}

fn source(analysis: &Analysis, one: &Counted) -> Option<Source> {
    Some(analysis.market_value(one.company, one.filing)?.source)
}

impl ScreenRow {
    pub fn new(analysis: &Analysis, Ranked { rank, counted, measures, change, .. }: Ranked) -> Self {
        Self {
            rank,
            company: counted.company.into(),
            year: counted.year,
            filing: Filing::new(counted.filing),
            measures,
            market_value_source: source(analysis, &counted),
            change: change.map(|(before, measures)| MeasureChanges {
                against: before.year,
                incomplete: before.is_incomplete(),
                measures,
            }),
        }
    }
}
