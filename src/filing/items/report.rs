//! Items for text that has an annual report's headings: Exhibit 13, and the pages after a form's last Item.

use super::letters;
use crate::domain::Item;
use crate::filing::block::{Block, Role};
use crate::filing::prose::words::Shape;

/// How a heading starts, as letters alone, and the Item that it opens.
const SECTIONS: [(&str, Option<Item>); 29] = [
    ("managementsdiscussion", Some(Item::I7)),
    ("managementdiscussion", Some(Item::I7)),
    ("managementsfinancialreview", Some(Item::I7)),
    ("financialreview", Some(Item::I7)),
    ("notestoconsolidated", Some(Item::I8)),
    ("notestotheconsolidated", Some(Item::I8)),
    ("notestofinancialstatements", Some(Item::I8)),
    ("notestothefinancialstatements", Some(Item::I8)),
    ("notestocombined", Some(Item::I8)),
    ("reportofindependent", Some(Item::I8)),
    ("reportsofindependent", Some(Item::I8)),
    ("independentauditorsreport", Some(Item::I8)),
    ("signatures", None),
    ("exhibitindex", None),
    ("indextoexhibits", None),
    ("consentofindependent", None),
    ("selectedfinancialdata", None),
    ("selectedconsolidatedfinancialdata", None),
    ("boardofdirectors", None),
    ("directorsandofficers", None),
    ("corporateinformation", None),
    ("shareholderinformation", None),
    ("stockholderinformation", None),
    ("shareownerinformation", None),
    ("investorinformation", None),
    ("toourshareholders", None),
    ("toourstockholders", None),
    ("lettertoshareholders", None),
    ("lettertostockholders", None),
];

pub fn mark_annual_report(blocks: &mut [Block]) {
    mark(blocks, None);
}

/// Many filers print Item 8, and some Item 7, after the list of exhibits or the signatures.
pub fn mark_appendix(blocks: &mut [Block]) {
    mark(blocks, blocks.first().and_then(|block| block.item));
}

fn mark(blocks: &mut [Block], first: Option<Item>) {
    let mut item = first;
    for at in 0..blocks.len() {
        match section(&blocks[at]) {
            Some(None) if first.is_some() && item == first && letters(&blocks[at].text) != "signatures" => {}
            Some(None) if item == Some(Item::I8) && letters(&blocks[at].text).starts_with("boardof") => {}
            Some(None) => item = None,
            Some(opened) if is_followed_by_prose(&blocks[at + 1..]) => item = opened,
            _ => {}
        }
        blocks[at].item = item;
    }
}

fn section(block: &Block) -> Option<Option<Item>> {
    if block.text.len() > 130 || matches!(block.role, Role::Tabular | Role::ListItem) {
        return None;
    }
    let letters = letters(&block.text);
    let (_, item) = SECTIONS.iter().find(|(opening, _)| letters.starts_with(opening))?;
    (!Shape::of(&block.text).has_verb).then_some(*item)
}

/// An index names the same sections, but goes on with other names.
fn is_followed_by_prose(blocks: &[Block]) -> bool {
    let mut nearby = blocks.iter().take(10).take_while(|block| section(block).is_none_or(|item| item.is_none()));
    nearby.any(|block| block.role != Role::Tabular && block.text.len() > 200 && !block.text.contains("omitted"))
}
