use std::io::{Read, Seek};

use anyhow::Result;
use chrono::Datelike;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::sink::Sink;
use super::value::{Column, Value, plain};

/// Rows go to a temporary file, which is zipped into another at the end.
pub struct Xlsx {
    workbook: Workbook,
    date: Format,
    rows: u32,
    columns: u16,
}

impl Xlsx {
    /// With the sheets `panel`, `codebook` and `about`.
    pub fn new(columns: &[Column]) -> Result<Self> {
        let (mut workbook, bold) = (Workbook::new(), Format::new().set_bold());
        let panel = workbook.add_worksheet_with_constant_memory()?.set_name("panel")?.set_freeze_panes(1, 2)?;
        for (at, column) in (0..).zip(columns) {
            let width = if column.name == "company" { 36 } else { column.name.len().max(9) + 3 };
            panel.set_column_width(at, width as f64)?.write_string_with_format(0, at, &column.name, &bold)?;
        }
        let codebook = workbook.add_worksheet().set_name("codebook")?;
        codebook.write_row_with_format(0, 0, ["name", "type", "description"], &bold)?;
        for (row, column) in (1..).zip(columns) {
            codebook.write_row(row, 0, [&column.name, column.r#type.as_str(), &column.description])?;
        }
        codebook.autofit();
        Ok(Self { workbook, date: Format::new().set_num_format("yyyy-mm-dd"), rows: 0, columns: columns.len() as u16 })
    }
}

impl Sink for Xlsx {
    fn row(&mut self, cells: &mut dyn Iterator<Item = &Value>) -> Result<()> {
        self.rows += 1;
        let (sheet, row) = (self.workbook.worksheet_from_index(0)?, self.rows);
        for (at, cell) in (0..).zip(cells) {
            match cell {
                Value::Null => continue,
                &Value::Integer(number) => sheet.write_number(row, at, number as f64),
                &Value::Real(number) => sheet.write_number(row, at, number),
                &Value::Boolean(flag) => sheet.write_boolean(row, at, flag),
                Value::Date(date) => {
                    let date = ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8)?;
                    sheet.write_datetime_with_format(row, at, date, &self.date)
                }
                // Never a formula, whatever it starts with.
                Value::Text(text) => sheet.write_string(row, at, text),
            }?;
        }
        Ok(())
    }

    fn drain(&mut self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }

    fn finish(mut self: Box<Self>, stamp: &serde_json::Value) -> Result<Box<dyn Read + Send>> {
        let about = self.workbook.add_worksheet().set_name("about")?.set_column_width(0, 14)?;
        for (row, (name, value)) in (0..).zip(stamp.as_object().into_iter().flatten()) {
            about.write_row(row, 0, [name.as_str(), &plain(value)])?;
        }
        self.workbook.worksheet_from_index(0)?.autofilter(0, 0, self.rows, self.columns - 1)?;
        let mut file = tempfile::tempfile()?;
        self.workbook.save_to_writer(&mut file)?;
        file.rewind()?;
        Ok(Box::new(file))
    }
}
