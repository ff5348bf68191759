//! Whether a 10-K or 20-F leaves its main Items to the annual report to shareholders.

use std::sync::LazyLock;

use regex::Regex;

use super::block::{Block, Role};
use super::items::letters;
use super::text::head;
use crate::domain::Item;

/// An Item with more prose than this is there in full, whatever else it cites.
const POINTER_BYTES: usize = 6000;
/// A 20-F can point to the report passage by passage, in an Item of any length.
const MANY_POINTERS: usize = 5;
/// An auditor's consent names the annual report too, and is far shorter.
const REPORT_BYTES: usize = 10_000;
/// How far into an exhibit its title stands.
const TITLE_BLOCKS: usize = 30;

static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?x) (?<own> (?:this|the\ accompanying)\ (?:\S+\ )?annual\ report | annual\ report,?\ (?:on\ )?\(?form\ [12]0 )
         | annual\ (?:financial\ )?report | report\ to\ (?:share|stock) | exhibit\ (?:no\.\ )?\(?(?:13|15|99)(?-u:\b)",
    )
    .expect("a valid pattern")
});

pub fn is_referred_to(blocks: &[Block]) -> bool {
    [Item::I7, Item::I8].into_iter().any(|item| only_points(blocks, item))
}

/// By its Items 4 and 5.
pub fn is_referred_to_by_20f(blocks: &[Block]) -> bool {
    let incorporates =
        |text: &&str| text.contains("incorporated") && text.contains("by reference") && cites_report(text);
    let points_often = |item| prose(blocks, Some(item)).filter(incorporates).count() >= MANY_POINTERS;
    [Item::I1, Item::I7].into_iter().any(|item| only_points(blocks, item) || points_often(item))
}

/// Whether an exhibit of a 20-F is an annual report or its review of the year. They have no number of their own.
pub fn is_one(exhibit: &[Block]) -> bool {
    let opening = exhibit.iter().take(TITLE_BLOCKS).map(|block| letters(head(&block.text, 300))).collect::<String>();
    ["annualreport", "integratedreport", "discussionandanalysis"].iter().any(|title| opening.contains(title))
        && prose(exhibit, None).map(str::len).sum::<usize>() > REPORT_BYTES
}

fn only_points(blocks: &[Block], item: Item) -> bool {
    let prose = || prose(blocks, Some(item));
    prose().map(str::len).sum::<usize>() < POINTER_BYTES && prose().any(cites_report)
}

fn prose(blocks: &[Block], item: Option<Item>) -> impl Iterator<Item = &str> {
    blocks.iter().filter(move |block| block.item == item && block.role != Role::Tabular).map(|block| &*block.text)
}

fn cites_report(text: &str) -> bool {
    let text = head(text, POINTER_BYTES).to_ascii_lowercase();
    let is_elsewhere = ["incorporated", "exhibit", "holders", "owners"].iter().any(|word| text.contains(word));
    is_elsewhere && REPORT.captures_iter(&text).any(|found| found.name("own").is_none())
}
