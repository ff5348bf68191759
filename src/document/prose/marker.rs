//! The bullets and numbers that open an item of a list, or a footnote.

use crate::document::footnote::RAISED_DIGITS;
use crate::document::text::head;

/// Letters that symbol fonts draw as bullets, and that typists use for them.
const LETTER_BULLETS: [char; 12] = ['o', 'n', 'l', 'q', 'v', 'Ÿ', 'ü', 'Ø', '¡', '§', '¨', 'ð'];
const DASHES: [char; 7] = ['-', '–', '—', '*', '+', '>', '.'];

/// How many bytes of `text` are its marker and the space after; 0 if it has none or nothing else.
pub fn length(text: &str) -> usize {
    let text = head(text, 32);
    let rest =
        after_bullet(text).or_else(|| after_number(text)).or_else(|| after_note_number(text)).map(str::trim_start);
    rest.filter(|rest| !rest.is_empty()).map_or(0, |rest| text.len() - rest.len())
}

/// Whether `text` is a marker and no more, as in a cell of its own.
pub fn is_alone(text: &str) -> bool {
    text.len() <= 8 && length(&format!("{text} A")) == text.len() + 1
}

/// A character that is never anything but a bullet.
pub fn is_bullet(c: char) -> bool {
    matches!(c, '•' | '·' | '‣' | '⁃' | '∙' | '⋅' | '\u{25a0}'..='\u{25ff}' | '\u{2660}'..='\u{27bf}' | '\u{e000}'..='\u{f8ff}')
}

fn after_bullet(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    if is_bullet(first) {
        Some(rest)
    } else if "+>§".contains(first) && rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        None
    } else if DASHES.contains(&first) {
        // EDGAR escapes a line's leading dash as "- -".
        let rest = rest.strip_prefix(" -").unwrap_or(rest).trim_start_matches(first);
        rest.starts_with(|c: char| c == ' ' || c.is_alphabetic() && first != '.').then_some(rest)
    } else {
        (LETTER_BULLETS.contains(&first) && rest.starts_with(' ')).then_some(rest)
    }
}

/// `(1)`, `(iv)`, `a)`, `12.`, but not `U.S.` or `3.5`.
fn after_number(text: &str) -> Option<&str> {
    let (is_opened, text) = text.strip_prefix('(').map_or((false, text), |rest| (true, rest));
    let (label, rest) = text.split_at(text.bytes().take(5).take_while(u8::is_ascii_alphanumeric).count());
    let is_number = matches!(label.len(), 1 | 2) && label.bytes().all(|byte| byte.is_ascii_digit());
    let is_roman = !label.is_empty() && label.bytes().all(|byte| b"ivx".contains(&byte));
    if !is_number && !is_roman && label.len() != 1 {
        return None;
    }
    let is_initial = label.starts_with(|c: char| c.is_ascii_uppercase());
    match (rest.strip_prefix(')'), rest.strip_prefix('.')) {
        (Some(rest), _) => rest.starts_with(|c: char| c == ' ' || c.is_alphabetic()).then_some(rest),
        (_, Some(rest)) if !is_opened && !is_initial => {
            rest.starts_with(|c: char| c == ' ' || is_number && c.is_uppercase()).then_some(rest)
        }
        _ => None,
    }
}

/// `[1]` or `¹`.
fn after_note_number(text: &str) -> Option<&str> {
    match text.strip_prefix('[').and_then(|rest| rest.split_once("] ")) {
        Some((label, rest)) => label.parse::<u8>().is_ok().then_some(rest),
        None => Some(text.strip_prefix(RAISED_DIGITS)?.trim_start_matches(RAISED_DIGITS))
            .filter(|rest| !rest.starts_with(['/', '⁄'])),
    }
}
