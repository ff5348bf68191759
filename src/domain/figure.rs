//! A measured value that a company reports of its whole self. `labels/guides/FIGURES.md` says what counts.

use serde::{Deserialize, Serialize};

use super::{Scopes, named_enum};

named_enum! {
    /// What a figure measures.
    Metric, "a metric" {
        Scope1 = "scope_1",
        Scope2 = "scope_2",
        Scopes1And2 = "scope_1_2",
        Scope3 = "scope_3",
        Intensity = "emissions_intensity",
        RenewableShare = "renewable_share",
        Employees = "employees",
        WomenShare = "women_share",
        UnionShare = "union_share",
        Turnover = "turnover",
        InjuryRate = "injury_rate",
    }
}

named_enum! {
    /// How a metric was counted, where it can be in several ways. Values on different bases are never compared.
    FigureBasis, "a basis" {
        Location = "location",
        Market = "market",
        FullTime = "full_time",
        Voluntary = "voluntary",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    Tonnes,
    People,
    Percent,
    /// Of a rate, whose divisor differs from company to company.
    AsStated,
}

impl Metric {
    pub fn dimension(self) -> Dimension {
        match self {
            Self::Scope1 | Self::Scope2 | Self::Scopes1And2 | Self::Scope3 => Dimension::Tonnes,
            Self::Employees => Dimension::People,
            Self::RenewableShare | Self::WomenShare | Self::UnionShare | Self::Turnover => Dimension::Percent,
            Self::Intensity | Self::InjuryRate => Dimension::AsStated,
        }
    }

    pub fn bases(self) -> &'static [FigureBasis] {
        match self {
            Self::Scope2 | Self::Scopes1And2 | Self::Intensity => &[FigureBasis::Location, FigureBasis::Market],
            Self::Employees => &[FigureBasis::FullTime],
            Self::Turnover => &[FigureBasis::Voluntary],
            _ => &[],
        }
    }
}

/// Values of one quantity can be set beside one another.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Quantity {
    pub metric: Metric,
    pub basis: Option<FigureBasis>,
    /// Only of an intensity.
    pub ratio: Option<Box<Ratio>>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ratio {
    /// Such as `tCO2e per $m revenue`.
    pub unit: String,
    pub scopes: Scopes,
}

impl Quantity {
    pub fn new(metric: Metric, basis: Option<FigureBasis>) -> Self {
        Self { metric, basis, ratio: None }
    }

    pub fn unit(&self) -> &str {
        match self.metric.dimension() {
            Dimension::Tonnes => "tCO2e",
            Dimension::People => "people",
            Dimension::Percent => "percent",
            Dimension::AsStated => self.ratio.as_ref().map_or("rate", |ratio| &ratio.unit),
        }
    }
}

/// One number that a document gives for a quantity. The document may give others that repeat or contradict it.
#[derive(Debug, Clone, PartialEq)]
pub struct Measurement {
    pub quantity: Quantity,
    pub amount: Amount,
    /// As printed beside it.
    pub year: Option<i32>,
    /// What it counts for against others: about 1, and more if its table calls it a total.
    pub weight: f32,
}

/// A value in its quantity's unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    pub value: f64,
    /// What its last printed digit, other than a closing zero, stands for.
    pub step: f64,
}

impl Amount {
    /// However few its digits, no number is a rounding of one that is off by more than this share.
    const LOOSEST: f64 = 0.1;

    /// Whether one could be the other, rounded either way: "over 270,000" is 276,000.
    pub fn agrees_with(self, other: Self) -> bool {
        let slack = (0.999 * self.step.max(other.step)).min(Self::LOOSEST * self.value.max(other.value));
        (self.value - other.value).abs() <= slack
    }
}

/// Where a document prints a measurement.
#[derive(Debug, Clone, PartialEq)]
pub struct FigureSource {
    pub printed: String,
    /// The sentence, or the row with its headings.
    pub text: String,
    pub page: Option<u32>,
    /// `None` in a table.
    pub sentence: Option<usize>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_number_agrees_with_those_that_it_could_stand_for() {
        let agree = |a: [f64; 2], b: [f64; 2]| {
            Amount { value: a[0], step: a[1] }.agrees_with(Amount { value: b[0], step: b[1] })
        };
        assert!(agree([270_000.0, 10_000.0], [276_112.0, 1.0]) && agree([0.0, 1.0], [0.0, 1.0]));
        assert!(!agree([100_000.0, 100_000.0], [140_500.0, 100.0]) && !agree([41.0, 1.0], [42.0, 1.0]));
    }
}
