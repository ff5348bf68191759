//! A company's own target, as one sentence states it. `labels/guides/PLEDGES.md` says what counts.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::named_enum;

/// Each term is null where neither the sentence nor the lead-in of its list gives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Pledge {
    pub topic: Topic,
    /// The document's words for what is promised.
    #[schema(example = "carbon emissions intensity")]
    pub subject: Option<String>,
    pub figure: Option<PledgedAmount>,
    pub deadline: Option<i32>,
    pub baseline: Option<i32>,
    /// The document's words for the part of the business that it covers.
    pub scope: Option<String>,
    pub measure: Option<TargetMeasure>,
    pub wording: Option<Wording>,
    pub standing: Standing,
    /// The part of the sentence that holds this target.
    pub text: String,
    /// The tagger's probability that this is a target.
    pub score: f32,
}

impl Pledge {
    /// A subject such as "scope 3 emissions" holds its scope.
    pub fn subject_and_scope(&self) -> String {
        Vec::from_iter(self.subject.iter().chain(&self.scope).map(String::as_str)).join(" ")
    }

    /// Such as "Women in senior management: 25% by 2030".
    pub fn title(&self) -> String {
        let Pledge { topic, subject, figure, deadline, scope, .. } = self.clone();
        let figure = figure.map(|figure| figure.text);
        let is_own_subject = figure.as_ref().is_some_and(|figure| !figure.contains(|c: char| c.is_ascii_digit()));
        let subject = subject.or(scope).or_else(|| (!is_own_subject).then(|| topic.as_str().replace('_', " ")));
        let promise = Vec::from_iter(figure.into_iter().chain(deadline.map(|year| format!("by {year}")))).join(" ");
        let title = Vec::from_iter(subject.into_iter().chain([promise])).join(": ");
        let mut letters = title.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PledgedAmount {
    /// As the document writes it.
    pub text: String,
    /// Of a range, the lower end.
    pub value: f64,
    /// `percent`, `times`, `net zero`, `zero`, a currency, or what is counted.
    pub unit: String,
}

impl PledgedAmount {
    pub const PERCENT: &str = "percent";
    pub const NET_ZERO: &str = "net zero";

    /// "Half" equals "50%".
    pub fn equals(&self, other: &Self) -> bool {
        self.value == other.value && self.is_comparable_with(other)
    }

    /// A unit that was not read may be any but a share.
    pub fn is_comparable_with(&self, other: &Self) -> bool {
        let is_open = |a: &Self, b: &Self| a.unit.is_empty() && b.unit != Self::PERCENT;
        self.unit == other.unit || is_open(self, other) || is_open(other, self)
    }
}

named_enum! {
    /// What a target is about.
    Topic, "a topic" {
        NetZero = "net_zero",
        Investment = "investment",
        Fuel = "fuel",
        Suppliers = "suppliers",
        Diversity = "diversity",
        Packaging = "packaging",
        Waste = "waste",
        Water = "water",
        Nature = "nature",
        Fleet = "fleet",
        Emissions = "emissions",
        Energy = "energy",
        Safety = "safety",
        Other = "other",
    }
}

named_enum! {
    /// Whether a target is for a total, or for an amount per unit of business.
    TargetMeasure, "a measure" {
        Absolute = "absolute",
        Intensity = "intensity",
    }
}

named_enum! {
    /// What the company calls a target, as a noun: "we aim to" is `aim`.
    Wording, "a wording" {
        Commitment = "commitment",
        Target = "target",
        Goal = "goal",
        Aim = "aim",
        Ambition = "ambition",
        Aspiration = "aspiration",
        Plan = "plan",
        Strategy = "strategy",
        Effort = "effort",
        Expectation = "expectation",
    }
}

impl Wording {
    /// Only for the words that name a target. Companies also plan and expect much else.
    pub fn firmness(self) -> Option<u8> {
        match self {
            Self::Commitment => Some(4),
            Self::Target | Self::Goal => Some(3),
            Self::Aim => Some(2),
            Self::Ambition | Self::Aspiration => Some(1),
            _ => None,
        }
    }
}

named_enum! {
    /// `achieved` and `withdrawn` only where the sentence itself says so.
    #[schema(as = TargetStanding)]
    Standing, "a standing" {
        Pursued = "pursued",
        Achieved = "achieved",
        Withdrawn = "withdrawn",
    }
}

#[cfg(test)]
impl Pledge {
    /// Its figure is a share.
    pub fn made_up(topic: Topic, subject: &str, value: Option<f64>, deadline: Option<i32>) -> Self {
        let figure = |value| PledgedAmount { text: format!("{value}%"), value, unit: PledgedAmount::PERCENT.into() };
        Self {
            topic,
            subject: Some(subject.into()),
            figure: value.map(figure),
            deadline,
            baseline: None,
            scope: None,
            measure: None,
            wording: None,
            standing: Standing::Pursued,
            text: subject.into(),
            score: 1.0,
        }
    }
}
