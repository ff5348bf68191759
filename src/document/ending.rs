//! Whether an annual report that has no closing tag to lose stops early. Such a file is refused, so doubt is in its favour.

use super::Cover;
use super::block::{Block, Role};
use super::items::letters;
use super::prose::marker;
use super::prose::words::{Shape, ends_with_stop};
use crate::domain::Item;

/// A shorter text can be a made-up example of a few Items.
const REAL_FILING_BYTES: usize = 20_000;
/// The first Item that follows all the long ones, in a 10-K and in a 20-F.
const LATE_IN_10K: Item = Item::I9;
const LATE_IN_20F: u32 = 13;

/// `blocks` start with the cover, and have their Items.
pub fn stops_early(cover: &Cover, blocks: &[Block]) -> bool {
    let headings = || blocks.iter().filter(|block| block.role == Role::ItemHeading);
    cover.is_whole_annual_report()
        && headings().next_back().is_some_and(|last| !is_late(last))
        // One alone can be Item 10, as officers are often listed in Part I.
        && headings().filter(|heading| is_late(heading)).count() < 2
        && !is_signed(blocks)
        && (is_real(blocks) || blocks.last().is_some_and(ends_in_mid_sentence))
}

fn is_late(heading: &Block) -> bool {
    match heading.label {
        Some(label) => label.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse().ok()) >= Some(LATE_IN_20F),
        None => heading.item >= Some(LATE_IN_10K),
    }
}

/// The table of contents names the signatures too, so their heading counts only among the Items.
fn is_signed(blocks: &[Block]) -> bool {
    let is_heading = |block: &Block| block.text.len() < 24 && letters(&block.text) == "signatures";
    blocks.iter().skip_while(|block| block.role != Role::ItemHeading).any(is_heading)
        || blocks.iter().any(|block| says(block, "duly caused") && says(block, "undersigned"))
}

fn is_real(blocks: &[Block]) -> bool {
    blocks.iter().map(|block| block.text.len()).sum::<usize>() >= REAL_FILING_BYTES
        && blocks.iter().any(|block| ["check mark", "checkmark", "check whether"].iter().any(|it| says(block, it)))
}

fn says(block: &Block, words: &str) -> bool {
    block.text.to_ascii_lowercase().contains(words)
}

fn ends_in_mid_sentence(last: &Block) -> bool {
    let shape = Shape::of(&last.text);
    last.role == Role::Paragraph
        && marker::length(&last.text) == 0
        && !ends_with_stop(&last.text)
        && shape.has_verb
        && !shape.is_title()
}
