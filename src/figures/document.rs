//! One value for each quantity and year of a document, or none where it leaves a doubt.

use std::collections::BTreeMap;

use crate::domain::{Amount, DocumentKind, FigureBasis, Measurement, Metric, Quantity};

/// How many times as well supported as any other a value must be.
const LEAD: f32 = 1.5;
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

/// By quantity and year. `year` is the document's.
pub fn settle(measurements: &[Measurement], kind: DocumentKind, year: Option<i32>) -> Vec<Figure> {
    let printed = measurements.iter().filter_map(|one| one.year);
    // A report is often named for the year after the one that it covers.
    let covered = printed.filter(|&own| year.is_none_or(|year| (year - 1..=year).contains(&own))).max();
    let own_year = if kind == DocumentKind::Annual { year } else { covered.or(year) };
    let mut rivals = BTreeMap::<_, Vec<_>>::new();
    for (source, Measurement { quantity, amount, year: printed, score }) in measurements.iter().enumerate() {
        let (year, dating) = match (*printed, year.and_then(|year| Some(printed.as_ref()? - year))) {
            (None, _) => (own_year, Dating::Assumed),
            (_, Some(2..)) => continue,
            (_, Some(1)) if kind == DocumentKind::Annual => (year, Dating::AfterYearEnd),
            (printed, _) => (printed, Dating::Printed),
        };
        let figure = Figure { quantity: quantity.clone(), amount: *amount, year, dating, source };
        rivals.entry((quantity.clone(), year)).or_default().push((figure, *score));
    }
    let figures: BTreeMap<_, _> = rivals.into_iter().filter_map(|(key, own)| Some((key, choose(&own)?))).collect();
    let on = |one: &Figure, basis| figures.get(&(Quantity { basis, ..one.quantity.clone() }, one.year));
    let is_needless = |one: &&Figure| match (one.quantity.metric, one.quantity.basis) {
        (Metric::Employees, Some(_)) => on(one, None).is_some(),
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

/// The most exact of the values that most agree on. One with a printed year goes before one without.
fn choose(rivals: &[(Figure, f32)]) -> Option<Figure> {
    (rivals.len() <= MOST_RIVALS).then_some(())?;
    let weight = |(one, score): &(Figure, f32)| if one.dating == Dating::Printed { *score } else { score / 2.0 };
    let agreeing = |one: &Figure| {
        let amount = one.amount;
        rivals.iter().filter(move |(other, _)| other.amount.agrees_with(amount))
    };
    let support = |one: &Figure| agreeing(one).map(weight).sum::<f32>();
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
