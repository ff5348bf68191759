//! Removes page numbers, running headers and footnote marks, and joins the sentences that layout cut in two.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::block::{Block, Gap, Role};
use super::footnote;
use super::items::letters;
use super::prose::words::{Shape, dangles, ends_clause, is_carried_over, is_finished, opens_sentence, starts_lower};
use super::prose::{Keep, marker};
use super::text::{after, tail};

/// How many blocks from a page's edge a running header can be, and how long.
const MARGIN_BLOCKS: usize = 8;
const MARGIN_BYTES: usize = 160;
/// A line at the edge of this many pages is a running header.
const REPEATS: usize = 3;
/// The same for a whole sentence, such as "Amounts are in millions."
const SENTENCE_REPEATS: usize = 6;

pub fn mend(mut blocks: Vec<Block>, keep: Keep) -> Vec<Block> {
    blocks.iter_mut().for_each(|block| footnote::remove_typed(&mut block.text));
    let furniture = find_furniture(&blocks, keep);
    let mut mended: Vec<Block> = Vec::with_capacity(blocks.len());
    let mut after_furniture = false;
    for (mut block, is_furniture) in blocks.into_iter().zip(furniture) {
        if std::mem::replace(&mut after_furniture, is_furniture) {
            block.gap = Gap::Page;
        }
        match mended.last_mut() {
            _ if is_furniture => {}
            Some(last) if continues(last, &block) => {
                let is_mid_word = last.text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
                last.text.append(if is_mid_word { "" } else { " " }, &block.text);
            }
            _ => mended.push(block),
        }
    }
    mended
}

fn find_furniture(blocks: &[Block], keep: Keep) -> Vec<bool> {
    let mut furniture: Vec<_> = blocks.iter().map(|block| is_page_mark(&block.text)).collect();
    if keep == Keep::Everything {
        // In pasted text, a number that stands first, last or in a list is the user's.
        for (at, is_mark) in furniture.iter_mut().enumerate() {
            *is_mark &= at > 0 && blocks.get(at + 1).is_some_and(|next| next.gap != Gap::Wall);
        }
        return furniture;
    }
    for (block, is_furniture) in blocks.iter().zip(&mut furniture) {
        *is_furniture |= block.text.len() <= MARGIN_BYTES && is_carried_over(&block.text);
    }
    let edges: Vec<_> = (0..blocks.len()).filter(|&at| furniture[at] || blocks[at].gap == Gap::Page).collect();
    let margins = || edges.iter().flat_map(|&edge| margins(blocks, edge));
    let (mut keys, mut counts) = (vec![None; blocks.len()], HashMap::<u64, usize>::default());
    for at in margins().flatten() {
        keys[at].get_or_insert_with(|| {
            let key = FixedState::default().hash_one(letters(&blocks[at].text));
            *counts.entry(key).or_default() += 1;
            key
        });
    }
    for margin in margins() {
        for at in margin {
            if !furniture[at] && !keys[at].is_some_and(|key| is_running(&blocks[at].text, counts[&key])) {
                break;
            }
            furniture[at] = true;
        }
    }
    furniture
}

/// The blocks that could be a running header after a page's edge, and a footer before it, the nearest first.
fn margins(blocks: &[Block], edge: usize) -> [impl Iterator<Item = usize>; 2] {
    [(edge, 1), (edge.wrapping_sub(1), -1)].map(|(first, step)| {
        let outwards = std::iter::successors(Some(first), move |at| at.checked_add_signed(step));
        outwards
            .take(MARGIN_BLOCKS)
            .take_while(|&at| blocks.get(at).is_some_and(|block| block.text.len() <= MARGIN_BYTES))
    })
}

fn is_running(text: &str, repeats: usize) -> bool {
    let is_sentence = |shape: Shape| (is_finished(text) || shape.has_verb) && !shape.is_title();
    repeats >= SENTENCE_REPEATS || repeats >= REPEATS && !is_sentence(Shape::of(text))
}

/// `12`, `- 12 -`, `F-3`, `Page 3 of 90`, `iv`, or the link back to the contents.
fn is_page_mark(text: &str) -> bool {
    if text.len() > 24 {
        return false;
    }
    let text = text.trim_matches(['-', '–', '—', ' ']);
    let text = after(text, "page ").map_or(text, |rest| rest.split(" of ").next().unwrap_or(rest));
    let number =
        text.split_once(['-', '–']).filter(|(prefix, _)| prefix.len() <= 3).map_or(text, |(_, rest)| rest.trim());
    let is_all = |allowed: &[u8]| (1..=3).contains(&number.len()) && number.bytes().all(|byte| allowed.contains(&byte));
    is_all(b"0123456789") || is_all(b"ivx") || text.eq_ignore_ascii_case("table of contents")
}

fn continues(last: &Block, next: &Block) -> bool {
    let can_join = matches!(last.role, Role::Paragraph | Role::ListItem) && next.role == Role::Paragraph;
    if !can_join
        || next.gap == Gap::Wall
        || (last.item, last.label) != (next.item, next.label)
        || is_finished(&last.text)
    {
        return false;
    }
    let end = tail(&last.text, 200);

    let is_listed = last.role == Role::ListItem || marker::length(&last.text) > 0;
    if ends_clause(end) && (next.gap != Gap::Page || is_listed || end.ends_with(':')) {
        return false;
    }
    if marker::length(&next.text) > 0 {
        return next.gap == Gap::Page && !is_listed && next.text.starts_with('(') && dangles(end);
    }
    let is_prose = last.text.len() >= 200 || !Shape::of(end).is_title();
    if starts_lower(&next.text) {
        if next.gap == Gap::Paragraph && !is_listed && starts_lower(&last.text) {
            return dangles(end);
        }
        // An infographic sets its figure above the words: "90%", "less waste".
        return is_prose || dangles(end) || end.ends_with(['%', '+']) || end.len() > 60 || next.gap == Gap::Line;
    }
    let next_is_heading = next.text.len() < 120 && !is_finished(&next.text) && Shape::of(&next.text).is_title();
    if dangles(end) {
        return is_prose && !next_is_heading;
    }
    let is_cut = match next.gap {
        Gap::Paragraph => last.text.len() >= 90 && !is_listed && Shape::of(end).has_verb,
        _ => last.text.len() >= 50,
    };
    is_prose && is_cut && !next_is_heading && !opens_sentence(&next.text)
}
