//! CSV from any spreadsheet: any common separator, any letter case, title rows above the header, empty rows.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};
use foldhash::HashMap;

use super::quotes;

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";
/// For a file of one column: a control character that no text has.
pub(super) const NO_SEPARATOR: u8 = 0x1f;
/// How far down a file the header may stand.
pub(super) const TITLE_ROWS: usize = 20;
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;
/// More than 64 MB of market values has. Each costs memory, even an empty one.
const MAX_CELLS: usize = 16_000_000;
/// How R, pandas and spreadsheets write a missing value.
const MISSING: [&str; 7] = ["na", "n/a", "#n/a", "nan", "null", "none", "-"];
/// A last line of our own. It is a row unless a quote was left open, of which the parser says nothing.
const END: &str = "\n\u{3}";

pub struct Table {
    /// As the file spells them.
    names: Vec<String>,
    /// `None` for a name that two columns share.
    columns: HashMap<String, Option<usize>>,
    /// Those of all rows, end to end.
    cells: StringRecord,
    rows: Vec<Extent>,
}

#[derive(Clone, Copy)]
struct Extent {
    line: u32,
    first_cell: u32,
    cells: u32,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    extent: Extent,
}

impl Table {
    /// Reads the rows below the first line that names all the `required` columns, given in snake case.
    pub fn parse(bytes: &[u8], required: &[&str]) -> Result<Self> {
        let missing = || format!("no header row names the columns {}; is this a CSV file?", required.join(", "));
        Self::find(bytes, required)?.with_context(missing)
    }

