//! Recognises one Item's heading.

use crate::document::prose::words::Shape;
use crate::document::text::{after, head};
use crate::domain::Item;

pub const SEPARATORS: [char; 9] = [' ', '.', ':', '-', '–', '—', ',', '|', ')'];

/// The Item that `text` starts by naming, and the title after it. "Items 1 and 2" is Item 1.
pub fn number(text: &str) -> Option<(Item, &str)> {
    let text = after(without_part(text), "item")?;
    let text = after(text, "s").unwrap_or(text).trim_start_matches(SEPARATORS);
    let text = after(text, "no").map_or(text, |rest| rest.trim_start_matches(SEPARATORS));
    let (item, mut rest) = label(text)?;
    while let Some((_, later)) = {
        let joined = rest.trim_start_matches(['.', ',', ' ']);
        let joined = after(joined, "and ").or_else(|| joined.strip_prefix("& ")).unwrap_or(joined);
        label(after(joined, "item ").unwrap_or(joined)).filter(|(other, later)| *other > item && !later.is_empty())
    } {
        rest = later;
    }
    Some((item, rest.trim_start_matches(SEPARATORS)))
}

/// What follows "Part II", if `text` starts so.
pub fn without_part(text: &str) -> &str {
    after(text, "part ").map_or(text, |rest| rest.trim_start_matches(['I', 'V']).trim_start_matches(SEPARATORS))
}

/// `7`, `7A`, `7 A.`, `7.A.` or `7(a)`, but not `7.01` or `701`.
fn label(text: &str) -> Option<(Item, &str)> {
    // Typists wrote a one as I or l.
    let is_typed_one = text.starts_with(['I', 'l']) && text[1..].starts_with(['.', ' ', 'A', ':']);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let (digits, rest) = if is_typed_one { ("1", &text[1..]) } else { (digits, rest) };
    if digits.len() > 2 || rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        return None;
    }
    let lettered = rest.trim_start_matches(|c| c == '(' || SEPARATORS.contains(&c));
    // Further off, the letter can be the first word of a title: "Item 7 - A Review of the Year".
    let is_close = rest.len() - lettered.len() <= usize::from(!rest.starts_with('(')) || rest.starts_with(" (");
    if let Some((letter, later)) = lettered.split_at_checked(1)
        && let Ok(item) = format!("{digits}{letter}").parse::<Item>()
        && letter.starts_with(char::is_alphabetic)
        && (is_close && !later.starts_with(char::is_alphabetic) || names_after_letter(item, later))
    {
        return Some((item, later));
    }
    Some((digits.parse().ok()?, rest))
}

/// Whether what follows a letter shows it to be the Item's, and not the first of a word.
fn names_after_letter(item: Item, later: &str) -> bool {
    later.trim_matches(SEPARATORS).is_empty() || !later.starts_with(char::is_lowercase) && names(item, later)
}

/// Whether `title` makes a heading of the Item's number, not a reference to it.
pub fn is_title(item: Item, title: &str) -> bool {
    // Titles have changed over the years, but not those of the first Items.
    reads_as_title(title, names(item, title), item >= Item::I4)
}

/// As [`is_title`], for any form. It `is_usual` if it has the form's own words, and if not, it `may_differ` from them.
pub fn reads_as_title(title: &str, is_usual: bool, may_differ: bool) -> bool {
    let title = head(title, 120);
    let line = title.split(". ").next().unwrap_or(title);
    let is_reference = [" of this ", "”", "\"", " above", " below", " herein"].iter().any(|sign| line.contains(sign));
    let is_capitalised = title.starts_with(|c: char| c.is_uppercase() || c == '[' || c == '(');
    if is_usual {
        let is_capitals = is_capitalised && !head(title, 16).contains(char::is_lowercase);
        return is_capitals || !is_reference && (is_capitalised || Shape::of(line).words < 4);
    }
    may_differ && is_capitalised && !is_reference && line.len() < 100 && Shape::of(line).is_title()
}

/// Whether `text` is the Item's title with no number.
pub fn is_bare_title(item: Item, text: &str) -> bool {
    let letters = if text.len() < 120 { letters(text) } else { String::new() };
    match item {
        Item::I1 => matches!(letters.as_str(), "parti" | "business" | "descriptionofbusiness"),
        Item::I1a => letters == "riskfactors",
        _ => item == Item::I7 && letters.starts_with("managementsdiscussionandanalysis"),
    }
}

/// Whether `title` starts with words of the form's own title for the Item.
pub fn names(item: Item, title: &str) -> bool {
    let words: &[&str] = match item {
        Item::I1 => &["business", "company", "general", "description", "overview"],
        Item::I1a => &["risk"],
        Item::I1b => &["unresolved"],
        Item::I1c => &["cyber"],
        Item::I2 => &["propert"],
        Item::I3 => &["legal"],
        Item::I4 => &["mine", "submission", "reserved"],
        Item::I4a => &["officers"],
        Item::I5 => &["market"],
        Item::I6 => &["selected", "reserved"],
        Item::I7 => &["management", "discussion"],
        Item::I7a => &["quantitative", "qualitative", "marketrisk"],
        Item::I8 => &["financialstatement"],
        Item::I9 => &["changes", "disagreement"],
        Item::I9a => &["control"],
        Item::I9b => &["other"],
        Item::I9c => &["disclosure"],
        Item::I10 => &["director", "trustee"],
        Item::I11 => &["compensation"],
        Item::I12 => &["security"],
        Item::I13 => &["relationship"],
        Item::I14 => &["principal", "exhibit", "controls"],
        Item::I15 => &["exhibit", "financialstatement", "principal"],
        Item::I16 => &["summary", "exhibit"],
    };
    let letters = letters(head(title, 40));
    words.iter().any(|word| letters.contains(word))
}

/// A text's letters in lower case, since headings are spaced and punctuated in every way.
pub fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}
