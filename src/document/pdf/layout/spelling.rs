//! Turns the glyphs of a line into words: finds the spaces, and leaves out the marks of footnotes.

use crate::document::pdf::drawing::{Glyph, UNKNOWN};

/// In ems beyond the line's letter spacing, the narrowest gap that parts words where no space is drawn.
const NARROWEST_GAP: f32 = 0.125;
/// The same where one is. Some programs follow each ligature with a space, and then step back over it.
const NARROWEST_SPACE: f32 = 0.04;
const SOFT_HYPHEN: char = '\u{ad}';

pub struct Spelled {
    pub text: String,
    pub baseline: f32,
    pub size: f32,
    pub first_face: u16,
    pub last_face: u16,
    pub first_word_end: f32,
    /// The bytes of the words at its start that are in another face than its last, as a run-in heading is.
    pub lead: Option<usize>,
    /// It starts with the number of a footnote or with a badge, which is left out.
    pub is_footnote: bool,
}

/// A glyph that leaves a mark, and what parts it from the one before.
struct Letter<'a> {
    glyph: &'a Glyph,
    /// In ems.
    gap: f32,
    starts_word: bool,
}

pub fn spell(glyphs: &[Glyph]) -> Option<Spelled> {
    let letters = letters(glyphs);
    let size = quantile(letters.iter().map(|letter| letter.glyph.size), 0.7)?;
    let body = || letters.iter().map(|letter| letter.glyph).filter(|glyph| glyph.size >= size * 0.95);
    let baseline = quantile(body().map(|glyph| glyph.baseline), 0.5)?;
    let faces = || body().filter(|glyph| glyph.character.is_alphanumeric()).map(|glyph| glyph.face);
    let (first_face, last_face) =
        (faces().next().unwrap_or(glyphs[0].face), faces().next_back().unwrap_or(glyphs[0].face));
    let is_raised = |Letter { glyph, .. }: &Letter| {
        glyph.size < size * 0.88 && baseline - glyph.baseline > size * 0.17
            || !glyph.character.is_ascii() && "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(glyph.character)
    };
    let number = note_number_length(&letters).max(badge_length(&letters, size));
    let (mut text, mut first_word_end, mut lead) = (String::with_capacity(glyphs.len()), None, None);
    let (mut is_footnote, mut is_after_mark) = (number > 0, false);
    for part in letters[number..].chunk_by(|a, b| is_raised(a) == is_raised(b)) {
        if is_raised(&part[0]) && is_footnote_mark(&text, part) {
            (is_footnote, is_after_mark) = (is_footnote || text.is_empty(), true);
            continue;
        }
        if is_raised(&part[0]) && part.iter().map(|letter| letter.glyph.character).eq(['T', 'M']) {
            text.push('™');
            continue;
        }
        for Letter { glyph, starts_word, .. } in part {
            let is_spaced = match std::mem::take(&mut is_after_mark) {
                true => glyph.character.is_alphabetic() || *starts_word && !".,;:)".contains(glyph.character),
                false => *starts_word,
            };
            if is_spaced && !text.is_empty() {
                first_word_end.get_or_insert(glyph.left);
                lead = lead.or((first_face != last_face && glyph.face == last_face).then_some(text.len()));
                text.push(' ');
            }
            text.push(glyph.character);
        }
    }
    let first_word_end = first_word_end.unwrap_or(letters[letters.len() - 1].glyph.right);
    (!text.is_empty()).then_some(Spelled {
        text: tidy(text),
        baseline,
        size,
        first_face,
        last_face,
        first_word_end,
        lead,
        is_footnote,
    })
}

fn tidy(mut text: String) -> String {
    // A glyph with no character, alone before the words, is a bullet from a font of symbols.
    if text.strip_prefix(UNKNOWN).is_some_and(|rest| rest.is_empty() || rest.starts_with(' ')) {
        text.replace_range(..UNKNOWN.len_utf8(), "•");
    }
    // A soft hyphen that is drawn within a line is a plain one.
    match text.strip_suffix(SOFT_HYPHEN) {
        Some(rest) => format!("{}{SOFT_HYPHEN}", rest.replace(SOFT_HYPHEN, "-")),
        None if text.contains(SOFT_HYPHEN) => text.replace(SOFT_HYPHEN, "-"),
        None => text,
    }
}

