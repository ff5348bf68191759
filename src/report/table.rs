use anyhow::Result;

use crate::export::{Csv, Sink, Value};

/// Shown in the page, and written as CSV.
pub struct Table {
    /// Ends the name of its CSV file.
    pub name: &'static str,
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    /// False for the points of a chart, which are too many to read.
    pub is_shown: bool,
}

/// Cells of any types.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::export::Value::from($cell)),*] };
}
pub(super) use row;

impl Table {
    pub fn new(
        name: &'static str,
        title: impl Into<String>,
        header: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item = Vec<Value>>,
    ) -> Self {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Self { name, title: title.into(), header, rows: rows.into_iter().collect(), is_shown: true }
    }

    pub fn hidden(self) -> Self {
        Self { is_shown: false, ..self }
    }

    pub fn csv(&self) -> Result<Vec<u8>> {
        let mut csv = Csv::new(&self.header)?;
        self.rows.iter().try_for_each(|row| csv.row(&mut row.iter()))?;
        csv.drain()
    }

    pub fn is_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Value::Text(_)))
    }

    /// Rounded for reading. A year has no separator, and a p-value keeps its order of magnitude.
    pub fn shown(&self, column: usize, value: &Value) -> String {
        let name = &self.header[column];
        match value {
            Value::Null if name == "reason" => String::new(),
            Value::Null => "–".into(),
            Value::Integer(number) if name == "year" => number.to_string(),
            Value::Integer(number) => grouped(number.unsigned_abs()),
            Value::Real(number) if name == "p" && *number < 0.001 => format!("{number:.1e}"),
            Value::Real(number) if name == "p" => format!("{number:.3}"),
            Value::Real(number) => format!("{number:.2}"),
            Value::Boolean(flag) => flag.to_string(),
            Value::Date(date) => date.to_string(),
            Value::Text(text) => text.clone(),
        }
    }
}

pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}
