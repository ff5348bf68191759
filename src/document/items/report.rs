//! Items for text that has an annual report's headings: Exhibit 13, and statements printed outside their Item.

use super::{is_contents_row, letters};
use crate::document::block::{Block, Role};
use crate::document::prose::words::Shape;
use crate::domain::Item;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Discussion,
    Notes,
    AuditReport,
    Signatures,
    /// A part of an annual report that answers neither Item 7 nor 8.
    Other,
}

/// How each section's heading starts, as letters alone.
const OPENINGS: [(Section, &[&str]); 5] = [
    (
        Section::Discussion,
        &["managementsdiscussion", "managementdiscussion", "managementsfinancial", "financialreview"],
    ),
    (Section::Notes, &["notestoconsolidated", "notestotheconsolidated", "notestofinancial", "notestothefinancial"]),
    (Section::AuditReport, &["reportofindependent", "reportsofindependent", "independentauditorsreport"]),
    (Section::Signatures, &["signatures"]),
    (
        Section::Other,
        &[
            "exhibitindex",
            "indextoexhibits",
            "consentofindependent",
            "selectedfinancialdata",
            "selectedconsolidatedfinancialdata",
            "directorsandofficers",
            "corporateinformation",
            "shareholderinformation",
            "stockholderinformation",
            "shareownerinformation",
            "investorinformation",
            "toourshareholders",
            "toourstockholders",
            "lettertoshareholders",
            "lettertostockholders",
        ],
    ),
];

pub fn mark_annual_report(blocks: &mut [Block]) {
    mark(blocks, None, |_| true);
}

/// Many filers print Item 8, and some Item 7, after the list of exhibits or the signatures.
pub fn mark_last_item(blocks: &mut [Block], item: Item) {
    mark(blocks, Some(item), |_| true);
}

/// As [`mark_last_item`], for statements under IFRS, whose first note can be "Corporate information".
pub fn mark_to_signatures(blocks: &mut [Block], item: Item) {
    mark(blocks, Some(item), |section| section != Section::Other);
}

/// Others print the statements after Item 7 or 9.
pub fn mark_notes(blocks: &mut [Block], item: Item) {
    mark(blocks, Some(item), |section| section == Section::Notes);
}

/// Whether the block is the heading of an auditor's report or of the notes.
pub fn opens_statements(block: &Block) -> bool {
    matches!(section(block), Some(Section::Notes | Section::AuditReport))
}

fn mark(blocks: &mut [Block], first: Option<Item>, counts: fn(Section) -> bool) {
    let mut item = first;
    for at in 0..blocks.len() {
        let ahead = &blocks[at + 1..];
        item = match section(&blocks[at]).filter(|&section| counts(section)) {
            Some(Section::Signatures) => None,
            Some(Section::Other) if item != first => None,
            Some(opened @ Section::Discussion) if leads_to_prose(opened, ahead) => Some(Item::I7),
            Some(opened @ (Section::Notes | Section::AuditReport)) if leads_to_prose(opened, ahead) => Some(Item::I8),
            _ => item,
        };
        blocks[at].item = item;
    }
}

fn section(block: &Block) -> Option<Section> {
    if block.text.len() > 130 || is_contents_row(block) || block.role == Role::ListItem {
        return None;
    }
    let letters = letters(&block.text);
    let opened = OPENINGS.iter().find(|(_, openings)| openings.iter().any(|opening| letters.starts_with(opening)));
    // The company's name can stand before the notes' heading, and their first note stands for it.
    let is_notes = ["notestofinancialstatements", "notestoconsolidatedfinancialstatements"]
        .iter()
        .any(|ending| letters.ends_with(ending) && !letters.contains("see") && !letters.contains("accompanying"))
        || letters.ends_with("accountingpolicies") && !letters.contains("critical") && block.text.contains("1. ");
    let shape = Shape::of(&block.text);
    opened
        .map(|(section, _)| *section)
        .or((is_notes && shape.is_title()).then_some(Section::Notes))
        .filter(|_| !shape.has_verb)
}

/// An index names the same sections, but goes on with other names.
fn leads_to_prose(opened: Section, blocks: &[Block]) -> bool {
    let nearby = blocks.iter().take(100).take_while(|block| section(block).is_none_or(|other| other == opened));
    let prose = nearby.filter(|block| block.role != Role::Tabular).take(12).find(|block| block.text.len() > 150);
    prose.is_some_and(|block| !block.text.contains("omitted") && !block.text.contains("ncorporated by reference"))
}
