//! How much a target promises.

use std::ops::Range;

use regex::Captures;
use serde::Serialize;
use utoipa::ToSchema;

use super::pattern::pattern;

const NUMBER: &str = r"(?:\d+(?:,\d\d\d)*(?:\.\d+)?|one|two|three|four|five|six|seven|eight|nine|ten)";
const NUMBER_WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const SCALES: [(&str, f64); 4] = [("thousand", 1e3), ("million", 1e6), ("billion", 1e9), ("trillion", 1e12)];
const UNITS: &str = concat!(
    "(?:metric )?(?:giga|mega)?ton(?:ne)?s?|[GMT]Wh?|(?:giga|mega)watts?|gallons|liters|litres|pounds|acres|hectares|",
    "trees|people|individuals|women|students|learners|children|patients|farmers|meals|homes|households|hours|vehicles|",
    "veterans|lives|stores|sites|facilities|employees"
);

const SPELLINGS: [(&str, &str); 5] = [
    ("gw gigawatt", "gigawatts"),
    ("mw megawatt", "megawatts"),
    ("ton tons tonne tonnes", "tons"),
    ("gigaton gigatonne gigatonnes", "gigatons"),
    ("litres", "liters"),
];

/// Words that stand for a figure: how they start, their value and their unit.
const WORDS: [(&str, f64, &str); 15] = [
    ("net", 0.0, NET_ZERO),
    ("carbon", 0.0, NET_ZERO),
    ("climate", 0.0, NET_ZERO),
    ("water", 0.0, "net positive"),
    ("nature", 0.0, "net positive"),
    ("zero", 0.0, "zero"),
    ("hal", 50.0, PERCENT),
    ("one-hal", 50.0, PERCENT),
    ("two", 66.7, PERCENT),
    ("one", 33.3, PERCENT),
    ("a third", 33.3, PERCENT),
    ("doubl", 2.0, "times"),
    ("tripl", 3.0, "times"),
    ("all", 100.0, PERCENT),
    ("24", 100.0, PERCENT),
];
const NET_ZERO: &str = "net zero";
const PERCENT: &str = "percent";

pattern!(
    pub FIGURE = r"\b(?P<percent>\d+(?:\.\d+)?)(?:%?(?: to | ?[-–] ?)\d+(?:\.\d+)?)? ?(?:%|percent\b|per cent\b)",
    r"|\b(?P<word>net[ -]zero|(?:carbon|climate)[ -](?:neutral(?:ity)?|negative)|(?:water|nature)[ -]positive|zero|halv(?:e|ing)|(?:one-)?half|",
    r"(?:one|two)[ -]thirds?|a third|doubl(?:e|ing)|tripl(?:e|ing)|24/7|24 hours a day)\b",
    r"|\b(?:make|making|ensure|ensuring|have|design|designing|power|powering|source|sourcing) (?P<all>all)\b",
    r"|(?P<currency>[$€£]) ?(?P<money>", NUMBER, r")(?: (?P<money_scale>thousand|[mb]illion|trillion))?",
    r"|\b(?P<amount>", NUMBER, r") (?:(?P<scale>thousand|[mb]illion|trillion)(?: (?P<scaled>", UNITS, r"))?|(?P<unit>", UNITS, r"))\b",
);

pattern!(
    /// Numbers and words that only look like figures, or that a target starts from.
    pub NO_FIGURE = r"\bscopes? \d(?:(?:,| and|, and| &) \d\b)*|\b(?:first|second) half|\ba third.part|\bdouble.digit|\bper [\d,]+|\bfrom (?:an? |about |approximately )?\$?[\d.,]+|",
    r"\bnet.zero (?:solution|economy|future|world|transition|cloud|standard|product|banking)|",
    r"\bzero.(?:emissions?|carbon) (?:vehicle|truck|bus|energy|electric|generat|resource|technolog)",
);

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct PledgedAmount {
    /// As the filing writes it.
    pub text: String,
    /// Of a range, the lower end.
    pub value: f64,
    /// `percent`, `times`, `net zero`, `zero`, a currency sign, or what is counted.
    pub unit: String,
}

impl PledgedAmount {
    pub fn all(text: &str) -> Vec<(Range<usize>, Self)> {
        FIGURE.captures_iter(text).filter_map(|found| Some((found.get(0)?.range(), Self::read(&found)?))).collect()
    }

    fn read(found: &Captures) -> Option<Self> {
        let part = |name| found.name(name).map(|part| part.as_str().to_ascii_lowercase());
        let figure = |text: &str, value, unit: &str| Some(Self { text: text.into(), value, unit: unit.into() });
        if let Some(word) = found.name("word").or(found.name("all")) {
            let lower = word.as_str().to_ascii_lowercase();
            let &(_, value, unit) = WORDS.iter().find(|(start, ..)| lower.starts_with(start))?;
            return figure(word.as_str(), value, unit);
        }
        if let Some(percent) = part("percent") {
            return figure(&found[0], percent.parse().ok()?, PERCENT);
        }
        let number = part("money").or(part("amount"))?.replace(',', "");
        let value =
            NUMBER_WORDS.iter().position(|word| *word == number).map(|at| at as f64 + 1.0).or(number.parse().ok())?;
        let scale = part("money_scale").or(part("scale"));
        let factor = SCALES.iter().find(|(name, _)| Some(*name) == scale.as_deref()).map_or(1.0, |&(_, factor)| factor);
        let unit = part("currency").or(part("scaled")).or(part("unit")).unwrap_or_default();
        let unit = SPELLINGS
            .iter()
            .find(|(spelling, _)| spelling.split(' ').any(|one| one == unit.replace("metric ", "")))
            .map_or(&*unit, |(_, unit)| unit);
        figure(&found[0], value * factor, unit).filter(|figure| figure.value.is_finite())
    }

    pub fn is_net_zero(&self) -> bool {
        self.unit == NET_ZERO
    }

    pub fn is_money(&self) -> bool {
        ["$", "€", "£"].contains(&self.unit.as_str())
    }

    /// Nothing more or less is possible, so all such targets on a topic are one.
    pub fn is_zero(&self) -> bool {
        self.value == 0.0
    }

    /// "Half" equals "50%".
    pub fn equals(&self, other: &Self) -> bool {
        self.unit == other.unit && self.value == other.value
    }
}
