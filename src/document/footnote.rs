//! Tells the mark of a footnote, which is no part of its sentence, from an exponent, a fraction or an ordinal.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::text::{Text, head, tail};

/// No mark is longer, nor any word that decides what one means.
const NEAR_BYTES: usize = 40;
pub const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// The units that are squared or cubed.
const LENGTHS: &str = "m km cm mm dm hm nm sm µm μm mmm bm ft yd mi in feet foot meter meters metre metres";
/// After these words, a mark is what the sentence speaks of.
const CITING: &str = "note notes footnote footnotes item section paragraph clause exhibit";

static MARK: LazyLock<Regex> = LazyLock::new(|| {
    let label = "(?:[0-9]{1,3}(?:[–-][0-9]{1,3})?|[a-z]|[ivx]{2,5}|[*†‡§#ª]+)";
    let enclosed = format!(r"[(\[] ?(?:{label}|[A-QU-Z]{{1,2}})(?:, ?{label})* ?[)\]]");
    Regex::new(&format!(r"^(?:{label}\)?|[A-QU-Z]|{enclosed})(?:[, ]*{enclosed}|[, ]+{label}\)?|[*†‡]+)*$"))
        .expect("a valid pattern")
});

/// Marks that show without any markup.
static TYPED: LazyLock<Regex> = LazyLock::new(|| {
    let square = r"\[(?:[0-9]{1,3}(?:[,–-] ?[0-9]{1,3})*|[ivx]{1,4}|[a-h]|[Nn]ote [0-9]{1,2})\]";
    Regex::new(&format!(r"⁽?[⁰¹²³⁴-⁹]+(?:,[⁰¹²³⁴-⁹]+)*⁾?|(?:{square})+|(?:\([0-9]{{1,2}}\))+"))
        .expect("a valid pattern")
});

/// `text` without the marks among its `raised` parts, which are in order.
pub fn without_raised(text: &str, raised: impl IntoIterator<Item = Range<usize>>) -> String {
    let (mut kept, mut done) = (String::with_capacity(text.len()), 0);
    for mut range in raised {
        // The brackets of a mark can stay on the line.
        if range.start > done && text[..range.start].ends_with('(') && text[range.end..].starts_with(')') {
            range = range.start - 1..range.end + 1;
        }
        let Some(passed) = text.get(done..range.start) else { continue };
        let part = &text[range.clone()];
        kept.extend([passed, &part[..part.len() - part.trim_start().len()]]);
        done = range.end - (part.trim_start().len() - part.trim().len());
        let after = head(&text[done..], NEAR_BYTES);
        let spelled = spell(tail(&kept, NEAR_BYTES), part.trim(), after);
        if spelled.is_empty() && after.starts_with(is_closing) {
            kept.truncate(kept.trim_end().len());
        }
        kept.push_str(&spelled);
    }
    kept + &text[done..]
}

/// What stands for raised text once it is on the line.
fn spell<'a>(before: &str, raised: &'a str, after: &str) -> Cow<'a, str> {
    let is_number = raised.len() <= 3 && raised.parse::<u16>().is_ok();
    let is_numerator = is_number && after.trim_start().strip_prefix(['/', '⁄']).is_some_and(starts_with_digit);
    let is_mark = raised.len() <= NEAR_BYTES && MARK.is_match(&Text::new(raised, None));
    match raised {
        "TM" | "tm" => "™".into(),
        "SM" | "sm" => "℠".into(),
        _ if is_numerator && before.ends_with(|c: char| c.is_ascii_digit()) => format!(" {raised}").into(),
        // Whatever it is, it must not make another number of a year.
        _ if !is_mark && before.ends_with(|c: char| c.is_ascii_digit()) && starts_with_digit(raised) => {
            format!(" {raised}").into()
        }
        _ if is_numerator || !is_mark => raised.into(),
        // A cell with only a mark tells a table's layout, and a footnote reads as an item of a list.
        _ if before.trim().is_empty() => if after.trim().is_empty() { raised } else { "* " }.into(),
        _ if is_number && word_before(before) == "10" => {
            raised.chars().filter_map(|digit| Some(RAISED_DIGITS[digit.to_digit(10)? as usize])).collect()
        }
        _ if is_meant(before, raised, after) => raised.into(),
        _ => if after.starts_with(char::is_alphanumeric) { " " } else { "" }.into(),
    }
}

