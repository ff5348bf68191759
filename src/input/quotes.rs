//! Files that quote no cells, as many with tabs do, can have a cell that starts with a quotation. The parser would
//! drop its marks or, if it is never closed, run the next rows into it.

use csv::StringRecord;

/// Gives such cells their marks back, from the `source` of the record. False if its cells have run together.
pub fn restore(record: &mut StringRecord, source: &str, separator: u8) -> bool {
    let separator = char::from(separator);
    if !closes_early(source, separator) {
        return true;
    }
    let is_apart = !source.contains('\n') && source.split(separator).count() == record.len();
    if is_apart {
        let cells = record.iter().zip(source.split(separator));
        *record = cells.map(|(cell, source)| if closes_early(source, separator) { source } else { cell }).collect();
    }
    is_apart
}

/// Whether a quote that opens a cell is closed before the cell's end.
fn closes_early(mut source: &str, separator: char) -> bool {
    while source.contains('"') {
        let is_quoted = source.starts_with('"');
        while let Some(quoted) = source.strip_prefix('"') {
            source = quoted.split_once('"').map_or("", |(_, rest)| rest);
        }
        let (rest_of_cell, next) = source.split_once(separator).unwrap_or((source, ""));
        if is_quoted && !rest_of_cell.trim().is_empty() {
            return true;
        }
        source = next;
    }
    false
}
