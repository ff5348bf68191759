//! What a 20-F is filed as. The form also registers securities and reports the end of a shell company, and its
//! cover has a box for each use.

use super::values;
use crate::document::text::{head, tail};

const REGISTRATION: &str = "20-F registration statement";
const SHELL_REPORT: &str = "20-F shell company report";

/// As they read in lower case. The letters are what symbol fonts draw as ticked boxes.
const TICKS: [&str; 15] = ["x", "☒", "☑", "⌧", "⊠", "✓", "✔", "√", "■", "þ", "ý", "r", "t", "s", "\u{f078}"];
const CAPTIONS: [(&str, Option<&str>); 4] = [
    ("annual report pursuant", None),
    ("transition report pursuant", None),
    ("shell company report pursuant", Some(SHELL_REPORT)),
    ("registration statement pursuant", Some(REGISTRATION)),
];

/// Whether `form` is that of a 20-F that reports on no year.
pub fn is_other_use(form: &str) -> bool {
    [REGISTRATION, SHELL_REPORT].contains(&form)
}

/// What to call the form, if it is no annual or transition report. `cover` is in lower case.
pub fn other_use(cover: &str, has_period: bool) -> Option<&'static str> {
    let ticked = |has_tick: fn(&str, &str) -> bool| {
        let is_ticked = |caption| cover.split_once(caption).is_some_and(|(before, after)| has_tick(before, after));
        CAPTIONS.into_iter().find(|&(caption, _)| is_ticked(caption)).map(|(_, form)| form)
    };
    let leading = ticked(|before, _| is_tick(words(tail(before, 24)).next_back()));
    let trailing =
        || ticked(|_, after| head(after, 120).split_once("1934").is_some_and(|(_, rest)| is_tick(words(rest).next())));
    // Where the boxes are pictures, only the dates tell.
    leading.or_else(trailing).unwrap_or_else(|| {
        let (_, event) = cover.split_once("requiring this shell company report")?;
        values::date(head(event, 40), false).filter(|_| !has_period).and(Some(SHELL_REPORT))
    })
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split([' ', '[', ']', '(', ')', '|', '_', '/', '.', ':']).filter(|word| !word.is_empty())
}

fn is_tick(word: Option<&str>) -> bool {
    word.is_some_and(|word| TICKS.contains(&word))
}
