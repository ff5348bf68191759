//! Finds what is printed around the text of many pages: running heads and feet, page numbers and menus.

use foldhash::{HashMap, HashSet};

use super::Page;
use super::paragraph::{Paragraph, Zone};
use crate::document::prose::words::is_finished;
use crate::document::text::tail;

/// The share of a page's height, at its top and at its foot, where words that repeat on a few pages are running heads.
const MARGIN: f32 = 0.1;
const REPEATS: usize = 3;
/// Anywhere else, they must repeat on this share of the pages too.
const MENU_SHARE: f32 = 0.25;
const MENU_REPEATS: usize = 5;

pub fn mark(pages: &mut [Page]) {
    let mut counts = HashMap::<(String, i32), usize>::default();
    for page in pages.iter() {
        let keys: HashSet<_> = page.paragraphs.iter().filter_map(|paragraph| key(paragraph, page.height)).collect();
        keys.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
    }
    let menu_repeats = MENU_REPEATS.max((pages.len() as f32 * MENU_SHARE) as usize);
    let repeats = REPEATS.min(pages.len()).max(2);
    let mut said = HashSet::default();
    for Page { paragraphs, height, .. } in pages {
        for paragraph in paragraphs.iter_mut() {
            paragraph.could_be_stamp = paragraph.lines.len() == 1 && is_outside(paragraph, *height);
            let Some(key) = key(paragraph, *height) else { continue };
            paragraph.could_be_stamp |= counts[&key] >= repeats;
            let is_running = if is_outside(paragraph, *height) || paragraph.first().angle != 0 {
                counts[&key] >= repeats
            } else {
                key.0.contains(char::is_alphabetic) && counts[&key] >= menu_repeats
            };
            // A sentence counts once, however often it is repeated.
            if is_running && !(is_finished(&paragraph.last().text) && said.insert(paragraph.rough_text())) {
                paragraph.zone = Zone::Margin;
            }
        }
        uncover_ends(paragraphs);
    }
}

/// A running head or foot can stand so near the text that it was taken for the end of its column.
fn uncover_ends(paragraphs: &mut [Paragraph]) {
    for column in paragraphs.chunk_by_mut(|_, next| !next.opens_column) {
        let is_text = |paragraph: &&mut Paragraph| paragraph.zone != Zone::Margin;
        column.iter_mut().find(is_text).into_iter().for_each(|first| first.opens_column = true);
        column.iter_mut().rfind(is_text).into_iter().for_each(|last| last.closes_column = true);
    }
}

fn is_outside(paragraph: &Paragraph, page_height: f32) -> bool {
    paragraph.area.bottom < page_height * MARGIN || paragraph.area.top > page_height * (1.0 - MARGIN)
}

/// What it says, and its height on the page.
fn key(paragraph: &Paragraph, page_height: f32) -> Option<(String, i32)> {
    let is_at_edge = is_outside(paragraph, page_height) || paragraph.first().angle != 0;
    let letters = || without_page_numbers(&paragraph.rough_text(), is_at_edge);
    // A table can reach into the margin, and of its numbers only the smallest could be a page's.
    let is_amount = paragraph.is_value() && !paragraph.first().text.parse().is_ok_and(|number: u16| number < 1000);
    (paragraph.bytes() < 400 && !is_amount).then(|| (letters(), (paragraph.area.top / 3.0).round() as i32))
}

/// Its letters and figures. Away from the page's edge, a number between words is no page's.
fn without_page_numbers(text: &str, is_at_edge: bool) -> String {
    let (mut kept, mut rest) = (String::with_capacity(text.len()), text);
    while !rest.is_empty() {
        let (words, figures) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        kept.extend(words.chars().filter(|c| c.is_alphabetic()));
        rest = figures.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &figures[..figures.len() - rest.len()];
        let is_year = number.len() == 4 && number.starts_with("20") || words.ends_with("FY");
        let is_between_words = !kept.is_empty() && rest.contains(char::is_alphabetic);
        let is_named_page = tail(&kept, 4).eq_ignore_ascii_case("page");
        if is_year || rest.trim_start().starts_with('%') || is_between_words && !is_at_edge && !is_named_page {
            kept.push_str(number);
        }
    }
    kept
}
