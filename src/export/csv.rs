use std::fmt::Write;
use std::io::{Cursor, Read};

use anyhow::Result;

use super::{Sink, Value};
use crate::analytics::csv::inert;

pub struct Csv {
    writer: csv::Writer<Vec<u8>>,
    cell: String,
}

impl Csv {
    pub fn new(header: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(header)?;
        Ok(Self { writer, cell: String::new() })
    }
}

impl Sink for Csv {
    fn row(&mut self, cells: &mut dyn Iterator<Item = &Value>) -> Result<()> {
        for value in cells {
            self.cell.clear();
            match value {
                Value::Null => {}
                Value::Integer(number) => write!(self.cell, "{number}")?,
                // With an exponent where it is tiny, as a p-value can be.
                Value::Real(number) => write!(self.cell, "{number:?}")?,
                Value::Boolean(flag) => write!(self.cell, "{flag}")?,
                Value::Date(date) => write!(self.cell, "{date}")?,
                Value::Text(text) => self.cell.push_str(&inert(text)),
            }
            self.writer.write_field(&self.cell)?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    fn drain(&mut self) -> Result<Vec<u8>> {
        Ok(std::mem::replace(&mut self.writer, csv::Writer::from_writer(Vec::new())).into_inner()?)
    }

    fn finish(mut self: Box<Self>) -> Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(self.drain()?)))
    }
}
