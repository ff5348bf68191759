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
        let mut writer = csv::Writer::from_writer(Vec::new());
        if let Some(columns) = header {
            writer.write_record(columns.iter().map(|column| &column.name))?;
        }
        Ok(Self { writer, cell: String::new() })
    }
}

/// All at once, in memory.
pub fn file(header: Option<&[Column]>, rows: impl IntoIterator<Item: Borrow<Vec<Value>>>) -> Result<Vec<u8>> {
    let mut csv = Csv::new(header)?;
    rows.into_iter().try_for_each(|row| csv.row(&mut row.borrow().iter()))?;
    csv.drain()
}

impl Sink for Csv {
    fn row(&mut self, cells: &mut dyn Iterator<Item = &Value>) -> Result<()> {
        for value in cells {
            self.cell.clear();
            // A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
            if matches!(value, Value::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@'])) {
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
