//! The company and the year that a report seems to be of, for its reader to confirm.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex::Regex;

use super::{Passage, Printed};
use crate::document::Proposal;
use crate::document::prose::words::opens_sentence;

/// Capitalised words that reports use often, and that are no company's name.
const NOT_NAMES: &str = "and of report reports annual sustainability sustainable corporate responsibility climate esg csr tcfd \
    sasb gri ghg scope board group company committee management executive directors director data index global social \
    environmental environment governance plan code conduct policy goals goal united states uk us u.s eu europe ceo \
    citizenship creating shared value strategy risk risks total energy water carbon net zero performance summary page \
    financial statements sdg sdgs december january fy people business change human rights supplement disclosure \
    disclosures task force fact sheet earth year world council contents introduction overview appendix progress \
    standards principles australia canada china india japan germany america africa asia";
/// How many of the years that the prose names are weighed.
const FIRST_YEARS: usize = 60;

pub fn propose(passages: &[Passage], printed: &Printed, title: &str, saved_in: Option<i16>) -> Proposal {
    Proposal { company: company(passages, printed, title), year: year(passages, printed, title, saved_in) }
}

/// The year in the running heads, else in the largest words of the cover, else in the file's title, else the one that
/// the prose starts by speaking of most.
fn year(passages: &[Passage], printed: &Printed, title: &str, saved_in: Option<i16>) -> Option<i16> {
    static YEAR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)(?<aim>(?:by|to|towards?|vision|plan a) )?(?:(?-u:\b)(?:FY)?(?<full>(?:19|20)[0-9]{2})(?: ?[-–/] ?(?:20)?(?<end>[0-9]{2}))?|FY ?(?<short>[0-9]{2}))(?-u:\b)")
            .expect("a valid pattern")
    });
    let latest = saved_in.map_or(i16::MAX, |year| year + 1);
    let year_in = |text: &str| {
        let mut years = YEAR.captures_iter(text).filter(|found| found.name("aim").is_none()).filter_map(|found| {
            let number = |name| found.name(name).and_then(|digits| digits.as_str().parse::<i16>().ok());
            let (full, end) = (number("full"), number("end").or(number("short")).map(|year| 2000 + year));
            end.filter(|&end| full.is_none_or(|full| end == full + 1)).or(full)
        });
        years.find(|year| (1990..=latest).contains(year))
    };
    let is_title = |text: &&String| text.len() < 120;
    let running =
        commonest(printed.margins.iter().filter(is_title).filter_map(|text| year_in(text)).map(|year| (year, 1)));
    let on_cover = printed.cover.iter().filter(is_title).find_map(|text| year_in(text));
    let in_prose =
        || commonest(passages.iter().filter_map(|it| year_in(&it.text)).take(FIRST_YEARS).map(|year| (year, 1)));
    running.or(on_cover).or_else(|| year_in(title)).or_else(in_prose)
}

/// The name that the prose uses most as a company's: as an owner, before "Inc." or after "At".
fn company(passages: &[Passage], printed: &Printed, title: &str) -> Option<String> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?<at>(?-u:\b)[Aa]t |© ?(?:[0-9]{4} )?)?(?<name>(?-u:\b)[A-Z][A-Za-zÀ-ÿ&]+(?: (?:& |and |of )?[A-Z][A-Za-zÀ-ÿ&]+){0,3})(?<role>[’']s?(?: |$)| (?:is|has|will|was)(?-u:\b)|,? (?:Inc|plc|Ltd|AG|SE|S\.A)(?-u:\b))?")
            .expect("a valid pattern")
    });
    let is_common = |word: &str| NOT_NAMES.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let uses = passages.iter().flat_map(|passage| NAME.captures_iter(&passage.text)).filter_map(|found| {
        let name = found.name("name").filter(|_| found.name("at").or(found.name("role")).is_some())?.as_str();
        let name = name.split_once(' ').filter(|_| opens_sentence(name)).map_or(name, |(_, rest)| rest);
        (!name.split(' ').all(is_common) && !opens_sentence(&format!("{name} "))).then_some(name)
    });
    let mut counts = HashMap::<&str, usize>::default();
    uses.for_each(|name| *counts.entry(name).or_default() += 1);
    let titles = printed.cover.iter().chain(&printed.margins).map(String::as_str).chain([title]);
    let titles = titles.collect::<Vec<_>>().join(" ").to_lowercase();
    let weighed = counts
        .into_iter()
        .filter(|&(_, count)| count > 1)
        .map(|(name, count)| (name, if titles.contains(&name.to_lowercase()) { count * 3 } else { count }));
    commonest(weighed.filter(|&(_, weight)| weight > 5)).map(str::to_owned)
}

fn commonest<T: Ord + Copy + std::hash::Hash>(weighed: impl Iterator<Item = (T, usize)>) -> Option<T> {
    let mut totals = HashMap::<T, usize>::default();
    weighed.for_each(|(value, weight)| *totals.entry(value).or_default() += weight);
    totals.into_iter().max_by_key(|&(value, total)| (total, value)).map(|(value, _)| value)
}