    /// As [`Self::parse`], for a file that may be of another kind: `None` if it has no such line.
    pub fn find(bytes: &[u8], required: &[&str]) -> Result<Option<Self>> {
        let text = prepare(bytes);
        for separator in SEPARATORS {
            check_size(&text, separator)?;
            let header = reader(&text, separator).records().take(TITLE_ROWS).flatten().position(|record| {
                let names: Vec<_> = record.iter().take(MAX_COLUMNS).map(snake_case).collect();
                required.iter().all(|&column| names.iter().any(|name| name == column))
            });
            if let Some(index) = header {
                let table = Self::below_record(text, separator, index)?;
                required.iter().try_for_each(|column| table.check_unique(column))?;
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    pub fn open(path: &Path, required: &[&str]) -> Result<Self> {
        let read = || Self::parse(&std::fs::read(path)?, required);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// The table whose header is the record at `index` of a [`prepare`]d text.
    pub(super) fn below_record(text: String, separator: u8, index: usize) -> Result<Self> {
        check_size(&text, separator)?;
        let text = text + END;
        let mut reader = reader(&text, separator);
        let header = reader.records().nth(index).context("the table has no header")??;
        let names: Vec<_> = header.iter().take(MAX_COLUMNS).map(|name| name.trim().to_owned()).collect();
        let mut table = Self { names, columns: HashMap::default(), cells: StringRecord::new(), rows: Vec::new() };
        let names: Vec<_> = table.names.iter().map(|name| snake_case(name)).collect();
        let (mut record, mut line, mut is_closed) = (StringRecord::new(), reader.position().line(), false);
        let mut start = reader.position().byte() as usize;
        while reader.read_record(&mut record)? {
            let end = reader.position().byte() as usize;
            let (source, is_last) = (&text[std::mem::replace(&mut start, end)..end], end == text.len());
            is_closed = is_last && record.as_slice() == &END[1..];
            // Counted back from its end, as the parser places a record's start before any empty lines.
            line = reader.position().line() - record.as_slice().matches('\n').count() as u64 - u64::from(!is_last);
            if !quotes::restore(&mut record, source.trim_matches('\n'), separator) {
                break;
            }
            let cells = || record.iter().map(str::trim);
            if is_closed || is_decoration(&record) || cells().map(snake_case).eq(names.iter().map(String::as_str)) {
                continue;
            }
            if cells().skip(names.len()).any(|cell| !cell.is_empty()) {
                bail!("line {line} has more cells than the header; put quotes around a cell that holds the separator");
            }
            let first_cell = table.cells.len() as u32;
            table.cells.extend(cells().take(names.len()));
            table.rows.push(Extent { line: line as u32, first_cell, cells: table.cells.len() as u32 - first_cell });
        }
        ensure!(
            is_closed,
            "line {line} opens a quote that is never closed; write a quote inside a quoted cell as \"\""
        );
        if names.len() > 1 && table.rows().next_back().is_some_and(Row::is_total) {
            table.rows.pop();
        }
        for (at, name) in names.into_iter().enumerate() {
            table.columns.entry(name).and_modify(|place| *place = None).or_insert(Some(at));
        }
        Ok(table)
    }

    fn check_unique(&self, column: &str) -> Result<()> {
        ensure!(self.columns.get(column) != Some(&None), "two columns are named {column}; rename or delete one");
        Ok(())
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has(&self, column: &str) -> bool {
        self.columns.contains_key(column)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator {
        self.rows.iter().map(|&extent| Row { table: self, extent })
    }
}

impl<'a> Row<'a> {
    pub fn line(self) -> u64 {
        self.extent.line.into()
    }

    /// `None` for an empty cell or an absent column.
    pub fn text(self, column: &str) -> Option<&'a str> {
        self.cell((*self.table.columns.get(column)?)?)
    }

    pub(super) fn cell(self, at: usize) -> Option<&'a str> {
        let Extent { first_cell, cells, .. } = self.extent;
        self.table.cells.get(first_cell as usize + at).filter(|cell| at < cells as usize && !cell.is_empty())
    }

    /// The word, and beside it only sums.
    fn is_total(self) -> bool {
        let mut cells = (0..self.extent.cells as usize).filter_map(|at| self.cell(at));
        cells.next().is_some_and(|first| ["total", "totals", "grand_total"].contains(&&*snake_case(first)))
            && cells.all(|cell| !cell.contains(|c: char| c.is_alphabetic() || c == '-' || c == '/'))
    }

    /// Reads a cell with `parse`. An error names the line and the column.
    pub fn read<T, E: Display>(self, column: &str, parse: impl FnOnce(&'a str) -> Result<T, E>) -> Result<Option<T>> {
        self.table.check_unique(column)?;
        self.text(column).map(parse).transpose().map_err(|error| anyhow!("line {}, {column}: {error}", self.line()))
    }

    /// As [`Self::read`], but `None` too for a word such as `NA`.
    pub fn given<T, E: Display>(self, column: &str, parse: impl FnOnce(&'a str) -> Result<T, E>) -> Result<Option<T>> {
        let is_given = |text: &str| !MISSING.iter().any(|missing| text.eq_ignore_ascii_case(missing));
        Ok(self.read(column, |text| is_given(text).then(|| parse(text)).transpose())?.flatten())
    }

    pub fn optional<T: FromStr<Err: Display>>(self, column: &str) -> Result<Option<T>> {
        self.read(column, str::parse)
    }

    pub fn required<T: FromStr<Err: Display>>(self, column: &str) -> Result<T> {
        self.optional(column)?.with_context(|| format!("line {}: {column} is empty", self.line()))
    }
}

/// The decoded text, with one kind of line end.
pub fn prepare(bytes: &[u8]) -> String {
    super::decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn check_size(text: &str, separator: u8) -> Result<()> {
    let cells = memchr::memchr2_iter(separator, b'\n', text.as_bytes()).count();
    ensure!(cells <= MAX_CELLS, "the table has more than the limit of {MAX_CELLS} cells");
    Ok(())
}

/// An empty row, or Markdown's code fence or the rule below its header.
pub(super) fn is_decoration(record: &StringRecord) -> bool {
    let text = record.as_slice().trim();
    text.chars().all(|c| c.is_whitespace() || c == '-' || c == ':') || text.starts_with("```") && record.len() == 1
}

pub(super) fn snake_case(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(csv: &str) -> Result<Vec<(String, i32)>> {
        let table = Table::parse(csv.as_bytes(), &["file", "fiscal_year"])?;
        table.rows().map(|row| Ok((row.required("file")?, row.required("fiscal_year")?))).collect()
    }

    #[test]
    fn spreadsheet_habits_give_the_clean_result() {
        for csv in [
            "file,fiscal_year\n\"a, b\",2020\n",
            "\u{feff}File;Fiscal Year\r\na, b;2020\r\n;\r\n",
            "My filings\n\nFISCAL-YEAR\tFILE\t\n 2020 \ta, b\t\n",
            "```csv\nfile,fiscal_year\n\"a, b\",2020\nTotal:,\"2,020\"\n```\n",
            "| file | fiscal_year |\n|:---|---:|\n| a, b | 2020 |\n",
            "sep=;\rfile;fiscal_year\ra, b;2020\rfile;fiscal_year",
        ] {
            assert_eq!(cells(csv).unwrap(), [("a, b".to_owned(), 2020)], "{csv:?}");
        }
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let commas = ",".repeat(MAX_CELLS + 1);
        let error = |csv| cells(csv).unwrap_err().to_string();
        assert!(error("file,fiscal_year\na,2020\nb,soon").starts_with("line 3, fiscal_year:"));
        assert!(error("file,fiscal_year\na,b,2020").starts_with("line 2 has more cells"));
        assert!(error("file,fiscal_year\n\n\n\"a\nb\",soon\n\nc,1").starts_with("line 4, fiscal_year:"));
        assert!(error("file,fiscal_year\na,2020\n\"b,2021\nc,2022\n").starts_with("line 3 opens a quote"));
        assert!(error("file,File,fiscal_year\na,b,2020").starts_with("two columns are named file"));
        assert!(error(&commas).contains("limit of 16000000 cells"));
        assert!(error("name,year\na,2020").contains("file, fiscal_year"));
    }
}