fn letters(glyphs: &[Glyph]) -> Vec<Letter<'_>> {
    let mut letters: Vec<Letter> = Vec::with_capacity(glyphs.len());
    let (mut follows_space, mut right) = (false, f32::MIN);
    for glyph in glyphs {
        let width = glyph.right - glyph.left;
        let is_unseen_hyphen = glyph.character == SOFT_HYPHEN && width < glyph.size * 0.05;
        // Type is made bold by drawing each glyph twice.
        let is_copy = |last: &Letter| {
            last.glyph.character == glyph.character && (last.glyph.left - glyph.left).abs() < width * 0.3
        };
        if glyph.character == '\0' {
            right = glyph.right;
        } else if glyph.character.is_whitespace() || glyph.character.is_control() {
            follows_space = true;
        } else if !is_unseen_hyphen && !letters.last().is_some_and(is_copy) {
            let size = letters.last().map_or(glyph.size, |last| last.glyph.size.max(glyph.size));
            letters.push(Letter { glyph, gap: (glyph.left - right) / size, starts_word: follows_space });
            (follows_space, right) = (false, glyph.right);
        }
    }
    let unspaced = letters.iter().skip(1).filter(|letter| !letter.starts_word).map(|letter| letter.gap);
    let letter_spacing = quantile(unspaced, 0.4).filter(|_| letters.len() > 3).unwrap_or(0.0).clamp(-0.06, 0.45);
    for letter in &mut letters {
        letter.starts_word =
            letter.gap - letter_spacing > if letter.starts_word { NARROWEST_SPACE } else { NARROWEST_GAP };
    }
    letters
}

/// How many letters a footnote's number has, where it is on the baseline and a tab parts it from a sentence.
fn note_number_length(letters: &[Letter]) -> usize {
    let digits = letters.iter().take_while(|letter| letter.glyph.character.is_ascii_digit()).count();
    let Some([first, rest @ ..]) = letters.get(digits..).filter(|_| matches!(digits, 1 | 2)) else { return 0 };
    let space = quantile(rest.iter().filter(|letter| letter.starts_word).map(|letter| letter.gap), 0.5);
    if first.glyph.character.is_uppercase() && space.is_some_and(|space| first.gap > space * 1.6) { digits } else { 0 }
}

/// How many letters a label such as "AIM" has, which is set in small capitals of its own face before a sentence.
fn badge_length(letters: &[Letter], size: f32) -> usize {
    let face = letters[0].glyph.face;
    let is_of_badge = |Letter { glyph, .. }: &&Letter| {
        glyph.face == face && glyph.size < size * 0.88 && glyph.character.is_uppercase()
    };
    let length = letters.iter().take_while(is_of_badge).count();
    let starts_afresh = |Letter { glyph, starts_word, .. }: &Letter| {
        *starts_word && glyph.face != face && !glyph.character.is_lowercase()
    };
    if length >= 3 && letters.get(length).is_some_and(starts_afresh) { length } else { 0 }
}

/// The value that `share` of them are below.
fn quantile(values: impl Iterator<Item = f32> + Clone, share: f32) -> Option<f32> {
    // Most lines have one size and one baseline.
    let first = values.clone().next()?;
    if values.clone().all(|value| value == first) {
        return Some(first);
    }
    let mut values: Vec<f32> = values.collect();
    let at = (values.len() as f32 * share) as usize;
    Some(*values.select_nth_unstable_by(at, f32::total_cmp).1)
}

/// Raised type is also used for "m²", "21st", "®" and, by mistake, "CO²".
fn is_footnote_mark(before: &str, raised: &[Letter]) -> bool {
    let mark: String = raised.iter().map(|letter| letter.glyph.character).collect();
    let word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    let is_power = matches!(&*mark, "2" | "3" | "²" | "³")
        && (matches!(word, "m" | "km" | "cm" | "ft" | "Nm" | "Sm" | "Mm" | "hm" | "M") || word.ends_with("CO"));
    let is_part_of_number = before.ends_with(|c: char| c.is_ascii_digit()) && mark == "o" || mark.contains('%');
    let is_reference = |part: &str| {
        part.chars().filter(|c| c.is_alphabetic()).count() <= 1 && part.chars().count() <= 3
            || part.len() <= 4 && part.bytes().all(|byte| b"ivx".contains(&byte))
    };
    !is_power
        && !is_part_of_number
        && !mark.contains(['®', '™', '©', '$', '£', '€', '+', '’', '”'])
        && mark.split([',', '(', ')', '[', ']']).all(is_reference)
}
