//! What the sentences before one tell of it: the lead-in of its list, and whose targets they speak of.

use super::clauses::ITEM_START;
use super::owner::{Names, Owner};
use super::pattern::pattern;
use super::wording::CUE;
use crate::method::ScoredText;

/// The most items in a list.
const LIST_LENGTH: usize = 12;
/// How many sentences back "these targets" can point.
const ANTECEDENTS: usize = 3;

pattern!(SUBJECT_START = r"^(?-i:We|Our|The|This|These|In|As|For|To|It|While|Additionally)\b");

/// For each sentence, the one that opens the list in which it is an item.
pub fn lead_ins(text: &ScoredText) -> Vec<Option<usize>> {
    let mut open: Option<usize> = None;
    let mut strays = 0;
    let lead_in = |(index, sentence): (usize, &str)| {
        let lead_in = open.filter(|&lead_in| index - lead_in <= LIST_LENGTH && is_item(sentence));
        // An item can run to a second sentence; two that are no items end the list.
        strays = if lead_in.is_some() { 0 } else { strays + 1 };
        if sentence.ends_with(':') {
            (open, strays) = (Some(index), 0);
        } else if strays >= 2 {
            open = None;
        }
        lead_in
    };
    text.texts().enumerate().map(lead_in).collect()
}

fn is_item(sentence: &str) -> bool {
    let is_fragment = sentence.starts_with(char::is_lowercase) || !sentence.ends_with(['.', ':', '”', '"']);
    is_fragment || !SUBJECT_START.is_match(sentence) && ITEM_START.is_match(sentence)
}

/// The owner of the last pledge in the few sentences before `index`.
pub fn last_owner(text: &ScoredText, index: usize, names: &Names) -> Option<Owner> {
    let earlier = text.sentences[index.saturating_sub(ANTECEDENTS)..index].iter().rev();
    earlier.filter(|sentence| CUE.is_match(&sentence.text)).find_map(|sentence| names.owner(&sentence.text))
}
