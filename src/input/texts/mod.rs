//! A table that has a text in each row, and any other columns.

mod cells;
mod header;

use anyhow::{Result, ensure};

use super::Row;
use super::table::{Table, prepare, snake_case};

const MAX_ROWS: usize = 250_000;
/// Rows times columns. Each cell goes back to the caller, even one that a short row leaves out.
const MAX_CELLS: usize = 5_000_000;

/// How much of a file's start shows whether it is a table.
const SAMPLE_BYTES: usize = 256 << 10;
/// What a column of text is called, the surest first. Last come the names that end in one of the first.
const NAMES: [&[&str]; 2] = [
    &["text", "texts", "sentence", "sentences"],
    &["paragraph", "passage", "excerpt", "statement", "quote", "content", "body"],
];
/// How many columns a message lists, and how much of each name.
const LISTED_COLUMNS: usize = 12;
const LISTED_CHARS: usize = 40;

/// What is said of a file beside its content.
#[derive(Debug, Clone, Default)]
pub struct TableHints {
    /// Its name or media type says that it is a table.
    pub is_declared: bool,
    pub text_column: Option<String>,
}

/// Why the column to score is not known. Each interface adds the remedy in its own terms.
#[derive(Debug, thiserror::Error)]
pub enum NoTextColumn {
    #[error("it has no header row; add a first line that names its columns, and call the one to score \"text\"")]
    NoHeader,
    #[error("it is a table, and no column is called \"text\", \"sentence\" or the like: its first row has {0}")]
    Unnamed(String),
    #[error("it is a table, and the text could be in any of the columns {0}")]
    Ambiguous(String),
    #[error("no column is called {0:?}: its first row has {1}")]
    Absent(String, String),
}

#[derive(Debug, thiserror::Error)]
#[error("the table has more than the limit of {MAX_ROWS} rows or {MAX_CELLS} cells; split it")]
pub struct TableTooLarge;

pub struct Texts {
    table: Table,
    /// The places of the columns that have a name or any content.
    columns: Vec<usize>,
    text_column: usize,
}

impl Texts {
    /// `None` if it is no table, and nothing says that it is.
    pub fn read(bytes: &[u8], hints: &TableHints) -> Result<Option<Self>> {
        let wanted = hints.text_column.as_deref();
        let is_declared = hints.is_declared || wanted.is_some();
        let sample = prepare(&bytes[..bytes.len().min(SAMPLE_BYTES)]);
        // The reader of documents names each kind of binary file, such as a workbook.
        let is_binary = sample.lines().next().is_some_and(|first| first.contains('\0'));
        if is_binary || !is_declared && (sample.trim_start().starts_with('<') || !sample.contains('\n')) {
            return Ok(None);
        }
        let wanted_name = wanted.map(snake_case);
        let names_text = |name: &str| wanted_name.as_ref().map_or(rank(name).is_some(), |wanted| wanted == name);
        let header = match header::find(&sample, names_text) {
            Some(header) if is_declared || header.is_evident => header,
            _ if is_declared => return Err(NoTextColumn::NoHeader.into()),
            _ => return Ok(None),
        };
        if !header.names.iter().any(|name| names_text(&snake_case(name))) {
            let found = listed(header.names.iter());
            return Err(match wanted {
                Some(wanted) => NoTextColumn::Absent(wanted.into(), found).into(),
                None => NoTextColumn::Unnamed(found).into(),
            });
        }
        let table = Table::below_record(prepare(bytes), header.separator, header.index)?;
        let (rows, names) = (table.rows().len(), table.names());
        ensure!(rows <= MAX_ROWS && rows * names.len() <= MAX_CELLS, TableTooLarge);
        ensure!(rows > 0, "the table has no rows below its header");
        let is_used = |&at: &usize| !names[at].is_empty() || table.rows().any(|row| row.cell(at).is_some());
        let columns = (0..names.len()).filter(is_used).collect();
        Ok(Some(Self { columns, text_column: text_column(&table, wanted)?, table }))
    }

    /// As the file spells them, which can be twice the same, or empty.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|&at| self.table.names()[at].as_str())
    }

    pub fn text_column(&self) -> &str {
        &self.table.names()[self.text_column]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.table.rows()
    }

    /// One for each of [`Self::columns`].
    pub fn cells<'a>(&'a self, row: Row<'a>) -> impl Iterator<Item = &'a str> {
        self.columns.iter().map(move |&at| row.cell(at).unwrap_or_default())
    }

    /// `None` for an empty cell.
    pub fn text<'a>(&self, row: Row<'a>) -> Option<&'a str> {
        row.cell(self.text_column)
    }
}

fn rank(name: &str) -> Option<usize> {
    let ends_like_one = name.rsplit('_').next().is_some_and(|end| ["text", "sentence"].contains(&end));
    NAMES.iter().position(|names| names.contains(&name)).or(ends_like_one.then_some(NAMES.len()))
}

/// The column with the best name. A `sentence` that only numbers the rows is no rival to one with words.
fn text_column(table: &Table, wanted: Option<&str>) -> Result<usize> {
    let names = table.names();
    let fit = |name: &str| match wanted {
        Some(wanted) => (snake_case(name) == snake_case(wanted)).then_some(usize::from(name != wanted)),
        None => rank(&snake_case(name)),
    };
    let has_words = |at| table.rows().filter_map(|row| row.cell(at)).any(|cell| cell.contains(char::is_alphabetic));
    let fits: Vec<_> = (0..names.len()).filter_map(|at| Some((fit(&names[at])?, at))).collect();
    let fits: Vec<_> = fits.into_iter().map(|(fit, at)| ((!has_words(at), fit), at)).collect();
    let best = fits.iter().map(|&(fit, _)| fit).min();
    let chosen: Vec<_> = fits.iter().filter(|&&(fit, _)| Some(fit) == best).map(|&(_, at)| at).collect();
    let &[at] = &chosen[..] else {
        let is_one_name = chosen.iter().all(|&at| names[at] == names[chosen[0]]);
        let found = listed(chosen.iter().map(|&at| names[at].as_str()));
        ensure!(!is_one_name, "several columns have the same name, {found}; rename all but the one to score");
        return Err(NoTextColumn::Ambiguous(found).into());
    };
    ensure!(has_words(at), "the column {:?} holds no text", names[at]);
    Ok(at)
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names = names.map(|name| format!("{:?}", name.trim().chars().take(LISTED_CHARS).collect::<String>()));
    let first = names.by_ref().take(LISTED_COLUMNS).collect::<Vec<_>>().join(", ");
    if names.next().is_some() { format!("{first} and more") } else { first }
}

#[cfg(test)]
mod tests;
