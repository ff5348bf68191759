//! The unit of an intensity: a mass, and what it is divided by.

use super::unit::{GAS, Surroundings, tonnes_in};
use crate::domain::{Ratio, Scopes};
use crate::pattern::pattern;

pattern!(
    pub RATIO = r"(?:\b|^)(?P<mass>(?:(?:metric )?ton(?:ne)?s?|(?:kilo)?grams?|pounds|lbs?|k?g|[km]?t))(?:",
    GAS,
    r"|(?: of)? (?:carbon dioxide(?: equivalents?)?|ghg|emissions)|\b)\)? ?(?:/|per\b) ?(?P<divisor>(?:[^\s,;:()|\[\]]+(?:,000)* ?){1,5})",
);
pattern!(BARE_DIVISOR = r"\bper (?P<divisor>(?:[^\s,;:()|\[\]]+(?:,000)* ?){1,5})");
pattern!(
    DIVISOR_END = r"\.(?: |$)| (?:in|for|from|to|and|compared|versus|vs|was|were|is|which|during|against|down|up|a|an|at|by|with|this|on)\b"
);

/// As it is stated, but for the spelling of its mass.
pub fn read(words: &Surroundings) -> Option<Ratio> {
    let whole = words.all().find_map(|text| RATIO.captures(text));
    let (mass, divisor) = match &whole {
        Some(found) => (found["mass"].to_lowercase(), found.name("divisor")?.as_str()),
        None => {
            let mass = words.all().find_map(tonnes_in)?;
            let divisor = words.all().find_map(|text| BARE_DIVISOR.captures(text))?.name("divisor")?.as_str();
            ([(1.0, "t"), (1e-3, "kg")].into_iter().find(|&(tonnes, _)| tonnes == mass)?.1.to_owned(), divisor)
        }
    };
    let mass = match &*mass {
        "kt" | "kg" => &mass,
        "g" | "gram" | "grams" => "g",
        "kilogram" | "kilograms" => "kg",
        "lb" | "lbs" | "pounds" => "lb",
        _ => "t",
    };
    let divisor = DIVISOR_END.split(divisor).next()?.trim().to_lowercase().replace(',', "");
    let scopes = words.all().map(Scopes::numbered_in).find(|scopes| !scopes.is_empty()).unwrap_or_default();
    Some(Ratio { unit: format!("{mass}CO2e per {divisor}"), scopes })
}
