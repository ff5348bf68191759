//! `classify` for a table of texts.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use crate::api::{ScoredTable, SplitTable};
use crate::export::tables;
use crate::input::TableHints;

#[derive(Clone, clap::Args)]
pub struct TableArgs {
    /// For a table: the column to score, if it is not called text, sentence or the like
    #[arg(long, value_name = "NAME")]
    text_column: Option<String>,

    /// Read each file as running text, even if it looks like a table
    #[arg(long, conflicts_with = "text_column")]
    prose: bool,
}

impl TableArgs {
    /// `None` if the file is no table.
    pub fn read(self, path: &Path, bytes: &[u8]) -> Result<Option<SplitTable>> {
        if self.prose {
            return Ok(None);
        }
        let name = path.to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
        let is_declared = name.ends_with(".csv") || name.ends_with(".tsv");
        SplitTable::read(bytes, &TableHints { is_declared, text_column: self.text_column })
    }
}

/// A warning, if there are any.
pub fn unread_rows(table: &ScoredTable) -> Option<String> {
    let mut unread = table.rows.iter().filter_map(|row| Some((row.line, row.unread.as_ref()?)));
    let (line, cause) = unread.next()?;
    Some(format!("{} of {} rows are not scored; on line {line}, {cause}", unread.count() + 1, table.rows.len()))
}

/// For a person to read: the rows that hold a disclosure or, with `all`, every row.
pub fn print_rows(out: &mut impl Write, file: &str, table: &ScoredTable, all: bool) -> io::Result<()> {
    let ScoredTable { method, model, rows, .. } = table;
    let found = rows.iter().filter(|row| row.disclosure_count > 0).count();
    writeln!(out, "{file}: {found} of {} rows hold a disclosure ({method} {model})", rows.len())?;
    writeln!(out, " line  score  class  kind        goals     cells")?;
    for row in rows.iter().filter(|row| all || row.disclosure_count > 0) {
        writeln!(
            out,
            "{:>5}  {:>5}  {:<5}  {:<10}  {:<8}  {}",
            row.line,
            row.score.map_or("-".into(), |score| format!("{score:.2}")),
            row.class.map_or("-", |class| class.as_str()),
            row.kind.map_or("-", |kind| kind.as_str()),
            tables::goals(&row.goals).replace(';', ","),
            row.cells.join(" | ").replace(char::is_control, " "),
        )?;
    }
    writeln!(out)
}
