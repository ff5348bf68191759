//! Tells a pledge where it stands in a heading or a cell, with no subject and no stop.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::words::is_among;

const YEAR: &str = r"(20\d\d|([fc]y|fiscal) ?'?(20)?\d\d)\b";

/// "Net zero by 2040" is a target wherever it stands, with or without a verb.
pub fn states_deadline(text: &str) -> bool {
    static DEADLINE: LazyLock<Regex> = LazyLock::new(|| {
        let part = "(the )?((year[- ])?end( of)?[- ]|mid[- ])?((fiscal|financial|calendar) )?(year )?";
        Regex::new(&format!(r"(?i-u)\bby {part}{YEAR}")).expect("a valid pattern")
    });
    text.len() < 400 && DEADLINE.is_match(text.as_bytes())
}

/// Whether a cell holds a year and little else: "2030", "FY26", "End of 2025".
pub fn is_year(cell: &str) -> bool {
    static ANY_YEAR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(&format!(r"(?i-u)\b{YEAR}")).expect("a valid pattern"));
    cell.len() <= 16 && ANY_YEAR.is_match(cell.as_bytes())
}

/// "Increase recycling" does, and "Increase in debt" does not.
pub fn starts_with_imperative(text: &str) -> bool {
    let mut words = text.strip_prefix("To ").unwrap_or(text).split(' ');
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let is_noun = second.starts_with(['(', '/']) || is_among!(second, b"of" b"in" b"from" b"due");
    !is_noun
        && is_among!(first, b"achieve" b"attain" b"avoid" b"become" b"build" b"buy" b"certify" b"complete" b"conserve"
            b"convert" b"create" b"cut" b"decrease" b"deliver" b"develop" b"divert" b"donate" b"double" b"electrify"
            b"eliminate" b"enable" b"engage" b"ensure" b"establish" b"expand" b"extend" b"halve" b"help" b"implement"
            b"improve" b"increase" b"install" b"introduce" b"invest" b"keep" b"launch" b"lower" b"maintain" b"make"
            b"obtain" b"offset" b"phase" b"procure" b"protect" b"provide" b"publish" b"purchase" b"raise" b"reach"
            b"recycle" b"reduce" b"remove" b"replace" b"replenish" b"restore" b"reuse" b"save" b"send" b"source"
            b"support" b"switch" b"train" b"transition" b"triple" b"use")
}
