//! Tells the cells of a table that hold values from those that hold words.

/// What a table has in place of a number.
const BLANKS: [&str; 9] = ["-", "–", "—", "n/a", "na", "n.a.", "nr", "nil", "n/r"];

/// A number, perhaps with its sign, currency or a short unit, or the dash that stands for none.
pub fn is_value(text: &str) -> bool {
    if text.len() > 28 {
        return false;
    }
    let number = text.trim_start_matches(|c: char| "(<>~≈+-–−$€£¥ ".contains(c));
    let number = ["US$", "A$", "S$", "FY", "CY", "c."]
        .iter()
        .find_map(|sign| number.strip_prefix(sign))
        .unwrap_or(number)
        .trim_start();
    let unit = number.trim_start_matches(|c: char| c.is_ascii_digit() || ",.'’/-–%)* ".contains(c));
    let is_unit = unit.len() <= 8 && !unit.contains(' ') && (unit.len() <= 3 || !unit.ends_with(['.', ',']));
    number.starts_with(|c: char| c.is_ascii_digit()) && is_unit
        || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text))
}
