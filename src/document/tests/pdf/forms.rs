//! A 10-K as a PDF, alone or behind the glossy pages of an annual report.

use super::document;
use super::file::{SCAN, form_cover, paragraphs};
use crate::document::{Document, Proposal};
use crate::domain::Item;

fn first_items(last_words: &str) -> String {
    paragraphs(&["Item 1.) Tj 65 0 Td (Business", "We make jars from used glass.", "Item 1A. Risk Factors", last_words])
}

fn items_on(found: &Document, page: u32) -> Vec<Option<Item>> {
    found.sentences.iter().filter(|one| one.page == Some(page)).map(|one| one.item).collect()
}

#[test]
fn a_printed_10k_has_its_cover_and_items_however_many_pages_come_first() {
    let glossy = |page: u32| {
        let name = format!("{}ton", char::from(b'A' + page as u8));
        paragraphs(&[&*format!("Our plant in {name} has cut its waste, and now runs on wind and water power."); 20])
    };
    for front in [0, 1, 20] {
        let form = [form_cover(), first_items("A drought may close our plants.")];
        let found = document((0..front).map(glossy).chain(form));
        assert_eq!(items_on(&found, front + 2), [Some(Item::I1), Some(Item::I1a)]);
        assert_eq!(items_on(&found, front), vec![None; if front > 0 { 20 } else { 0 }]);
        assert_eq!((found.cover.form.as_deref(), found.cover.period_end), (Some("10-K"), "2023-12-31".parse().ok()));
        assert_eq!(found.notes.proposal, Proposal { company: Some("Larch Glass Inc.".into()), year: Some(2023) });
        assert!(!found.notes.truncated);
    }
}

#[test]
fn a_report_that_only_mentions_or_shows_a_form_is_none() {
    let mention =
        paragraphs(&["We also report to the Securities and Exchange Commission", "Form 20-F", "It is online."]);
    let prose = paragraphs(&["We make jars from used glass."]);
    for pages in [[&mention, &prose], [&prose, &mention], [&prose, &form_cover()]] {
        assert_eq!(document(pages).cover, Default::default());
    }
}

#[test]
fn a_printed_10k_that_stops_early_is_truncated_unless_its_last_pages_were_not_read() {
    let pages = [form_cover(), first_items("A drought may close one of"), SCAN.into()];
    assert!(document(&pages[..2]).notes.truncated);
    assert!(!document(&pages).notes.truncated);
}

#[test]
fn the_pages_before_a_10k_can_be_the_annual_report_that_it_points_to() {
    let review = "Our sales rose by a tenth in the year, as we sold more jars to the makers of jam,
                  and our costs fell by a fifth, as we bought much less gas for our three furnaces.";
    let pointer = "It is incorporated by reference to our annual report to shareholders.";
    let item = paragraphs(&["Item 7. Management’s Discussion and Analysis", pointer]);
    let found = document([paragraphs(&["Financial Review", review]), form_cover(), item]);
    assert_eq!(items_on(&found, 1), [Some(Item::I7)]);
    assert!(found.refers_to_annual_report && found.has_annual_report);
}
