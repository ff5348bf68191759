//! The period that a cover page prints.

use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};
use regex::Regex;

use super::values::{self, pattern};
use crate::document::text::head;

static ENDED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"for (?:[a-z0-9-]+ ){0,5}(?:year|period|weeks) ?end(?:ed|ing)|transition period from(?<start>.{5,30}?) (?:to|through|[-–—]) |earliest event reported\)",
    )
});

/// The first and last day, from a cover in lower case. Only a transition period has a first.
pub fn read(cover: &str) -> (Option<NaiveDate>, Option<NaiveDate>) {
    let cover = head(cover, 4000);
    let cover = cover.find("check mark").map_or(cover, |end| &cover[..end]);
    let periods = || {
        ENDED.captures_iter(cover).filter_map(|found| {
            // Foreign issuers write "31.12.2020" and "31st of December".
            let date = head(&cover[found.get(0)?.end()..], 40).replace(" of ", " ");
            let end = values::date(&date, false).or_else(|| values::date(&date, true))?;
            Some((found.name("start").and_then(|start| first_day(start.as_str(), end)), end))
        })
    };
    let end = periods().next().map(|(_, end)| end);
    (periods().filter(|&(_, own)| Some(own) == end).find_map(|(start, _)| start), end)
}

/// "From July 1 to December 31, 2011" gives the year once.
fn first_day(text: &str, end: NaiveDate) -> Option<NaiveDate> {
    let mut dates = [end.year(), end.year() - 1].into_iter().map(|year| values::date(&format!("{text} {year}"), false));
    dates.find_map(|date| date.filter(|&date| date < end))
}
