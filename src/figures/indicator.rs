//! The figures that can be set beside other companies'. An intensity cannot, as each company has its own divisor.

use serde::{Serialize, Serializer};

use super::{Point, rounded};
use crate::domain::{FigureBasis, Metric, Quantity, named_enum};

named_enum! {
    Indicator, "a figure" {
        Scope1 = "scope_1",
        Scope2 = "scope_2",
        Scope2Market = "scope_2_market",
        Scopes1And2 = "scope_1_2",
        Scopes1And2Market = "scope_1_2_market",
        Scope3 = "scope_3",
        RenewableShare = "renewable_share",
        Employees = "employees",
        WomenShare = "women_share",
        UnionShare = "union_share",
        Turnover = "turnover",
        VoluntaryTurnover = "voluntary_turnover",
        InjuryRate = "injury_rate",
    }
}

impl Indicator {
    /// Its metric, and the bases that will do for it, the better first.
    fn definition(self) -> (Metric, &'static [Option<FigureBasis>]) {
        use FigureBasis::*;
        match self {
            Self::Scope1 => (Metric::Scope1, &[None]),
            Self::Scope2 => (Metric::Scope2, &[Some(Location), None]),
            Self::Scope2Market => (Metric::Scope2, &[Some(Market)]),
            Self::Scopes1And2 => (Metric::Scopes1And2, &[Some(Location), None]),
            Self::Scopes1And2Market => (Metric::Scopes1And2, &[Some(Market)]),
            Self::Scope3 => (Metric::Scope3, &[None]),
            Self::RenewableShare => (Metric::RenewableShare, &[None]),
            Self::Employees => (Metric::Employees, &[None, Some(FullTime)]),
            Self::WomenShare => (Metric::WomenShare, &[None]),
            Self::UnionShare => (Metric::UnionShare, &[None]),
            Self::Turnover => (Metric::Turnover, &[None]),
            Self::VoluntaryTurnover => (Metric::Turnover, &[Some(Voluntary)]),
            Self::InjuryRate => (Metric::InjuryRate, &[None]),
        }
    }

    pub fn description(self) -> String {
        let (metric, bases) = self.definition();
        let bases =
            Vec::from_iter(bases.iter().map(|basis| basis.map_or("none", FigureBasis::as_str))).join(" or else ");
        let basis = if metric.bases().is_empty() { String::new() } else { format!(", with the basis {bases}") };
        format!("The reported {metric} for the year ({}){basis}", Quantity::new(metric, None).unit())
    }
}

/// A company's values in one year, each with its basis. In JSON, a value or null under each indicator's name.
#[derive(Debug, Clone, Copy, Default)]
pub struct Indicators([Option<(f64, Option<FigureBasis>)>; Indicator::ALL.len()]);

impl Indicators {
    /// `points` are all of one year.
    pub fn new(points: &[Point]) -> Self {
        Self(Indicator::ALL.map(Indicator::definition).map(|(metric, bases)| {
            let find = |&basis| points.iter().find(|point| *point.quantity() == Quantity::new(metric, basis));
            bases.iter().find_map(find).map(|point| (point.value(), point.quantity().basis))
        }))
    }

    pub fn get(&self, indicator: Indicator) -> Option<f64> {
        self.0[indicator as usize].map(|(value, _)| value)
    }

    /// Only of values on the same basis.
    pub fn minus(&self, earlier: &Self) -> Self {
        Self(std::array::from_fn(|at| {
            let ((own, basis), (before, _)) = self.0[at].zip(earlier.0[at]).filter(|(a, b)| a.1 == b.1)?;
            Some((rounded(own - before), basis))
        }))
    }
}

impl Serialize for Indicators {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Indicator::ALL.map(|indicator| (indicator, self.get(indicator))))
    }
}
