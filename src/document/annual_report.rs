//! Whether a 10-K leaves its Item 7 or 8 to the annual report to shareholders.

use std::sync::LazyLock;

use regex::Regex;

use super::block::{Block, Role};
use super::text::head;
use crate::domain::Item;

/// An Item with more prose than this is there in full, whatever else it cites.
const POINTER_BYTES: usize = 6000;

static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x) (?<own> (?:this|the\ accompanying)\ (?:\S+\ )?annual\ report | annual\ report,?\ (?:on\ )?\(?form\ 10 )
         | annual\ (?:financial\ )?report | report\ to\ (?:share|stock) | exhibit\ (?:no\.\ )?\(?(?:13|99)(?-u:\b)",
    )
    .expect("a valid pattern")
});

pub fn is_referred_to(blocks: &[Block]) -> bool {
    let prose_of = |item| blocks.iter().filter(move |block| block.item == item && block.role != Role::Tabular);
    let is_short = |item| prose_of(Some(item)).map(|block| block.text.len()).sum::<usize>() < POINTER_BYTES;
    let points = |item| prose_of(Some(item)).any(|block| cites_report(&block.text));
    [Item::I7, Item::I8].into_iter().any(|item| is_short(item) && points(item))
}

fn cites_report(text: &str) -> bool {
    let text = head(text, POINTER_BYTES).to_ascii_lowercase();
    let is_elsewhere = ["incorporated", "exhibit", "holders", "owners"].iter().any(|word| text.contains(word));
    is_elsewhere && REPORT.captures_iter(&text).any(|found| found.name("own").is_none())
}
