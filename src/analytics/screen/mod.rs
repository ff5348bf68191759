//! Ranking and filtering companies.

mod measures;

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};

use super::csv::Columns;
use super::size::Source;
use super::{Analysis, Basis, Company, Counted, Filing, Refusal};
use crate::domain::{Cik, MethodName, named_enum};
use measures::{Criterion, Measures, ScreenMeasure};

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
    /// By default, each company's latest year.
    year: Option<i32>,
    /// The year that changes are measured from; by default, that of each company's filing before.
    against: Option<i32>,
    /// disclosures (the default), per_1000_sentences, substance_share, peer_percentile, sentences or market_value;
    /// or any of them with _change after it. Nulls come last.
    sort: Option<String>,
    #[param(inline)]
    order: Order,
    /// Least values, such as `sentences:500,disclosures_change:1`. A bare number is for the measure of `sort`.
    min: Option<String>,
    /// Greatest values, likewise.
    max: Option<String>,
}

/// Whether the measure is null, its place in the order, and the company.
pub type ScreenKey = (bool, i64, Cik);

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
    rank: usize,
    company: Company,
    year: i32,
    filing: Filing,
    #[serde(flatten)]
    measures: Measures,
    market_value_source: Option<Source>,
    /// Null with no earlier filing to compare.
    change: Option<MeasureChanges>,
}

/// Each measure, less its value in the earlier year. That of `market_value` is null if the two have different sources.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct MeasureChanges {
    /// The earlier year.
    against: i32,
    /// The earlier filing lacks the annual report that it points to.
    incomplete: bool,
    #[serde(flatten)]
    measures: Measures,
}

impl Screen {
    /// The companies that pass, in order.
    pub fn run<'a>(&self, analysis: &'a Analysis) -> Result<(Vec<Ranked<'a>>, Basis), Refusal> {
        let sort = criterion(self.sort.as_deref().unwrap_or("disclosures"), analysis)?;
        let (least, most) = (bounds(&self.min, sort, analysis)?, bounds(&self.max, sort, analysis)?);
        if let Some((against, year)) = self.against.zip(self.year).filter(|(against, year)| against >= year) {
            return Err(Refusal::Invalid(format!("against ({against}) must be before year ({year})")));
        }
        let selection = analysis.of_group(|_| true);
        let pairs: Vec<_> = selection.by_company().filter_map(|own| self.pair(own)).collect();
        let later: Vec<_> = pairs.iter().map(|&(one, _)| one).collect();
        let earlier: Vec<_> = pairs.iter().filter_map(|&(_, before)| before).collect();
        let mut earlier = Measures::of_all(analysis, &earlier).into_iter();
        let mut ranked = Vec::with_capacity(pairs.len());
        for (&(one, before), measures) in pairs.iter().zip(Measures::of_all(analysis, &later)) {
            let change = before.and_then(|before| {
                let mut change = measures.minus(&earlier.next()?);
                change.market_value.take_if(|_| source(analysis, one) != source(analysis, before));
                Some((*before, change))
            });
            let value = |Criterion { measure, is_change }| if is_change { change?.1 } else { measures }.get(measure);
            if least.iter().all(|&(criterion, least)| value(criterion).is_some_and(|value| value >= least))
                && most.iter().all(|&(criterion, most)| value(criterion).is_some_and(|value| value <= most))
            {
                let key = (value(sort).is_none(), self.place(value(sort).unwrap_or_default()), one.company.cik);
                ranked.push(Ranked { key, rank: 0, counted: *one, measures, change });
            }
        }
        ranked.sort_by_cached_key(|one| one.key);
        ranked.iter_mut().zip(1..).for_each(|(one, rank)| one.rank = rank);
        Ok((ranked, selection.basis))
    }

    /// A company's filing to rank, and the one to measure its change from.
    fn pair<'s, 'a>(&self, own: &'s [Counted<'a>]) -> Option<(&'s Counted<'a>, Option<&'s Counted<'a>>)> {
        let at = own.iter().rposition(|one| self.year.is_none_or(|year| one.year == year))?;
        Some((&own[at], own[..at].iter().rfind(|one| self.against.is_none_or(|year| one.year == year))))
    }

    /// An integer that sorts as the value should, since a cursor must hold it exactly.
    fn place(&self, value: f64) -> i64 {
        let size = value.abs().to_bits() as i64;
        if (value < 0.0) == (self.order == Order::Ascending) { -size } else { size }
    }
}

fn criterion(text: &str, analysis: &Analysis) -> Result<Criterion, Refusal> {
    let criterion = text.parse::<Criterion>().map_err(|error| Refusal::Invalid(error.to_string()))?;
    if criterion.measure == ScreenMeasure::SubstanceShare && analysis.scope.method == MethodName::Paper {
        return Err(Refusal::Invalid("the method `paper` gives no kinds, and so no substance_share".into()));
    }
    Ok(criterion)
}

fn bounds(list: &Option<String>, sort: Criterion, analysis: &Analysis) -> Result<Vec<(Criterion, f64)>, Refusal> {
    let bound = |text: &str| {
        let (name, number) = text.split_once(':').map_or((None, text), |(name, number)| (Some(name), number));
        let number = number.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let number =
            number.ok_or_else(|| Refusal::Invalid(format!("{text:?} is not a bound such as sentences:500")))?;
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
            filing: Filing::new(counted.company.cik, counted.filing),
            measures,
            market_value_source: source(analysis, &counted),
            change: change.map(|(before, measures)| MeasureChanges {
                against: before.year,
                incomplete: before.filing.incomplete,
                measures,
            }),
        }
    }

    pub fn columns() -> Columns {
        Columns::new(["rank"])
            .and(Company::columns())
            .and(Columns::new(["year", "filing/id", "filing/incomplete"]))
            .and(Columns::like("", &json!(Measures::default())))
            .and(Columns::new(["market_value_source"]))
            .and(Columns::like("/change", &json!(MeasureChanges::default())))
    }
}
