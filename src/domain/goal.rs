use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Class, Invalid, Pillar};

const EXPECTED: &str = "a goal (1 to 17)";

/// Short name and full statement, in the United Nations' wording (resolution A/RES/70/1).
const WORDING: [(&str, &str); Goal::COUNT] = [
    ("No poverty", "End poverty in all its forms everywhere"),
    ("Zero hunger", "End hunger, achieve food security and improved nutrition and promote sustainable agriculture"),
    ("Good health and well-being", "Ensure healthy lives and promote well-being for all at all ages"),
    (
        "Quality education",
        "Ensure inclusive and equitable quality education and promote lifelong learning opportunities for all",
    ),
    ("Gender equality", "Achieve gender equality and empower all women and girls"),
    ("Clean water and sanitation", "Ensure availability and sustainable management of water and sanitation for all"),
    ("Affordable and clean energy", "Ensure access to affordable, reliable, sustainable and modern energy for all"),
    (
        "Decent work and economic growth",
        "Promote sustained, inclusive and sustainable economic growth, full and productive employment and decent work for all",
    ),
    (
        "Industry, innovation and infrastructure",
        "Build resilient infrastructure, promote inclusive and sustainable industrialization and foster innovation",
    ),
    ("Reduced inequalities", "Reduce inequality within and among countries"),
    (
        "Sustainable cities and communities",
        "Make cities and human settlements inclusive, safe, resilient and sustainable",
    ),
    ("Responsible consumption and production", "Ensure sustainable consumption and production patterns"),
    ("Climate action", "Take urgent action to combat climate change and its impacts"),
    (
        "Life below water",
        "Conserve and sustainably use the oceans, seas and marine resources for sustainable development",
    ),
    (
        "Life on land",
        "Protect, restore and promote sustainable use of terrestrial ecosystems, sustainably manage forests, combat desertification, and halt and reverse land degradation and halt biodiversity loss",
    ),
    (
        "Peace, justice and strong institutions",
        "Promote peaceful and inclusive societies for sustainable development, provide access to justice for all and build effective, accountable and inclusive institutions at all levels",
    ),
    (
        "Partnerships for the goals",
        "Strengthen the means of implementation and revitalize the Global Partnership for Sustainable Development",
    ),
];

/// One of the 17 Sustainable Development Goals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "u8")]
pub struct Goal(u8);

impl Goal {
    pub const COUNT: usize = 17;

    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (1..=Self::COUNT as u8).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The goal's place in an array of all goals.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    pub fn short_name(self) -> &'static str {
        WORDING[self.index()].0
    }

    pub fn statement(self) -> &'static str {
        WORDING[self.index()].1
    }

    pub fn class(self) -> Class {
        match self.0 {
            7 | 14 | 15 => Class::E,
            1..=4 | 10 => Class::S,
            17 => Class::G,
            6 => Class::Es,
            11 | 13 => Class::Eg,
            5 | 8 | 16 => Class::Sg,
            _ => Class::Esg,
        }
    }

    pub fn pillar(self) -> Pillar {
        match self.0 {
            6 | 7 | 9 | 12..=15 => Pillar::Environment,
            16 => Pillar::Governance,
            _ => Pillar::Social,
        }
    }
}

impl TryFrom<u8> for Goal {
    type Error = Invalid;

    fn try_from(number: u8) -> Result<Self, Invalid> {
        Self::all().find(|goal| goal.0 == number).ok_or_else(|| Invalid::new(number, EXPECTED))
    }
}

impl FromStr for Goal {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.trim().parse::<u8>().map_err(|_| Invalid::new(text, EXPECTED))?.try_into()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_follow_the_published_table() {
        let classes: Vec<_> = Goal::all().map(|goal| goal.class().as_str()).collect();
        assert_eq!(classes.join(" "), "S S S S SG ES E SG ESG S EG ESG EG E E SG G");
    }

    #[test]
    fn only_1_to_17_are_goals() {
        assert!("0".parse::<Goal>().is_err());
        assert!("18".parse::<Goal>().is_err());
        assert_eq!("13".parse::<Goal>().unwrap().short_name(), "Climate action");
    }
}
