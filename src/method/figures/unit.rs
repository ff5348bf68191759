//! From a number and the words around it to a value in its metric's unit.

use super::number::{self, Decimals};
use super::ratio::RATIO;
use crate::domain::{Amount, Dimension, Metric};
use crate::pattern::pattern;

/// No company emits more tonnes, or employs more people.
const MOST_TONNES: f64 = 3e9;
const MOST_PEOPLE: f64 = 3e6;
const MOST_INJURY_RATE: f64 = 100.0;
const SHORT_TON: f64 = 0.907_184_74;
const POUND: f64 = 0.000_453_592_37;

pub const GAS: &str = r"(?: ?(?:of )?[-.]?co ?[2₂]? ?[-_]?(?:e(?:q(?:uiv\w*)?)?\b\.?)?)";
const THOUSAND: &str =
    r"\bthousands?\b|(?:\b1[,. ]?|[’'‘`(]|^|\D )000s?\b|(?:^| )000 ?t|\bx ?1[,. ]?000\b|\b000s\b|\b10\^?[3³]\b";
const MILLION: &str = r"\bmillions?\b|\bmio\b|\bmln\b|\bmn\b|\b10\^?[6⁶]\b";

pattern!(
    /// One group for each of `MASS_TONNES`.
    MASS = r"(?:^|[^a-z&'’])(?:(mega ?ton(?:ne)?s?|mm ?t(?:on(?:ne)?s?)?|(?-i:Mt(?:on(?:ne)?s?)?|[Mm] ton(?:ne)?s))|(giga ?ton(?:ne)?s?|gt)|",
    r"(kilo ?ton(?:ne)?s?|k ?t(?:on(?:ne)?s?)?|kmt|gg)|((?:short|u\.?s\.?) tons?)|(kg|kilograms?)|((?-i:[Ll]bs?|LBS)|pounds)|",
    r"((?:metric )?ton(?:ne)?s?|m\.?t|t[ .-]?co ?[2₂]e?|(?-i:t)))(?:[-.]?co ?[2₂]|\d?\b)",
);
const MASS_TONNES: [f64; 7] = [1e6, 1e9, 1e3, SHORT_TON, 1e-3, POUND, 1.0];
pattern!(
    /// One group for each of `SCALE_FACTORS`.
    SCALE = r"(\blakhs?\b)|(\b(?:10[, ]000|ten thousand|10 ?kt)\b)|(", THOUSAND, ")|(", MILLION, r")|(\bbillions?\b|\bbn\b)"
);
pattern!(
    /// Likewise.
    OWN_SCALE = r"^\+?[ -]?(?:(lakhs?)|(ten thousand)|(thousand|k)|(millions?|mio|mln|mn|MM|m)|(billion|bn))(?:$|[^\w.]|\.(?: |$))"
);
const SCALE_FACTORS: [f64; 5] = [1e5, 1e4, 1e3, 1e6, 1e9];
pattern!(EITHER_MT = r"(?:\b|\d)mt(?:[-.]?co ?[2₂]|\b)");
pattern!(BARE_SCALE = r"\((?:in )?(?:thousands?|millions?|[’']?000s?)\)");
pattern!(OF_FREIGHT = r"ton(?:ne)?[ -](?:mile|km|kilomet)");
pattern!(IS_LABEL = r"emission|scope");
pattern!(ON_MONEY = r"[$€£]|dollars|euros?\b|\beur\b|\busd\b");
pattern!(OWN_PERCENT = r"^\)? ?(?:%|per ?cent\b|pct\b)");
pattern!(ON_SHARES = r"%|\b(?:per ?cent\w*|share|rate|ratio|proportion)\b");
pattern!(PER = r"^[^.;,]{0,45}?(?:\bper\b|/ ?[a-z$€£])");
pattern!(
    PRINTED = r"^\+?(?: ?(?:%|per ?cent\b)|(?:[ -]?(?:thousand|[mb]illions?|mio|mn|[km])\b)?(?: ?(?:(?:metric |short |kilo|mega)?ton(?:ne)?s?\b|(?:k|m|mm)?t(?:\b|co[2₂]e?))",
    GAS,
    "?)?)",
);

/// The words that can give a number's unit, the nearest first.
pub struct Surroundings<'a> {
    /// The rest of its sentence or cell.
    pub after: &'a str,
    /// Its row's label, and the headings over it.
    pub near: Vec<&'a str>,
    /// These may give the unit of other numbers.
    pub far: Vec<&'a str>,
    pub is_in_table: bool,
    /// Its table has money too, which the title's scale is of.
    pub is_among_money: bool,
}

impl<'a> Surroundings<'a> {
    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        [self.after].into_iter().chain(self.near.clone()).chain(self.far.clone())
    }
}

