//! The words that tell apart targets of one topic, however else they are worded.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::domain::Pledge;
use crate::pattern::pattern;

/// Each is a family of patterns, of which a target names some.
const PEOPLE: &[&str] = &[
    r"wom[ae]n|female|gender",
    r"\brac(?:e|ial)|ethnic|of colou?r|minorit|black|hispanic|latin|asian|indigenous|bipoc|multicultural",
    r"veteran|service member|military",
    r"disab",
    r"lgbt",
];
const LEVELS: &[&str] = &[
    r"\bboard\b",
    r"executive|senior|leader|officer|director|president",
    r"manage",
    r"techn|engineer|\bstem\b",
    r"workforce|all (?:employees|staff)",
    r"\bhires\b|intern(?:s|ship)",
    r"supplier|owned",
];
const SOURCES: &[&str] =
    &[r"methane", r"flar", r"financed|lending", r"\b[ns]ox\b|sulfur|nitrogen|mercury", r"refrigerant"];

pattern!(CLEAN_POWER = r"renewable|clean|green|solar|wind|carbon.free|zero.carbon");

static FAMILIES: LazyLock<[RegexSet; 3]> =
    LazyLock::new(|| [PEOPLE, LEVELS, SOURCES].map(|family| RegexSet::new(family).expect("valid patterns")));

/// A bit for each pattern of its family.
#[derive(Debug, Clone, Copy)]
pub struct Facets {
    people: u8,
    levels: u8,
    sources: u8,
    pub is_on_clean_power: bool,
}

impl Facets {
    pub fn of(pledge: &Pledge) -> Self {
        let text = format!("{} {}", pledge.subject_and_scope(), pledge.text).to_lowercase();
        let [people, levels, sources] =
            FAMILIES.each_ref().map(|family| family.matches(&text).iter().fold(0, |bits, at| bits | 1 << at));
        Self { people, levels, sources, is_on_clean_power: CLEAN_POWER.is_match(&text) }
    }

    pub fn share_people(self, other: Self) -> bool {
        self.people & other.people != 0
    }

    /// As women are from veterans, and the board from the workforce.
    pub fn are_of_other_people(self, other: Self) -> bool {
        let are_apart = |a: u8, b: u8| a != 0 && b != 0 && a & b == 0;
        are_apart(self.people, other.people) || are_apart(self.levels, other.levels)
    }

    /// As methane is from all emissions.
    pub fn are_of_other_sources(self, other: Self) -> bool {
        self.sources != other.sources
    }
}
