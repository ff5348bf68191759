//! Finds what is printed around the text of many pages: running heads and feet, page numbers and menus.

use foldhash::{HashMap, HashSet};

use super::Page;
use super::paragraph::{Paragraph, Place};
use crate::document::prose::words::is_finished;

/// The share of a page's height, at its top and at its foot, where words that repeat on a few pages are running heads.
const MARGIN: f32 = 0.1;
const REPEATS: usize = 3;
/// Anywhere else, they must repeat on this share of the pages too.
const MENU_SHARE: f32 = 0.25;
const MENU_REPEATS: usize = 5;

pub fn mark(pages: &mut [Page]) {
    let mut counts = HashMap::<(String, i32), usize>::default();
    for page in pages.iter() {
        let keys: HashSet<_> = page.paragraphs.iter().filter_map(key).collect();
        keys.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
    }
    let menu_repeats = MENU_REPEATS.max((pages.len() as f32 * MENU_SHARE) as usize);
    let repeats = REPEATS.min(pages.len()).max(2);
    let mut said = HashSet::default();
    for Page { paragraphs, height, .. } in pages {
        for paragraph in paragraphs.iter_mut() {
            let Some(key) = key(paragraph) else { continue };
            let is_outside = paragraph.area.bottom < *height * MARGIN || paragraph.area.top > *height * (1.0 - MARGIN);
            let is_running = if is_outside || paragraph.first().angle != 0 {
                counts[&key] >= repeats
            } else {
                !key.0.is_empty() && counts[&key] >= menu_repeats
            };
            // A sentence counts once, however often it is repeated.
            if is_running && !(is_finished(&paragraph.last().text) && said.insert(paragraph.rough_text())) {
                paragraph.place = Place::Margin;
            }
        }
        uncover_ends(paragraphs);
    }
}

/// A running head or foot can stand so near the text that it was taken for the end of its column.
fn uncover_ends(paragraphs: &mut [Paragraph]) {
    for column in paragraphs.chunk_by_mut(|_, next| !next.opens_column) {
        let is_text = |paragraph: &&mut Paragraph| paragraph.place != Place::Margin;
        column.iter_mut().find(is_text).into_iter().for_each(|first| first.opens_column = true);
        column.iter_mut().rfind(is_text).into_iter().for_each(|last| last.closes_column = true);
    }
}

/// Its letters, as its numbers change from page to page, and its height on the page.
fn key(paragraph: &Paragraph) -> Option<(String, i32)> {
    let letters = || paragraph.lines.iter().flat_map(|line| line.text.chars()).filter(|c| c.is_alphabetic()).collect();
    // A table can reach into the margin, and of its numbers only the smallest could be a page's.
    let is_amount = paragraph.is_value() && !paragraph.first().text.parse().is_ok_and(|number: u16| number < 1000);
    (paragraph.bytes() < 400 && !is_amount).then(|| (letters(), (paragraph.area.top / 3.0).round() as i32))
}
