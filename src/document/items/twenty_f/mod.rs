//! Gives each block of a 20-F its own Item as a label, and the Item of a 10-K that has the same subject.

mod chapters;
mod entries;
mod numbering;

pub use chapters::mark_chapters;
use entries::{CURRENT, Entry, FORMER};
use numbering::Heading;

use super::{CONTENTS_RUN, heading, is_contents_row, report, starts};
use crate::document::block::{Block, Role};
use crate::domain::Item;

/// Items that hold less than one part in this many of the prose are the rows of a cross-reference table.
const INDEX_SHARE: usize = 20;
/// Text outside the Items that is more than one part in this many is an annual report with its own chapters.
const REPORT_SHARE: usize = 4;

pub fn is_heading(text: &str) -> bool {
    let heading = Heading::of(text, "");
    heading.says_item && (heading.title.is_empty() || heading.place_in(CURRENT).is_some())
}

/// Whether a text with no cover has a 20-F's headings, and not a 10-K's.
pub fn is_evident(blocks: &[Block]) -> bool {
    let of_10k = |block: &&Block| heading::number(&block.text).is_some_and(|(item, title)| heading::names(item, title));
    let only_of_20f = |form| named(blocks, form).filter(|block| !of_10k(block)).count();
    let only_of_10k =
        blocks.iter().filter(of_10k).filter(|block| !is_named(block, "", CURRENT) && !is_named(block, "", FORMER));
    only_of_20f(CURRENT).max(only_of_20f(FORMER)) > only_of_10k.count()
}

pub fn mark_form(blocks: &mut [Block]) {
    let form = if named(blocks, FORMER).count() > named(blocks, CURRENT).count() { FORMER } else { CURRENT };
    let mut starts = starts(blocks, form.len(), |text, next| {
        let heading = Heading::of(text, next);
        Some((heading.place_in(form)?, Heading::of(text, "").title))
    });
    let all = prose_bytes(blocks);
    if starts.len() >= CONTENTS_RUN && held_bytes(blocks, &starts, form) * INDEX_SHARE < all {
        starts.clear();
    }
    for (index, &(at, place)) in starts.iter().enumerate() {
        let next = starts.get(index + 1);
        let end = next.map_or(blocks.len(), |&(end, _)| end);
        let section = &mut blocks[at..end];
        mark_item(section, &form[place], form);
        if next.is_none() || Heading::of(form[place].label, "").number >= Some(17) {
            mark_statements(section, &form[place]);
        }
    }
    for outside in blocks.chunk_by_mut(|a, b| a.item.is_none() && b.item.is_none()) {
        if outside[0].item.is_none() && prose_bytes(outside) * REPORT_SHARE > all {
            mark_chapters(outside);
        }
    }
}

/// The headings that have both the number and the title of an Item of `form`.
fn named<'a>(blocks: &'a [Block], form: &'a [Entry]) -> impl Iterator<Item = &'a Block> {
    (0..blocks.len()).filter(|&at| is_named(&blocks[at], text_after(blocks, at), form)).map(|at| &blocks[at])
}

fn is_named(block: &Block, next: &str, form: &[Entry]) -> bool {
    let heading = Heading::of(&block.text, next);
    heading.place_in(form).is_some_and(|place| heading.names(&form[place]))
}

fn text_after(blocks: &[Block], at: usize) -> &str {
    blocks.get(at + 1).map_or("", |next| &next.text)
}

fn prose_bytes(blocks: &[Block]) -> usize {
    blocks.iter().filter(|block| block.role != Role::Tabular).map(|block| block.text.len()).sum()
}

/// The prose between headings. A table's last row, or a row before a stray reference, seems to head the whole report,
/// so the longest Item counts only if it is one that is long in any 20-F.
fn held_bytes(blocks: &[Block], starts: &[(usize, usize)], form: &[Entry]) -> usize {
    let lengths = starts.windows(2).map(|pair| (prose_bytes(&blocks[pair[0].0..pair[1].0]), &form[pair[0].1]));
    let is_long =
        |entry: &Entry| entry.label.starts_with("Item 3") || [Item::I1, Item::I2, Item::I7].contains(&entry.item);
    let longest = lengths.clone().max_by_key(|&(bytes, _)| bytes).filter(|(_, entry)| !is_long(entry));
    lengths.map(|(bytes, _)| bytes).sum::<usize>() - longest.map_or(0, |(bytes, _)| bytes)
}

/// Marks an Item from its heading on, and within it each part: "D. Risk Factors", or the title alone.
fn mark_item(blocks: &mut [Block], opened: &Entry, form: &[Entry]) {
    let number = Heading::of(opened.label, "").number;
    let family: Vec<_> = form.iter().filter(|entry| Heading::of(entry.label, "").number == number).collect();
    let parts: Vec<_> = family.iter().copied().filter(|entry| entry.is_part()).collect();
    let has_parts = opened.is_part() || opened.label == family[0].label;
    let mut current = parts.iter().position(|part| part.label == opened.label);
    let mut shown = opened;
    for at in 0..blocks.len() {
        let heading = Heading::of(&blocks[at].text, text_after(blocks, at));
        let is_listed = is_contents_row(&blocks[at]);
        let found = if at > 0 && has_parts && !is_listed { part(heading, &parts, current) } else { None };
        if let Some(found) = found {
            // A filer who letters no parts leaves some out, so that a part's label would run on over the next.
            let alike = [shown, family[0]].into_iter().find(|entry| entry.item == parts[found].item);
            (current, shown) = (Some(found), alike.filter(|_| heading.letter.is_none()).unwrap_or(parts[found]));
        }
        let block = &mut blocks[at];
        (block.item, block.label) = (Some(shown.item), Some(shown.label));
        if at == 0 || found.is_some() {
            block.role = Role::ItemHeading;
        }
    }
}

/// The place among `parts` of the one that `heading` starts.
fn part(heading: Heading, parts: &[&Entry], current: Option<usize>) -> Option<usize> {
    let is_lettered = |part: &&Entry| {
        let own = Heading::of(part.label, "");
        own.letter == heading.letter && heading.number.is_none_or(|number| own.number == Some(number))
    };
    if heading.letter.is_some() && heading.title.starts_with(|c: char| !c.is_lowercase()) && !heading.is_quoted() {
        let lettered = parts.iter().position(|part| is_lettered(part) && heading.names(part));
        if lettered.is_some() {
            return lettered;
        }
    }
    // With no letter to confirm it, a title counts only in its turn. A business can describe its property on the way.
    let title = heading.bare_title()?;
    let found = parts.iter().position(|part| part.titles.contains(&title.as_str()))?;
    let is_early = parts[found].item == Item::I2 && current != found.checked_sub(1);
    (Some(found) > current && !is_early).then_some(found)
}

/// The statements are printed after the last Items, or after the signatures.
fn mark_statements(blocks: &mut [Block], entry: &Entry) {
    let own: Vec<_> = blocks.iter().map(|block| (block.item, block.label)).collect();
    report::mark_to_signatures(blocks, entry.item);
    for (block, own) in blocks.iter_mut().zip(own) {
        (block.item, block.label) = match block.item {
            item if item == Some(entry.item) => own,
            Some(Item::I8) => (block.item, Some("Item 18")),
            item => (item, item.and(Some("Item 5"))),
        };
    }
}
