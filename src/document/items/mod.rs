//! Gives each block the Item that it stands under.

mod heading;
mod report;
pub mod twenty_f;

pub use heading::letters;
pub use report::mark_annual_report;

use super::block::{Block, Gap, Role};
use super::prose::words::{Shape, ends_with_figure, ends_with_stop};
use super::text::after;
use crate::domain::Item;

/// This many headings in a row with nothing said between them are a table of contents.
const CONTENTS_RUN: usize = 6;
/// Sentences after a heading, beyond which it is no more surely a real one.
const CONVINCING_PROSE: usize = 5;

struct Candidate {
    at: usize,
    /// Its Item's place in the form.
    rank: usize,
    is_paged: bool,
    /// Blocks of prose before the next candidate.
    prose: usize,
}

/// Whether a line reads as an Item's heading, or as its number with the title to follow.
pub fn is_heading(text: &str) -> bool {
    heading::number(text).is_some_and(|(item, title)| title.is_empty() || heading::is_title(item, title))
        || twenty_f::is_heading(text)
}

/// Whether a block is a table's row that ends with a page number, as in a table of contents.
fn is_contents_row(block: &Block) -> bool {
    block.role == Role::Tabular && ends_with_figure(&block.text)
}

/// Marks the blocks of a 10-K's main document.
pub fn mark_form(blocks: &mut [Block]) {
    let starts = starts(blocks, Item::ALL.len(), |text, next| {
        let (item, title) = heading::number(text).filter(|&(item, title)| match title {
            "" => heading::names(item, next) && heading::is_title(item, next),
            _ => heading::is_title(item, title),
        })?;
        Some((item as usize, title))
    });
    let mut starts: Vec<_> = starts.into_iter().map(|(at, rank)| (at, Item::ALL[rank])).collect();
    for item in [Item::I1, Item::I1a, Item::I7] {
        add_unnumbered(item, blocks, &mut starts);
    }
    for (index, &(at, item)) in starts.iter().enumerate() {
        let next = starts.get(index + 1);
        let end = next.map_or(blocks.len(), |&(end, _)| end);
        let section = &mut blocks[at..end];
        section[0].role = Role::ItemHeading;
        if item >= Item::I14 || item >= Item::I9 && next.is_none() {
            report::mark_last_item(section, item);
        } else if item >= Item::I7 {
            report::mark_notes(section, item);
        } else {
            section.iter_mut().for_each(|block| block.item = Some(item));
        }
    }
}

/// Among numbered headings, a filer can leave one number out: "Risk Factors" between Items 1 and 2.
fn add_unnumbered(item: Item, blocks: &[Block], starts: &mut Vec<(usize, Item)>) {
    let is_missing = starts.len() >= CONTENTS_RUN && starts.iter().all(|&(_, found)| found != item);
    let Some(next) = starts.iter().position(|&(_, found)| found > item).filter(|_| is_missing) else { return };
    let first = next.checked_sub(1).map_or(0, |previous| starts[previous].0 + 1);
    let is_its_heading = |&at: &usize| {
        let Block { text, role, .. } = &blocks[at];
        *role != Role::Tabular && heading::is_bare_title(item, text) && blocks[at..].iter().take(5).any(says_something)
    };
    if let Some(at) = (first..starts[next].0).rfind(is_its_heading) {
        starts.insert(next, (at, item));
    }
}

/// The block that starts each Item, and the Item's place among the form's `items`. `heading` gives that place and
/// what follows the number, from a block's text and the next one's.
fn starts(
    blocks: &[Block],
    items: usize,
    heading: impl for<'a> Fn(&'a str, &'a str) -> Option<(usize, &'a str)>,
) -> Vec<(usize, usize)> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let next = blocks.get(at + 1).map_or("", |next| &next.text);
        if let Some((rank, title)) = heading(&block.text, next).filter(|_| block.role != Role::ListItem) {
            let is_paged = block.role == Role::Tabular && ends_with_figure(title) || is_beside_pages(&blocks[at + 1..]);
            candidates.push(Candidate { at, rank, is_paged, prose: usize::from(title.len() > 200) });
        } else if let Some(last) = candidates.last_mut().filter(|last| last.prose < CONVINCING_PROSE) {
            last.prose += usize::from(says_something(block));
        }
    }
    choose(&without_contents(candidates), items).iter().map(|candidate| (candidate.at, candidate.rank)).collect()
}

/// An index can have "Pages 31-46" in the cell after a title.
fn is_beside_pages(cells: &[Block]) -> bool {
    let mut row = cells.iter().take(2).take_while(|cell| cell.gap == Gap::Wall);
    row.any(|cell| {
        cell.text.len() < 32 && cell.text.starts_with("Page") && cell.text.contains(|c: char| c.is_ascii_digit())
    })
}

fn says_something(block: &Block) -> bool {
    let text = &block.text;
    let is_answer =
        ["none", "not applicable", "not required", "n/a"].iter().any(|answer| after(text, answer).is_some());
    block.role != Role::Tabular && (is_answer || (ends_with_stop(text) || text.len() > 200) && Shape::of(text).has_verb)
}

/// Drops tables of contents, and the index that some filers have in place of headings.
fn without_contents(candidates: Vec<Candidate>) -> Vec<Candidate> {
    let runs =
        candidates.chunk_by(|a, b| a.rank < b.rank && (a.prose == 0 || a.is_paged || b.is_paged && b.at - a.at < 8));
    let is_listed: Vec<bool> =
        runs.flat_map(|run| run.iter().map(|entry| entry.is_paged || run.len() >= CONTENTS_RUN)).collect();
    candidates.into_iter().zip(is_listed).filter(|(_, is_listed)| !is_listed).map(|(candidate, _)| candidate).collect()
}

/// The best series of headings in the form's order, and then any Item that a filer has moved.
fn choose(candidates: &[Candidate], items: usize) -> Vec<&Candidate> {
    // For each Item, the score and last member of the best series that ends in it.
    let mut best = vec![(0, None); items];
    let mut previous = Vec::with_capacity(candidates.len());
    for (index, candidate) in candidates.iter().enumerate() {
        let rank = candidate.rank;
        let (earlier, link) = best[..rank].iter().copied().max().unwrap_or_default();
        let score = earlier + CONVINCING_PROSE + candidate.prose;
        previous.push(link);
        // A heading that repeats starts its Item the first time that prose follows it.
        if score > best[rank].0
            && !best[rank].1.is_some_and(|first: usize| previous[first] == link && candidates[first].prose > 0)
        {
            best[rank] = (score, Some(index));
        }
    }
    let last = best.into_iter().max().and_then(|(_, last)| last);
    let mut chosen: Vec<_> =
        std::iter::successors(last, |&index| previous[index]).map(|index| &candidates[index]).collect();
    for candidate in candidates.iter().filter(|candidate| candidate.prose > 0) {
        if chosen.iter().all(|other| other.rank != candidate.rank) {
            chosen.push(candidate);
        }
    }
    chosen.sort_by_key(|candidate| candidate.at);
    chosen
}
