//! CSV from any spreadsheet: any common separator, any letter case, title rows above the header, empty rows.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use csv::{ReaderBuilder, StringRecord, Trim};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a file the header may stand.
const TITLE_ROWS: usize = 20;
/// How R, pandas and spreadsheets write a missing value.
const MISSING: [&str; 7] = ["na", "n/a", "#n/a", "nan", "null", "none", "-"];

pub struct Table {
    columns: Vec<String>,
    records: Vec<StringRecord>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    columns: &'a [String],
    record: &'a StringRecord,
}

impl Table {
    /// Reads the rows below the first line that names all the `required` columns, given in snake case.
    pub fn parse(bytes: &[u8], required: &[&str]) -> Result<Self> {
        let missing = || format!("no header row names the columns {}; is this a CSV file?", required.join(", "));
        Self::find(bytes, required)?.with_context(missing)
    }

    /// As [`Self::parse`], for a file that may be of another kind: `None` if it has no such line.
    pub fn find(bytes: &[u8], required: &[&str]) -> Result<Option<Self>> {
        let text = super::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        for separator in SEPARATORS {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
            let mut records = builder.from_reader(text.as_bytes()).into_records();
            let header = records
                .by_ref()
                .take(TITLE_ROWS)
                .filter_map(|record| Some(record.ok()?.iter().map(snake_case).collect::<Vec<_>>()))
                .find(|names| required.iter().all(|&column| names.iter().any(|name| name == column)));
            if let Some(columns) = header {
                return Self::new(columns, records.collect::<Result<_, _>>()?).map(Some);
            }
        }
        Ok(None)
    }

    pub fn open(path: &Path, required: &[&str]) -> Result<Self> {
        let read = || Self::parse(&std::fs::read(path)?, required);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn new(columns: Vec<String>, mut records: Vec<StringRecord>) -> Result<Self> {
        records.retain(|record| {
            let repeats_header = record.iter().map(snake_case).eq(columns.iter().map(String::as_str));
            !repeats_header && record.iter().any(|cell| !cell.is_empty())
        });
        if let Some(record) =
            records.iter().find(|record| record.iter().skip(columns.len()).any(|cell| !cell.is_empty()))
        {
            let line = Row { columns: &columns, record }.line();
            bail!("line {line} has more cells than the header; put quotes around a cell that holds the separator");
        }
        Ok(Self { columns, records })
    }

    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.records.iter().map(|record| Row { columns: &self.columns, record })
    }
}

impl<'a> Row<'a> {
    pub fn line(self) -> u64 {
        self.record.position().map_or(0, csv::Position::line)
    }

    /// `None` for an empty cell or an absent column.
    pub fn text(self, column: &str) -> Option<&'a str> {
        let at = self.columns.iter().position(|name| name == column)?;
        self.record.get(at).filter(|cell| !cell.is_empty())
    }

    /// Reads a cell with `parse`. An error names the line and the column.
    pub fn read<T, E: Display>(self, column: &str, parse: impl FnOnce(&'a str) -> Result<T, E>) -> Result<Option<T>> {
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

fn snake_case(name: &str) -> String {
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
            "sep=;\rfile;fiscal_year\ra, b;2020\rfile;fiscal_year",
        ] {
            assert_eq!(cells(csv).unwrap(), [("a, b".to_owned(), 2020)], "{csv:?}");
        }
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let error = |csv| cells(csv).unwrap_err().to_string();
        assert!(error("file,fiscal_year\na,2020\nb,soon").starts_with("line 3, fiscal_year:"));
        assert!(error("file,fiscal_year\na,b,2020").starts_with("line 2 has more cells"));
        assert!(error("name,year\na,2020").contains("file, fiscal_year"));
    }
}