/// Removes `⁵`, `[5]` and `(5)` where they hang on a word.
pub fn remove_typed(text: &mut Text) {
    let marks = TYPED.find_iter(text).filter_map(|found| {
        let (before, after) = (tail(&text[..found.start()], NEAR_BYTES), head(&text[found.end()..], NEAR_BYTES));
        let is_spaced = before.ends_with(' ');
        let start = found.start() - usize::from(is_spaced && !after.starts_with(char::is_alphanumeric));
        is_typed_mark(before, found.as_str(), after).then_some(start..found.end())
    });
    let marks: Vec<_> = marks.collect();
    text.remove(&marks);
}

fn is_typed_mark(before: &str, mark: &str, after: &str) -> bool {
    let word = word_before(before);
    let is_set_off = !after.starts_with(|c: char| c.is_alphanumeric() || "(/⁄".contains(c));
    let is_placed = match mark.chars().next() {
        // Statutes number their parts in the same way: "401(k)(2)", "Section 12(1)".
        Some('(') => {
            let stem = before.trim_end_matches('.');
            let word = word_before(stem);
            let is_year = word.len() == 4 && word.starts_with("20");
            stem.ends_with('%') || is_year || word.len() > 2 && word.chars().all(char::is_alphabetic)
        }
        // With a space before it, it can be a figure that a draft left open: "about [20] mills".
        Some('[') if before.ends_with(' ') => {
            before.trim_end().ends_with(is_closing) || after.is_empty() || after.starts_with(is_closing)
        }
        Some('[') => true,
        _ => word != "10" && !before.ends_with('⁻'),
    };
    !before.is_empty() && is_set_off && is_placed && !is_meant(before, mark, after)
}

/// Whether what looks like a mark belongs to the sentence: `m³`, `CO²`, `I²C`, `¹⁴C`, "see note (1)".
fn is_meant(before: &str, mark: &str, after: &str) -> bool {
    let lists = |list: &str, word: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let spaced = before.trim_end();
    let (word, last) = (word_before(before), word_before(spaced));
    let is_bare = mark.starts_with(char::is_alphanumeric);
    let is_power = matches!(mark, "2" | "3" | "²" | "³");
    let unit = last.trim_start_matches(|c: char| c.is_ascii_digit());
    // The "m" of "$5m" is millions.
    let is_money =
        spaced.rsplit(' ').next().is_some_and(|amount| amount.starts_with(is_currency) && !amount.contains('/'));
    let is_in_word = after.starts_with(char::is_alphanumeric) && !spaced.ends_with(is_closing);
    let follows_number = spaced
        .strip_suffix(unit)
        .is_some_and(|rest| rest.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '/'));
    is_power && lists(LENGTHS, unit) && !is_money && (unit != "in" || follows_number)
        || is_bare
            && (matches!(mark, "2" | "²") && last.ends_with("CO")
                || lists("CH NO SO SF NF PM", word) && !word.contains(char::is_lowercase))
        || is_bare && is_in_word && word.len() <= 2
        // As in "Nᵒ" and "42ᵈ".
        || mark.starts_with(char::is_alphabetic) && (word.len() == 1 || word.len() == 2 && starts_with_digit(word))
        || spaced.ends_with(is_currency)
        || after.starts_with('%')
        || before.ends_with(char::is_whitespace) && lists(CITING, last)
}

fn word_before(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(text)
}

fn starts_with_digit(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

fn is_closing(c: char) -> bool {
    ".,;:!?)”".contains(c)
}

fn is_currency(c: char) -> bool {
    "$€£¥".contains(c)
}
