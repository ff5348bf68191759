//! Years, as companies write them.

use std::ops::Range;

use crate::pattern::pattern;
use crate::ranges::overlap;

/// How far a year can reach beyond its marked part, as in "FY 2030/31".
const REACH: usize = 8;

pattern!(
    YEAR = r"(?P<long>(?:19|2[01])\d\d)(?:-\d\d-\d\d\b|[/–-](?P<next>\d\d)\b)?|(?:\b(?:[FC]Y|F|fiscal|year) ?['’]?|['’])(?P<short>\d\d)\b"
);

/// The latest that the marked words have a part of.
pub fn read(text: &str, marked: Range<usize>) -> Option<i32> {
    let start = text.floor_char_boundary(marked.start.saturating_sub(REACH));
    let near = &text[start..text.ceil_char_boundary(marked.end + REACH)];
    let marked_ones = all(near).filter(|(bytes, _)| overlap(&(start + bytes.start..start + bytes.end), &marked));
    marked_ones.map(|(_, year)| year).max()
}

/// Each with its bytes. A year such as 2022/23 is the later.
pub fn all(text: &str) -> impl Iterator<Item = (Range<usize>, i32)> {
    YEAR.captures_iter(text).filter_map(|found| {
        let number = |name| found.name(name)?.as_str().parse::<i32>().ok();
        let year = match number("long") {
            Some(year) => number("next").map_or(year, |next| year.max((year + 1) / 100 * 100 + next)),
            None => number("short").map(|year| year + if year < 90 { 2000 } else { 1900 })?,
        };
        Some((found.get_match().range(), year))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn years_are_read_as_companies_write_them() {
        for (text, marked, year) in [
            ("by 2030, not 2040", "2030", Some(2030)),
            ("by 2035", "203", Some(2035)),
            ("by FY30", "30", Some(2030)),
            ("by fiscal ’27", "27", Some(2027)),
            ("by FY2030/31", "FY2030", Some(2031)),
            ("at 2011-12-31", "2011", Some(2011)),
            ("in 1999/00", "1999", Some(2000)),
            ("in 2030–2035", "2030–2035", Some(2035)),
            ("by FY3/2031", "FY3/2031", Some(2031)),
            ("by 2030-12-31", "2030", Some(2030)),
            ("within 10 years", "10 years", None),
        ] {
            let start = text.find(marked).unwrap();
            assert_eq!(read(text, start..start + marked.len()), year, "{text}");
        }
    }
}
