//! From marked words to a number and its unit.

use std::ops::Range;

use crate::domain::PledgedAmount;
use crate::method::numerals::{SPELT, spelt};
use crate::pattern::pattern;
use crate::ranges::overlap;

const PERCENT: &str = PledgedAmount::PERCENT;
/// How far a figure can reach beyond its marked part, as in "US$" or "million metric tons".
const REACH: usize = 32;

const DIGITS: &str = r"\d{1,3}(?:[,\u{a0}\u{202f}]\d\d\d)+\b(?:\.\d+)?|\d{1,3}(?: [02-9]00)+\b|\d+(?:[.,]\d+)?";
const SCALES: [(&str, f64); 7] = [
    ("hundred", 1e2),
    ("thousand k", 1e3),
    ("lakh", 1e5),
    ("million millions mio mn mm m", 1e6),
    ("crore", 1e7),
    ("billion billions bn b giga", 1e9),
    ("trillion tn", 1e12),
];
/// The first of each is the name of the others.
const UNITS: [&str; 12] = [
    "percent % per_cent pct",
    "points percentage_points percentage_point pp",
    "times x fold -fold",
    "gigawatts gigawatt gw",
    "megawatts megawatt mw",
    "tons ton tonne tonnes metric_ton metric_tons metric_tonnes",
    "liters litres",
    "people individuals persons",
    "gallons",
    "acres",
    "hectares",
    "hours",
];

pattern!(
    NUMBER = r"(?P<currency>(?:\b[A-Z]{1,2})?[$€£¥₹₩]|\b(?-i:USD|EUR|GBP|CHF|RMB|SEK|NOK|DKK|JPY|INR|CAD|AUD))? ?",
    r"(?:(?P<digits>",
    DIGITS,
    r")|\b(?P<spelt>",
    SPELT,
    r")(?:\b|(?P<fold>fold))|\b(?P<article>half a|a quarter(?: of a)?|a) (?P<counted>[mb]illion|thousand)\b)",
    r"(?:%?(?: to | ?[-–] ?)[$€£]?(?P<upper>\d{1,3}(?:\.\d+)?|",
    SPELT,
    r")\b)?\+?",
    r"(?:[ -]?(?P<scale>hundred|thousand|lakh|crore|[mb]illions?|trillion|mio|[mbt]n|MM)\b|(?P<letter>[kmb])\b|[ -]?(?P<giga>giga)(?P<tons>ton(?:ne)?s?)\b)?",
    r"(?: ?(?P<unit>%|(?:per ?cent(?:age points?)?|pct|pp|times|x|-?fold|[GM]W|(?:giga|mega)watts?|(?:metric )?ton(?:ne)?s?|",
    r"lit(?:er|re)s|people|individuals|persons|gallons|acres|hectares|hours)\b))?",
);
pattern!(NET_ZERO = r"net.{0,3}zero|neutral|(?:carbon|climate).(?:negative|positive)|zero net (?:carbon|emissions)");
pattern!(FROM = r"\bfrom(?: [a-z]+){0,2} ?$");
pattern!(EVERY_ONE = r"\b(?:every|each) one\b");
pattern!(NET_POSITIVE = r"positive|negative");
pattern!(
    FRACTION = r"\b(?P<parts>a|one|two|three|four|nine)[ -](?:(?P<of>half|third|quarter|fifth)s?|in (?P<in>\w+))\b"
);
pattern!(
    /// One group for each of `WORD_VALUES`.
    WORDS = r"\b(?:(zero|no|none|nothing|nil|free)|(half|halv\w+)|(doubl\w+|twice)|(tripl\w+|trebl\w+)|(quadrupl\w+)|",
    r"(all|every|each|entire\w*|full\w*|complete\w*|only|exclusively|whole))\b",
);
const WORD_VALUES: [(f64, &str); 6] =
    [(0.0, "zero"), (50.0, PERCENT), (2.0, "times"), (3.0, "times"), (4.0, "times"), (100.0, PERCENT)];

pub(super) fn read(text: &str, marked: Range<usize>) -> Option<PledgedAmount> {
    let words = &text[marked.clone()];
    let worded = |value, unit: &str| PledgedAmount { text: words.to_owned(), value, unit: unit.to_owned() };
    if NET_ZERO.is_match(words) || NET_POSITIVE.is_match(words) {
        return Some(worded(0.0, if NET_ZERO.is_match(words) { PledgedAmount::NET_ZERO } else { "net positive" }));
    }
    if text[marked.start..].starts_with("24/7") {
        return Some(PledgedAmount { text: "24/7".into(), ..worded(100.0, PERCENT) });
    }
    let in_numerals = || number(text, marked).filter(|_| !EVERY_ONE.is_match(words));
    fraction(words).map(|share| worded(share, PERCENT)).or_else(in_numerals).or_else(|| {
        let group = WORDS.captures(words)?.iter().skip(1).position(|group| group.is_some())?;
        WORD_VALUES.get(group).map(|&(value, unit)| worded(value, unit))
    })
}

fn fraction(words: &str) -> Option<f64> {
    let found = FRACTION.captures(words).filter(|_| !words.contains("illion"))?;
    let named =
        |name: &str| ["half", "third", "quarter", "fifth"].iter().position(|one| one.eq_ignore_ascii_case(name));
    let whole = match found.name("of") {
        Some(name) => named(name.as_str())? as f64 + 2.0,
        None => spelt(&found["in"])?,
    };
    Some((spelt(&found["parts"]).unwrap_or(1.0) / whole * 1000.0).round() / 10.0)
}

