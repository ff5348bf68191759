//! Gives each block the Item that it stands under.

mod heading;
mod report;

pub use heading::letters;
pub use report::mark_annual_report;

use super::block::{Block, Role};
use super::prose::words::{Shape, ends_with_stop, is_figure};
use super::text::after;
use crate::domain::Item;

/// This many headings in a row with nothing said between them are a table of contents.
const CONTENTS_RUN: usize = 6;
/// Sentences after a heading, beyond which it is no more surely a real one.
const CONVINCING_PROSE: usize = 5;

struct Candidate {
    at: usize,
    item: Item,
    is_paged: bool,
    /// Blocks of prose before the next candidate.
    prose: usize,
}

/// Whether a line reads as an Item's heading.
pub fn is_heading(text: &str) -> bool {
    heading::number(text).is_some_and(|(item, title)| heading::is_title(item, title))
}

/// Marks the blocks of a 10-K's main document.
pub fn mark_form(blocks: &mut [Block]) {
    let candidates = without_contents(candidates(blocks));
    let chosen = choose(&candidates);
    for (index, candidate) in chosen.iter().enumerate() {
        let end = chosen.get(index + 1).map_or(blocks.len(), |next| next.at);
        let section = &mut blocks[candidate.at..end];
        section[0].role = Role::ItemHeading;
        section.iter_mut().for_each(|block| block.item = Some(candidate.item));
        if candidate.item >= Item::I13 && (index + 1 == chosen.len() || candidate.item >= Item::I14) {
            report::mark_appendix(section);
        }
    }
}

fn candidates(blocks: &[Block]) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let numbered = heading::number(&block.text).filter(|_| block.role != Role::ListItem);
        let next = blocks.get(at + 1).map_or("", |next| &next.text);
        let found = numbered.filter(|&(item, title)| match title {
            "" => heading::names(item, next) && heading::is_title(item, next),
            _ => heading::is_title(item, title),
        });
        if let Some((item, title)) = found {
            let last_word = title.rsplit([' ', '.']).next().unwrap_or("");
            let is_paged = block.role == Role::Tabular && is_figure(last_word);
            candidates.push(Candidate { at, item, is_paged, prose: usize::from(title.len() > 200) });
        } else if let Some(last) = candidates.last_mut().filter(|last| last.prose < CONVINCING_PROSE) {
            last.prose += usize::from(says_something(block));
        }
    }
    candidates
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
        candidates.chunk_by(|a, b| a.item < b.item && (a.prose == 0 || a.is_paged || b.is_paged && b.at - a.at < 8));
    let is_listed: Vec<bool> =
        runs.flat_map(|run| run.iter().map(|entry| entry.is_paged || run.len() >= CONTENTS_RUN)).collect();
    candidates.into_iter().zip(is_listed).filter(|(_, is_listed)| !is_listed).map(|(candidate, _)| candidate).collect()
}

/// The best series of headings in the form's order, and then any Item that a filer has moved.
fn choose(candidates: &[Candidate]) -> Vec<&Candidate> {
    // For each Item, the score and last member of the best series that ends in it.
    let mut best = [(0, None); Item::ALL.len()];
    let mut previous = Vec::with_capacity(candidates.len());
    for (index, candidate) in candidates.iter().enumerate() {
        let rank = candidate.item as usize;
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
        if chosen.iter().all(|other| other.item != candidate.item) {
            chosen.push(candidate);
        }
    }
    chosen.sort_by_key(|candidate| candidate.at);
    chosen
}
