//! What a target is about. Only targets on one topic can be the same target.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern::compile;
use crate::domain::named_enum;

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

const WORDS: [(Topic, &str); 11] = [
    (Topic::Fuel, r"SAF|sustainable aviation fuels?|(?:renewable|alternative|low.carbon) fuels?"),
    (Topic::Suppliers, r"suppliers?\b.*\b(?:science.based|targets|disclos\w+)"),
    (
        Topic::Diversity,
        r"diversity|diverse (?:represent|suppl|lead|talent|candid|employ)\w+|women|female|gender|racial\w*|ethnic\w*|minorit(?:y.owned|y represent\w+|ies)|with (?:a )?disabilit(?:y|ies)|under.?represented|people of color|(?-i:Black)",
    ),
    (Topic::Packaging, r"packaging|plastics?|recyclable|recycled (?:\w+ )?(?:content|materials?)"),
    (Topic::Waste, r"waste|landfills?|recycl(?:e|ed|ing)"),
    (Topic::Water, r"(?:fresh)?water|watersheds?"),
    (
        Topic::Nature,
        r"deforestation|forests?|habitats?|biodiversity|regenerative|trees|(?:sustainably|responsibly).sourc\w+",
    ),
    (Topic::Fleet, r"electrif\w+|(?:electric|zero.emissions?) (?:\w+ )?(?:vehicles|fleet|trucks|buses)"),
    (
        Topic::Energy,
        r"renewables?|coal|(?:clean|carbon.free|green|solar|wind|low.carbon) (?:energy|power|electricity)|(?-i:CFE)|energy (?:use|usage|consumption|efficiency|intensity)",
    ),
    (Topic::Safety, r"injur(?:y|ies)|incident rate|fatalit(?:y|ies)|recordable|lost.time"),
    (
        Topic::Emissions,
        r"emissions?|GHGs?|greenhouse|carbon.(?:footprint|intensity|dioxide|neutral\w*)|carbon [a-z]+|CO2e?|methane|flaring|scopes? [123]",
    ),
];

static PATTERNS: LazyLock<Vec<(Topic, Regex)>> =
    LazyLock::new(|| WORDS.into_iter().map(|(topic, words)| (topic, compile(&format!(r"\b(?:{words})\b")))).collect());

static ANY: LazyLock<Regex> =
    LazyLock::new(|| compile(&format!(r"\b(?:{})\b", WORDS.map(|(_, words)| words).join("|"))));

impl Topic {
    pub fn is_any_in(text: &str) -> bool {
        ANY.is_match(text)
    }

    /// Each with the place where the text first names it.
    pub fn all_in(text: &str) -> impl Iterator<Item = (usize, Self)> {
        PATTERNS.iter().filter_map(|(topic, pattern)| Some((pattern.find(text)?.start(), *topic)))
    }

    /// The one that the text names first.
    pub fn of(text: &str) -> Option<Self> {
        Self::all_in(text).min().map(|(_, topic)| topic)
    }
}