/// The first that the marked words have a part of. Of a range that is the lower end, with the unit of the upper.
fn number(text: &str, marked: Range<usize>) -> Option<PledgedAmount> {
    let start = text.floor_char_boundary(marked.start.saturating_sub(REACH));
    let near = &text[start..text.ceil_char_boundary(marked.end + REACH)];
    let is_marked = |part: regex::Match| overlap(&(start + part.start()..start + part.end()), &marked);
    let mut found = NUMBER.captures_iter(near).find(|found| is_marked(found.get_match()))?;
    // In "from 20% to 35%", the first is where the company starts.
    let first = found.name("digits").or(found.name("spelt"));
    let is_start = !first.is_some_and(is_marked) && FROM.is_match(&near[..found.get_match().start()]);
    if let Some(upper) = found.name("upper").filter(|_| is_start) {
        found = NUMBER.captures_at(near, near[..upper.start()].trim_end_matches(['$', '€', '£']).len())?;
    }
    let part = |name| found.name(name).map(|part| part.as_str().to_lowercase());
    let article = part("article").map(|article| match &*article {
        "a" => 1.0,
        "half a" => 0.5,
        _ => 0.25,
    });
    let value = article.or_else(|| spelt(&part("spelt")?)).or_else(|| digits(&part("digits")?))?;
    let scale = part("scale").or(part("letter")).or(part("counted")).or(part("giga"));
    let factor = SCALES.iter().find(|(names, _)| names.split(' ').any(|name| Some(name) == scale.as_deref()));
    let unit = part("unit").or(part("fold")).or(part("tons")).and_then(|unit| {
        let names = UNITS.iter().find(|names| names.split(' ').any(|name| name == unit.replace(' ', "_")))?;
        names.split(' ').next()
    });
    let unit = found.name("currency").map(|sign| sign.as_str().trim_start_matches("US$")).or(unit).unwrap_or_default();
    Some(PledgedAmount {
        text: found[0].trim().to_owned(),
        value: Some(factor.map_or(value, |&(_, factor)| (value * factor).round())).filter(|value| value.is_finite())?,
        unit: if found.name("currency").is_some() && matches!(unit, "" | "USD") { "$" } else { unit }.to_owned(),
    })
}

/// A comma before exactly three digits parts thousands, and any other is a decimal comma.
fn digits(text: &str) -> Option<f64> {
    let parts_thousands = text.split([',', '.']).nth(1).is_some_and(|group| group.len() == 3);
    let plain = text.replace(',', if parts_thousands { "" } else { "." });
    plain.replace(char::is_whitespace, "").parse().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read_marked(text: &str, marked: &str) -> Option<(f64, String)> {
        let start = text.find(marked).unwrap();
        read(text, start..start + marked.len()).map(|amount| (amount.value, amount.unit))
    }

    #[test]
    fn figures_are_read_as_companies_write_them() {
        for (text, marked, value, unit) in [
            ("by 46.2% by 2030", "46", 46.2, "percent"),
            ("by 46,2 % by 2030", "46,2", 46.2, "percent"),
            ("scope 1 and 2 30 per cent", "30", 30.0, "percent"),
            ("by 20-30% in all", "20-30", 20.0, "percent"),
            ("by 50% to 55%", "50% to 55", 50.0, "percent"),
            ("from 20% to 35% by 2030", "35", 35.0, "percent"),
            ("use 35% to 40% recycled", "40", 35.0, "percent"),
            ("lend US$1.5 billion to", "1.5 billion", 1.5e9, "$"),
            ("from $2 to $5bn", "5bn", 5e9, "$"),
            ("give €20m a year", "20m", 2e7, "€"),
            ("train 3,000 drivers", "3,000", 3000.0, ""),
            ("avoid 2 million metric tons", "2 million", 2e6, "tons"),
            ("avoid 1 gigaton by", "1 gigaton", 1e9, "tons"),
            ("give one to two percent of", "one to two percent", 1.0, "percent"),
            ("add 12 GW of wind", "12", 12.0, "gigawatts"),
            ("by twenty-five percent", "twenty-five percent", 25.0, "percent"),
            ("half a billion dollars", "half a billion", 5e8, ""),
            ("a quarter billion people", "a quarter billion", 2.5e8, "people"),
            ("restore 7 500 hectares", "7", 7500.0, "hectares"),
            ("at 16.4 million tonnes", "16.4", 16_400_000.0, "tons"),
            ("scope 1 and 2 100% by", "100", 100.0, "percent"),
            ("by one-half", "one-half", 50.0, "percent"),
            ("run on 24/7 clean power", "24", 100.0, "percent"),
            ("a 30x gain", "30x", 30.0, "times"),
            ("grow tenfold", "tenfold", 10.0, "times"),
            ("by two-thirds", "two-thirds", 66.7, "percent"),
            ("one in four managers", "one in four", 25.0, "percent"),
            ("to halve waste", "halve", 50.0, "percent"),
            ("all of our 12 plants", "all", 100.0, "percent"),
            ("every one of our rigs", "every one", 100.0, "percent"),
            ("be CO2-neutral", "CO2-neutral", 0.0, "net zero"),
            ("be water positive", "water positive", 0.0, "net positive"),
            ("with zero waste", "zero", 0.0, "zero"),
        ] {
            assert_eq!(read_marked(text, marked), Some((value, unit.to_owned())), "{text}");
        }
        assert_eq!(read_marked("a large share of 5 plants", "large"), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_marked_text_gives_a_finite_figure_or_none(before in "[ -~€’]{0,40}", marked in "[0-9a-z ,.%$€-]{1,12}") {
            let text = format!("{before}{marked}{before}");
            let amount = read(&text, before.len()..before.len() + marked.len());
            prop_assert!(amount.is_none_or(|amount| amount.value.is_finite() && amount.value >= 0.0));
        }
    }
}
