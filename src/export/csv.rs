use std::borrow::Borrow;
use std::fmt::Write;
use std::io::{Cursor, Read};

use anyhow::Result;

use super::sink::Sink;
use super::value::{Column, Value};

pub struct Csv {
    writer: csv::Writer<Vec<u8>>,
    cell: String,
}

impl Csv {
    /// It starts with the columns' names, if they are given.
    pub fn new(header: Option<&[Column]>) -> Result<Self> {
        let mut csv = Self { writer: csv::Writer::from_writer(Vec::new()), cell: String::new() };
        if let Some(columns) = header {
            let names: Vec<_> = columns.iter().map(|column| Value::Text(column.name.clone())).collect();
            csv.row(&mut names.iter())?;
        }
        Ok(csv)
    }
}

/// All at once, in memory.
pub fn file(header: Option<&[Column]>, rows: impl IntoIterator<Item: Borrow<Vec<Value>>>) -> Result<Vec<u8>> {
    let mut csv = Csv::new(header)?;
    rows.into_iter().try_for_each(|row| csv.row(&mut row.borrow().iter()))?;
    csv.drain()
}

/// A signed number, as a user's own column can hold, is none.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start();
    let is_number = |rest: &str| {
        rest.bytes().all(|byte| b"0123456789.,%".contains(&byte))
            || rest.starts_with(|c: char| c.is_ascii_digit()) && rest.parse::<f64>().is_ok()
    };
    text.starts_with(['=', '@']) || text.strip_prefix(['+', '-']).is_some_and(|rest| !is_number(rest))
}

impl Sink for Csv {
    fn row(&mut self, cells: &mut dyn Iterator<Item = &Value>) -> Result<()> {
        for value in cells {
            self.cell.clear();
            // A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
            if matches!(value, Value::Text(text) if is_formula(text)) {
                self.cell.push('\'');
            }
            write!(self.cell, "{value}")?;
            self.writer.write_field(&self.cell)?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    fn drain(&mut self) -> Result<Vec<u8>> {
        Ok(std::mem::replace(&mut self.writer, csv::Writer::from_writer(Vec::new())).into_inner()?)
    }

    fn finish(mut self: Box<Self>, _: &serde_json::Value) -> Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(self.drain()?)))
    }
}
