//! A target beside the figures that it is set on.

use std::collections::BTreeSet;

use super::Point;
use super::comparable::{Aim, Subject, subject};
use crate::domain::{FigureBasis, Metric, Pledge, Quantity, Standing, named_enum};
use crate::pattern::pattern;

named_enum! {
    /// What a target lacks for its progress to be given.
    #[schema(as = MissingForProgress)]
    Missing, "a lack" {
        Metric = "metric",
        Percentage = "percentage",
        Scope = "scope",
        Standing = "standing",
        Baseline = "baseline",
        Deadline = "deadline",
        BaselineValue = "baseline_value",
        LaterValue = "later_value",
        Basis = "basis",
    }
}

impl Missing {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Metric => "none of the figures that are read measures what this target is on",
            Self::Percentage => "the target is not stated as a whole cut in percent, or as a share to reach",
            Self::Scope => "the target does not name its scopes, or may cover only a part of the company",
            Self::Standing => "the target has been withdrawn",
            Self::Baseline => "the target names no baseline year",
            Self::Deadline => "the target names no deadline",
            Self::BaselineValue => "no stored document gives the baseline year's value on the target's scope and basis",
            Self::LaterValue => "no stored document gives a later year's value on the same scope and basis",
            Self::Basis => "the company reports on several bases, and the target does not say which it is on",
        }
    }
}

pub struct Compared<'a> {
    /// The figures that add up to the baseline year's value.
    pub baseline: Vec<&'a Point<'a>>,
    /// Likewise, of the latest year up to the deadline.
    pub latest: Vec<&'a Point<'a>>,
    pub deadline: i32,
    pub target_value: f64,
    /// Where a straight line from the baseline to the target stands in the latest year.
    pub path_value: f64,
}

/// `points` are the company's series.
pub fn compare<'a>(pledge: &Pledge, points: &'a [Point<'a>]) -> Result<Compared<'a>, Missing> {
    let subject = subject(pledge)?;
    if pledge.standing == Standing::Withdrawn {
        return Err(Missing::Standing);
    }
    let (start, deadline) = (pledge.baseline.ok_or(Missing::Baseline)?, pledge.deadline.ok_or(Missing::Deadline)?);
    let parts = |quantities: &[Quantity], year: i32| -> Option<Vec<_>> {
        quantities.iter().map(|own| points.iter().find(|point| point.year == year && point.quantity() == own)).collect()
    };
    let mut ways = ways(&subject, points);
    // Even a year or two on another basis shows that the target could be on either.
    let varying = |way: &[Quantity]| {
        way.iter().find(|own| own.basis.is_some() || own.ratio.is_some()).map(|own| (own.basis, own.ratio.clone()))
    };
    let variants: BTreeSet<_> = ways.iter().filter_map(|way| varying(way)).collect();
    ways.retain(|way| parts(way, start).is_some());
    if variants.len() > 1 && !ways.is_empty() {
        return Err(Missing::Basis);
    }
    let compared = ways
        .iter()
        .rev()
        .filter_map(|way| Some((parts(way, start)?, (start + 1..=deadline).rev().find_map(|year| parts(way, year))?)));
    let missing = if ways.is_empty() { Missing::BaselineValue } else { Missing::LaterValue };
    let (baseline, latest) = compared.max_by_key(|(_, latest)| latest[0].year).ok_or(missing)?;
    let from: f64 = baseline.iter().map(|point| point.value()).sum();
    let target_value = match subject.aim {
        Aim::Cut(percent) => from * (1.0 - percent / 100.0),
        Aim::Share(percent) => percent,
    };
    let elapsed = f64::from(latest[0].year - start) / f64::from(deadline - start);
    Ok(Compared { baseline, latest, deadline, target_value, path_value: from + (target_value - from) * elapsed })
}

/// Each set of the company's quantities whose sum is what the target is on.
fn ways(subject: &Subject, points: &[Point]) -> Vec<Vec<Quantity>> {
    let reported: BTreeSet<_> = points.iter().map(Point::quantity).collect();
    let mut ways = Vec::new();
    for sum in subject.sums {
        // At most one metric of a sum has bases.
        let main = sum.iter().copied().find(|metric| !metric.bases().is_empty()).unwrap_or(sum[0]);
        for &own in reported.iter().filter(|own| own.metric == main && fits(subject, own)) {
            let quantity = |&metric: &Metric| if metric == main { own.clone() } else { Quantity::new(metric, None) };
            ways.push(sum.iter().map(quantity).collect());
        }
    }
    ways
}

fn fits(subject: &Subject, quantity: &Quantity) -> bool {
    let has_bases = quantity.metric.bases().contains(&FigureBasis::Market);
    let is_on_basis = !has_bases || subject.basis.is_none() || subject.basis == quantity.basis;
    let is_same_ratio = subject.ratio.as_ref().zip(quantity.ratio.as_ref()).is_none_or(|((scopes, divisor), own)| {
        let own_divisor = measured_in(own.unit.split_once(" per ").map_or("", |(_, divisor)| divisor));
        *scopes == own.scopes && !own_divisor.is_empty() && own_divisor == measured_in(divisor)
    });
    is_on_basis && is_same_ratio
}

/// A divisor's words, less its scale and currency, which a cut in percent does not depend on.
fn measured_in(divisor: &str) -> BTreeSet<&str> {
    pattern!(END = r" (?:by|from|against|versus|compared|below|relative|between|\d+(?:\.\d+)? ?(?:%|per))");
    const NO_MATTER: &str =
        "of our the net unit m mn million billion thousand dollar usd euro eur metric produced generated";
    let words = END.split(divisor).next().unwrap_or("").split(|c: char| !c.is_alphabetic());
    let singular = words
        .map(|word| word.trim_end_matches('s'))
        .map(|word| if matches!(word, "t" | "tonne") { "ton" } else { word });
    singular.filter(|word| !word.is_empty() && NO_MATTER.split(' ').all(|other| other != *word)).collect()
}
