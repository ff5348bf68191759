//! One value for each quantity and year of a document, or none where it leaves a doubt.

use std::collections::BTreeMap;

use chrono::{Datelike, NaiveDate};

use crate::domain::{Amount, FigureBasis, Measurement, Metric, Quantity};

/// How many times as well supported as any other a value must be: twice said against once is enough, and thrice against
/// twice is not.
const LEAD: f32 = 1.6;
/// What a value with no year counts for, as it is often said in passing, and of a part.
const UNDATED: f32 = 0.2;
/// A document that gives more values than this for one thing is listing its parts.
const MOST_RIVALS: usize = 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    pub quantity: Quantity,
    pub amount: Amount,
    /// `None` only in a text whose own year is unknown.
    pub year: Option<i32>,
    pub dating: Dating,
    /// Among its document's measurements.
    pub source: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dating {
    Printed,
    /// It has no year of its own, and takes its document's.
    Assumed,
    /// It is of a day after the end of the year that it stands for.
    AfterYearEnd,
}

/// The year that a document covers.
#[derive(Clone, Copy)]
pub enum Covered {
    /// By an annual report, whose period ends on that day.
    FiscalYear(NaiveDate),
    /// As far as it is known. A report is often named for the year after.
    Year(Option<i32>),
}

impl Covered {
    /// A measurement's year. `latest` is the latest that the document prints, up to its own.
    fn date(self, one: &Measurement, latest: Option<i32>) -> Option<(Option<i32>, Dating)> {
        let is_of_staff = matches!(one.quantity.metric, Metric::Employees | Metric::WomenShare | Metric::UnionShare);
        Some(match (self, one.year) {
            (Self::Year(own), None) => {
                let is_near = |latest: &i32| own.is_none_or(|own| *latest + 1 >= own);
                (latest.filter(is_near).or(own), Dating::Assumed)
            }
            (Self::Year(Some(own)), Some(year)) if year > own + 1 => return None,
            (Self::FiscalYear(end), None) => (Some(end.year()), Dating::Assumed),
            (Self::FiscalYear(end), Some(year)) if year > end.year() => {
                (is_of_staff && year == end.year() + 1).then_some((Some(end.year()), Dating::AfterYearEnd))?
            }
            // A year that ends in January 2024 is often called fiscal 2023.
            (Self::FiscalYear(end), Some(year))
                if is_of_staff && end.month() <= 2 && latest == Some(end.year() - 1) =>
            {
                (Some(year + 1), Dating::Assumed)
            }
            (_, year) => (year, Dating::Printed),
        })
    }

    fn year(self) -> Option<i32> {
        match self {
            Self::FiscalYear(end) => Some(end.year()),
            Self::Year(year) => year,
        }
    }
}

/// By quantity and year.
pub fn settle(measurements: &[Measurement], covered: Covered) -> Vec<Figure> {
    let printed = measurements.iter().filter_map(|one| one.year);
    let latest = printed.filter(|&year| covered.year().is_none_or(|own| year <= own)).max();
    let mut rivals = BTreeMap::<_, Vec<_>>::new();
    for (source, one @ Measurement { quantity, amount, weight, .. }) in measurements.iter().enumerate() {
        let Some((year, dating)) = covered.date(one, latest) else { continue };
        let figure = Figure { quantity: quantity.clone(), amount: *amount, year, dating, source };
        rivals.entry((quantity.clone(), year)).or_default().push((figure, *weight));
    }
    let figures: BTreeMap<_, _> = rivals.into_iter().filter_map(|(key, own)| Some((key, choose(&own)?))).collect();
    let on = |one: &Figure, basis| figures.get(&(Quantity { basis, ..one.quantity.clone() }, one.year));
    let is_needless = |one: &&Figure| match (one.quantity.metric, one.quantity.basis) {
        // A total that is below the full-time count is a part, or a loose one.
        (Metric::Employees, Some(_)) => on(one, None).is_some_and(|total| total.amount.value >= one.amount.value),
        (Metric::Employees, None) => {
            on(one, Some(FigureBasis::FullTime)).is_some_and(|part| part.amount.value > one.amount.value)
        }
        // With no basis of its own, it repeats one of these or cannot be told from them.
        (_, None) => {
            let based = [FigureBasis::Location, FigureBasis::Market].map(|basis| on(one, Some(basis)));
            based.iter().all(Option::is_some)
                || based.iter().flatten().any(|other| other.amount.agrees_with(one.amount))
        }
        _ => false,
    };
    figures.values().filter(|one| !is_needless(one)).cloned().collect()
}

/// The most exact of the values that most agree on.
fn choose(rivals: &[(Figure, f32)]) -> Option<Figure> {
    (rivals.len() <= MOST_RIVALS).then_some(())?;
    let counted =
        |(one, weight): &(Figure, f32)| if one.dating == Dating::Assumed { weight * UNDATED } else { *weight };
    let agreeing = |one: &Figure| {
        let amount = one.amount;
        rivals.iter().filter(move |(other, _)| other.amount.agrees_with(amount))
    };
    let support = |one: &Figure| agreeing(one).map(counted).sum::<f32>();
    let best = rivals.iter().rev().map(|(one, _)| one).max_by(|a, b| support(a).total_cmp(&support(b)))?;
    let exact = agreeing(best)
        .map(|(one, _)| one)
        .min_by(|a, b| a.amount.step.total_cmp(&b.amount.step).then(a.dating.cmp(&b.dating)))?;
    let mut others = rivals.iter().filter(|(other, _)| !other.amount.agrees_with(best.amount));
    others.all(|(other, _)| support(best) >= LEAD * support(other)).then(|| exact.clone())
}

#[cfg(test)]
impl Figure {
    pub fn made_up(metric: Metric, basis: Option<FigureBasis>, year: i32, value: f64) -> Self {
        let (quantity, amount) = (Quantity::new(metric, basis), Amount { value, step: 1.0 });
        Self { quantity, amount, year: Some(year), dating: Dating::Printed, source: 0 }
    }
}
