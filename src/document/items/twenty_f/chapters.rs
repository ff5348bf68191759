//! Items for an annual report that is filed as a 20-F, with its own chapters and a cross-reference table.
//! Nothing marks a chapter's end, so any title that could be another chapter's ends it.

use foldhash::{HashMap, HashSet};

use super::entries::{CURRENT, Entry};
use super::numbering::Heading;
use super::{mark_item, text_after};
use crate::document::block::Block;
use crate::document::items::{is_contents_row, letters, report, says_something};

/// The Items whose titles, with no number, are not those of lesser headings too.
const OPENED: [&str; 12] = [
    "Item 3", "Item 3.D", "Item 4", "Item 4.B", "Item 5", "Item 6", "Item 6.B", "Item 7", "Item 9", "Item 11",
    "Item 15", "Item 16G",
];
/// Titles of those Items that any passage can have.
const TOO_COMMON: [&str; 2] = ["compensation", "remuneration"];
/// How the titles of other chapters start.
const OTHERS: &str = "strategicreport ourstrategy strategy sustainability corporateresponsibility environmentand \
    ourpeople governance boardofdirectors directorsreport reportofthe supervisoryboard chairmans chairs chiefexecutive \
    letterfrom financialstatements consolidatedfinancialstatements financialinformation additionalinformation \
    otherinformation supplementary shareholderinformation viabilitystatement glossary crossreference formfcross exhibits \
    signatures";
/// A title that stands this often is in a running header, where only its first can start a chapter.
const REPEATS: usize = 4;
/// How many blocks below a chapter's title its prose can start.
const LEAD_BLOCKS: usize = 5;

#[derive(Clone, Copy)]
enum Chapter {
    Of(&'static Entry),
    Statements,
    Other,
}

pub fn mark_chapters(blocks: &mut [Block]) {
    let starts = starts(blocks);
    for (index, &(at, chapter)) in starts.iter().enumerate() {
        let end = starts.get(index + 1).map_or(blocks.len(), |&(end, _)| end);
        let statements = CURRENT.iter().find(|entry| entry.label == "Item 18");
        match (chapter, statements) {
            (Chapter::Of(entry), _) | (Chapter::Statements, Some(entry)) => {
                mark_item(&mut blocks[at..end], entry, CURRENT)
            }
            _ => {}
        }
    }
}

fn starts(blocks: &[Block]) -> Vec<(usize, Chapter)> {
    let contents: HashSet<_> =
        blocks.iter().filter(|block| is_contents_row(block)).map(|block| letters(&block.text)).collect();
    let title = |at: usize| Heading::of(&blocks[at].text, text_after(blocks, at)).bare_title();
    let titled: Vec<_> = (0..blocks.len())
        .filter(|&at| !is_contents_row(&blocks[at]) && !says_something(&blocks[at]))
        .filter_map(|at| title(at).and_then(|title| Some((at, chapter(&blocks[at], &title, &contents)?, title))))
        .collect();
    let mut counts = HashMap::<&str, usize>::default();
    titled.iter().for_each(|(.., title)| *counts.entry(title).or_default() += 1);

    let (mut starts, mut seen) = (Vec::new(), HashSet::default());
    for (index, (at, chapter, title)) in titled.iter().enumerate() {
        // Above its prose, a chapter can have a lesser title that the contents list. A list of chapters has no prose.
        let next_opened =
            titled[index + 1..].iter().take(LEAD_BLOCKS).find(|(_, next, _)| !matches!(next, Chapter::Other));
        let end = next_opened.map_or(blocks.len(), |&(next, ..)| next);
        let leads_to_prose = blocks[at + 1..end].iter().take(LEAD_BLOCKS).any(says_something);
        let is_subtitle = starts.last().is_some_and(|&(last, _)| last + 1 == *at) && matches!(chapter, Chapter::Other);
        // The notes have titles like any chapter's.
        let is_note =
            matches!(starts.last(), Some((_, Chapter::Statements))) && blocks[*at].text.starts_with(char::is_numeric);
        let is_start = (leads_to_prose || !matches!(chapter, Chapter::Of(_))) && !is_subtitle && !is_note;
        if is_start && (seen.insert(title) || counts[title.as_str()] < REPEATS) {
            starts.push((*at, *chapter));
        }
    }
    starts
}

fn chapter(block: &Block, title: &str, contents: &HashSet<String>) -> Option<Chapter> {
    let has_title = |entry: &&Entry| entry.titles.contains(&title) && !TOO_COMMON.contains(&title);
    match CURRENT.iter().find(has_title) {
        Some(entry) if OPENED.contains(&entry.label) => Some(Chapter::Of(entry)),
        _ if report::opens_statements(block) => Some(Chapter::Statements),
        Some(entry) if entry.is_part() && entry.label < "Item 8" => None,
        _ => (contents.contains(title) || OTHERS.split(' ').any(|other| title.starts_with(other)))
            .then_some(Chapter::Other),
    }
}
