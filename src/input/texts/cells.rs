//! What tells a table's cells from the pieces that its separator would make of prose.

use csv::StringRecord;

pub fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.trim().is_empty()).count()
}

pub fn words(cell: &str) -> usize {
    cell.split_whitespace().count()
}

/// Its first cell is such as `7` or `A12`, with which no clause starts, and not the thousands of a number.
pub fn has_key(row: &StringRecord) -> bool {
    row.len() > 1 && words(&row[0]) == 1 && row[0].contains(is_digit) && !row[1].starts_with(is_digit)
}

/// Whether several tabs in a row only line its words up.
pub fn is_aligned(row: &StringRecord) -> bool {
    row.iter().skip(1).skip_while(|cell| !cell.trim().is_empty()).any(|cell| !cell.trim().is_empty())
}

pub fn is_sentence(cell: &str) -> bool {
    cell.trim_end().ends_with('.') && words(cell) > 1
}

/// Whether they could all name columns. A number could not, and a first cell with a digit numbers its row.
pub fn are_names(row: &StringRecord) -> bool {
    let is_name = |cell: &str| words(cell) <= 4 && !is_sentence(cell) && !cell.trim_start().starts_with(is_digit);
    row.iter().all(is_name) && !row[0].contains(is_digit)
}

/// A bullet, or the number of a clause: `1.`, `2.3.1`, `(iv)`, `Q:`.
pub fn is_marker(cell: &str) -> bool {
    let is_numbering = cell.starts_with(is_digit) && cell.contains('.');
    let is_sign = cell.chars().count() <= 6 && !cell.ends_with(char::is_alphanumeric);
    let names_numbers = ["#", "no.", "nr.", "id."].contains(&&*cell.to_lowercase());
    words(cell) == 1 && (cell == "o" || is_numbering || is_sign || cell.ends_with(':')) && !names_numbers
}

pub fn starts_with_conjunction(cell: &str) -> bool {
    ["and ", "or ", "& "].iter().any(|word| cell.trim_start().to_lowercase().starts_with(word))
}

/// Whether a sentence goes on from one cell into the next.
pub fn runs_on(row: &StringRecord) -> bool {
    let ends_one = |cell: &str| cell.ends_with('.') && words(cell) < 3 && words(&row[0]) > 2;
    // "In 2023, Acme cut its waste."
    let opens_one = words(&row[0]) > 1 && row[0].ends_with(is_digit);
    let goes_on = |cell: &str| cell.starts_with(char::is_lowercase) && (words(cell) > 1 || cell.ends_with('.'));
    opens_one || row.iter().skip(1).map(str::trim).any(|cell| goes_on(cell) || ends_one(cell))
}

/// Whether prose could have a comma between the two: before a space or a closing quote, in a number, or in a clause
/// that lost a space. Only a line that `has_words` has a number such as "2,5" or "1,2 and 3".
pub fn is_within_prose(before: &str, after: &str, has_words: bool) -> bool {
    let digits = after.chars().take_while(|&c| is_digit(c)).count();
    let is_number = before.ends_with(is_digit) && (digits == 3 || digits > 0 && has_words);
    let is_clause = words(before) > 2 && before.ends_with(char::is_alphabetic) && words(after) > 1;
    after.is_empty()
        || after.starts_with(|c: char| c.is_whitespace() || c == '”' || c == '’')
        || is_number
        || is_clause && !after.starts_with(char::is_uppercase)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
