//! What a target is set on, if that is surely something that we read figures of.

use super::Missing;
use crate::domain::{FigureBasis, Metric, Pledge, PledgedAmount, Scopes, TargetMeasure, Topic};
use crate::pattern::pattern;

/// Words that do not narrow a subject.
const PLAIN: &str = r"our|its|the|of|in|and|for|from|across|all|own|total|overall|absolute|gross|annual|combined|global(?:ly)?|worldwide|company|group|wide|enterprise|corporate|operations?|operational|share|percentage|proportion|\d+";

pattern!(WORD = r"\w+");
pattern!(
    ON_EMISSIONS = "^(?:",
    PLAIN,
    r"|scopes?|ghg|greenhouse|gas(?:es)?|carbon|dioxide|co2e?|equivalents?|e|emissions?|footprint|direct|indirect|market|location|based|intensity)$",
);
pattern!(
    ON_POWER = "^(?:",
    PLAIN,
    r"|renewables?|electricity|energy|power|sources?|sourced|consumption|use|usage|needs)$"
);
pattern!(ON_ELECTRICITY = r"electricity|\bpower");
pattern!(ON_WOMEN = "^(?:", PLAIN, r"|wom[ae]n|female|representation|workforce|employees?|staff)$");
pattern!(ON_INJURIES = "^(?:", PLAIN, r"|recordable|injury|incident|rate|frequency|trif?r|osha|employees?)$");
pattern!(
    /// Words of a clause that can tie its subject to a part of the business.
    PART = r"\b(?:travel|purchased goods|sold products?|categor(?:y|ies)|upstream|downstream|fleet|offices?|buildings?|stores?|plants?|",
    r"sites?|facilit(?:y|ies)|data cent\w+|portfolio|financed|suppl(?:y|iers?)|generation|segment|division|methane|manufacturing|",
    r"leadership|management|managers?|senior|executives?|directors?|board|roles|positions|(?-i:U\.S\.|US|UK)|united states|north america|europe)(?:\b|\s)",
);
pattern!(PLACE = r"\b(?:in|at|for|across|from) (?:the |our )?((?-i:[A-Z][a-z]{2,}))");
pattern!(NO_PLACE = r"^(?:scopes?|fiscal|greenhouse|company|group|global|absolute|emissions|carbon)$");
pattern!(OPERATIONS = r"\boperation(?:s|al)\b");
pattern!(BASIS = r"\b(?:(?P<market>market)|location)[ -]based");
pattern!(DIVISOR = r"\bper\b(?P<words>(?: [\w$€£%-]+){1,6})");
pattern!(RISES = r"\b(?:increas|rais|grow|improv|boost|expand)\w*");
pattern!(LEVEL = r"\b(?:to|at|reach\w*|achiev\w*)(?: at least| over| more than| about| approximately)? $");
pattern!(CUT_AFTER = r"(?:%|per ?cent) (?:\w+ ){0,2}(?:reduction|cut|decrease|below|lower|less)\b");
pattern!(
    YEARLY = r"\b(?:annually|(?:a|each|every|per) (?:year|annum)|year.(?:on|over).year|annual (?:\w+ )?(?:reduction|cut|rate))\b"
);
pattern!(NET = r"\bnet\b(?:[^ -]|[ -][^z]|$)|offset|\bcredits\b");

pub struct Subject {
    /// Any one of these ways gives its value, as the sum of some metrics.
    pub sums: &'static [&'static [Metric]],
    pub basis: Option<FigureBasis>,
    /// Of an intensity: its scopes, and the words for what it is divided by.
    pub ratio: Option<(Scopes, String)>,
    pub aim: Aim,
}

/// In percent.
#[derive(Clone, Copy)]
pub enum Aim {
    Cut(f64),
    Share(f64),
}