pub fn amount(digits: &str, decimals: Option<Decimals>, metric: Metric, words: &Surroundings) -> Option<Amount> {
    // Only prose rounds tonnes and people to tens and more.
    let may_be_round = !words.is_in_table && matches!(metric.dimension(), Dimension::Tonnes | Dimension::People);
    let read = |decimals| {
        number::read(digits, decimals)
            .map(|one| Amount { step: if may_be_round { one.step } else { one.step.min(1.0) }, ..one })
    };
    let is_percent = OWN_PERCENT.is_match(words.after);
    let is_none = !digits.starts_with(|c: char| c.is_ascii_digit());
    // A share or a rate is never in the thousands, and tonnes and people are seldom counted in thousandths.
    let as_fraction = || read(if digits.contains(',') { Decimals::Comma } else { Decimals::Point });
    let scaled = |factor: f64| {
        let is_plain_count = factor == 1.0 && digits.contains('.');
        let decimals = decimals.unwrap_or(if is_plain_count { Decimals::Comma } else { Decimals::Point });
        let Amount { value, step } = read(decimals)?;
        Some(Amount { value: (value * factor * 1e3).round() / 1e3, step: step * factor })
    };
    match metric.dimension() {
        Dimension::Percent => {
            let is_stated = is_percent || words.is_in_table && words.all().any(|text| ON_SHARES.is_match(text));
            as_fraction().filter(|share| share.value <= 100.0 && (is_stated || is_none && share.value == 0.0))
        }
        _ if is_percent => None,
        Dimension::AsStated if metric == Metric::InjuryRate => {
            as_fraction().filter(|rate| rate.value < MOST_INJURY_RATE)
        }
        Dimension::AsStated => read(decimals.unwrap_or(Decimals::Point)),
        Dimension::People => {
            // A few and a fraction are millions whose scale stands elsewhere.
            let is_possible = |count: f64| count <= MOST_PEOPLE && (count >= 100.0 || count.fract() == 0.0);
            scaled(people_in_one(words)).filter(|people| is_possible(people.value))
        }
        Dimension::Tonnes if PER.is_match(words.after) && RATIO.is_match(words.after) => None,
        Dimension::Tonnes => {
            let printed = read(decimals.unwrap_or(Decimals::Point))?.value;
            scaled(tonnes_in_one(printed, metric, words)?).filter(|tonnes| tonnes.value <= MOST_TONNES)
        }
    }
}

/// Of the first unit of mass that it names.
pub fn tonnes_in(text: &str) -> Option<f64> {
    group(&MASS, text).map(|at| MASS_TONNES[at])
}

fn group(pattern: &regex::Regex, text: &str) -> Option<usize> {
    pattern.captures(text)?.iter().skip(1).position(|group| group.is_some())
}

fn own_scale(words: &Surroundings) -> Option<f64> {
    group(&OWN_SCALE, words.after).map(|at| SCALE_FACTORS[at])
}

fn people_in_one(words: &Surroundings) -> f64 {
    let headings = words.near.iter().chain(words.far.first().filter(|_| words.is_in_table && !words.is_among_money));
    let thousands = headings
        .filter(|text| !ON_MONEY.is_match(text) && !text.contains("except"))
        .any(|text| group(&SCALE, text).is_some_and(|at| SCALE_FACTORS[at] == 1e3));
    own_scale(words).unwrap_or(if thousands { 1e3 } else { 1.0 })
}

/// By the nearest unit of mass, and the scale that goes with it.
fn tonnes_in_one(printed: f64, metric: Metric, words: &Surroundings) -> Option<f64> {
    let (place, unit, mass) =
        words.all().enumerate().find_map(|(place, text)| Some((place, text, tonnes_in(text)?)))?;
    // As in "from 4.2 to 3.9 million tonnes".
    let shares_scale = printed < 1e3 && printed_with(words.after).is_empty();
    let may_scale = |&(at, text): &(usize, &str)| match words.is_in_table {
        // A scale further off may be of another unit.
        true => !ON_MONEY.is_match(text) && (at <= place || BARE_SCALE.is_match(text) && !MASS.is_match(text)),
        false => shares_scale && at == place,
    };
    let stated = words.all().enumerate().filter(may_scale).find_map(|(_, text)| group(&SCALE, text));
    match own_scale(words).or(stated.map(|at| SCALE_FACTORS[at])) {
        // In "million metric tons (Mt)", one says the other again.
        Some(scale) => Some(scale * mass.min(1.0)),
        None if MASS.find(unit).is_some_and(|found| EITHER_MT.is_match(found.as_str())) => {
            mt(printed, mass > 1.0, metric)
        }
        // A row in tonnes under a title in thousands of them may be in either.
        None if words.is_in_table && mass == 1.0 && MASS.is_match(words.far[0]) && SCALE.is_match(words.far[0]) => None,
        None => Some(mass),
    }
}

/// "Mt" should be a million tonnes and "MT" one, but each is written for the other. `None` where either could be meant.
fn mt(printed: f64, is_spelt_as_million: bool, metric: Metric) -> Option<f64> {
    // Few companies emit under a hundred tonnes, or over a hundred million outside scope 3.
    let fits_tonnes = printed >= 100.0;
    let fits_millions = printed < 100.0 || metric == Metric::Scope3 && printed * 1e6 <= MOST_TONNES;
    match is_spelt_as_million {
        true if fits_millions && printed < 1e3 => Some(1e6),
        true => (!fits_millions && printed >= 1e3).then_some(1.0),
        false => fits_tonnes.then_some(1.0),
    }
}

/// The sign, scale or unit that follows a number's digits.
pub fn printed_with(after: &str) -> &str {
    PRINTED.find(after).map_or("", |found| found.as_str().trim_end_matches([' ', '.']))
}

pub fn names_mass(text: &str) -> bool {
    MASS.is_match(text) && !RATIO.is_match(text) && !OF_FREIGHT.is_match(text)
}

/// Whether a cell to the right of a row's values gives their unit.
pub fn is_one(cell: &str) -> bool {
    cell.len() <= 40 && !IS_LABEL.is_match(cell) && (cell == "%" || MASS.is_match(cell) || RATIO.is_match(cell))
}