pub fn subject(pledge: &Pledge) -> Result<Subject, Missing> {
    let words = pledge.subject_and_scope();
    let (named, divisor) = DIVISOR.captures(&words).map_or((&*words, ""), |found| {
        (&words[..found.get_match().start()], found.name("words").map_or("", |words| words.as_str()))
    });
    let has = |word: &str| named.to_lowercase().contains(word);
    let (own_words, sums): (_, &[&[Metric]]) = match pledge.topic {
        Topic::Emissions => (&ON_EMISSIONS, &[]),
        Topic::Energy if has("renewable") && ON_ELECTRICITY.is_match(&pledge.text) => {
            (&ON_POWER, &[&[Metric::RenewableShare]])
        }
        Topic::Diversity if has("wom") || has("female") => (&ON_WOMEN, &[&[Metric::WomenShare]]),
        Topic::Safety if has("recordable") || has("tri") => (&ON_INJURIES, &[&[Metric::InjuryRate]]),
        _ => return Err(Missing::Metric),
    };
    let percent =
        pledge.figure.as_ref().filter(|figure| figure.unit == PledgedAmount::PERCENT).ok_or(Missing::Percentage)?.value;
    let is_level = pledge
        .figure
        .as_ref()
        .and_then(|figure| pledge.text.split_once(&figure.text))
        .is_some_and(|(before, _)| LEVEL.is_match(before));
    if NET.is_match(&pledge.text) {
        return Err(Missing::Metric);
    } else if YEARLY.is_match(&pledge.text) {
        return Err(Missing::Percentage);
    } else if names_part(&pledge.text) || !WORD.find_iter(named).all(|word| own_words.is_match(word.as_str())) {
        return Err(Missing::Scope);
    }
    let plain = Subject { sums, basis: None, ratio: None, aim: Aim::Cut(percent) };
    match pledge.topic {
        // "Cut to 30%" is no cut of 30%.
        Topic::Emissions | Topic::Safety if is_level && !CUT_AFTER.is_match(&pledge.text) => Err(Missing::Percentage),
        Topic::Emissions => emissions(pledge, named, divisor, plain),
        Topic::Safety => Ok(plain),
        // Points or percent of a percent: the words seldom say.
        _ if RISES.is_match(&pledge.text) && !is_level => Err(Missing::Percentage),
        _ => Ok(Subject { aim: Aim::Share(percent), ..plain }),
    }
}

fn names_part(clause: &str) -> bool {
    PART.is_match(clause) || PLACE.captures_iter(clause).any(|found| !NO_PLACE.is_match(&found[1]))
}

fn emissions(pledge: &Pledge, named: &str, divisor: &str, plain: Subject) -> Result<Subject, Missing> {
    use Metric::*;
    let numbered = [named, &pledge.text].map(Scopes::numbered_in).into_iter().find(|scopes| !scopes.is_empty());
    let scopes = numbered.or(OPERATIONS.is_match(named).then_some(Scopes::OPERATIONS)).ok_or(Missing::Scope)?;
    let basis = BASIS
        .captures(&pledge.text)
        .map(|found| found.name("market").map_or(FigureBasis::Location, |_| FigureBasis::Market));
    let in_clause =
        DIVISOR.captures(&pledge.text).and_then(|found| found.name("words")).map_or("", |words| words.as_str());
    let divisor = if divisor.is_empty() { in_clause } else { divisor };
    if pledge.measure == Some(TargetMeasure::Intensity) || !divisor.is_empty() && !divisor.starts_with(" cent") {
        return Ok(Subject { sums: &[&[Intensity]], basis, ratio: Some((scopes, divisor.to_lowercase())), ..plain });
    }
    let sums: &[&[Metric]] = match scopes {
        Scopes::ONE => &[&[Scope1]],
        Scopes::TWO => &[&[Scope2]],
        Scopes::THREE => &[&[Scope3]],
        Scopes::OPERATIONS => &[&[Scopes1And2], &[Scope1, Scope2]],
        Scopes::ALL => &[&[Scopes1And2, Scope3], &[Scope1, Scope2, Scope3]],
        _ => return Err(Missing::Scope),
    };
    Ok(Subject { sums, basis, ..plain })
}
