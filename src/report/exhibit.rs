use anyhow::Result;

use crate::export::{Column, ColumnType, Table, Value, csv};

/// A table with its rows, to show in the page and write as CSV.
pub struct Exhibit {
    /// Ends the name of its CSV file.
    pub name: &'static str,
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Value>>,
    /// False for the points of a chart, which are too many to read.
    pub is_shown: bool,
}

impl Exhibit {
    /// `columns` adds to an empty table of the rows' type.
    pub fn new<'a, Row: Copy + 'a>(
        name: &'static str,
        title: impl Into<String>,
        rows: impl IntoIterator<Item = Row>,
        columns: impl FnOnce(Table<'a, Row>) -> Table<'a, Row>,
    ) -> Self {
        let table = columns(Table::new());
        let rows = rows.into_iter().map(|row| table.cells(row)).collect();
        Self { name, title: title.into(), columns: table.columns(), rows, is_shown: true }
    }

    pub fn hidden(self) -> Self {
        Self { is_shown: false, ..self }
    }

    pub fn csv(&self) -> Result<Vec<u8>> {
        csv::file(Some(&self.columns), &self.rows)
    }

    pub fn is_text(&self, column: usize) -> bool {
        self.columns[column].r#type == ColumnType::Text
    }

    /// Rounded for reading. A year has no separator, and a p-value keeps its order of magnitude.
    pub fn shown(&self, column: usize, value: &Value) -> String {
        let name = &self.columns[column].name;
        match value {
            Value::Null if name == "reason" => String::new(),
            Value::Null => "–".into(),
            Value::Integer(number) if name == "year" => number.to_string(),
            Value::Integer(number) => grouped(number.unsigned_abs()),
            Value::Real(number) if name == "p" && *number < 0.001 => format!("{number:.1e}"),
            Value::Real(number) if name == "p" => format!("{number:.3}"),
            Value::Real(number) => format!("{number:.2}"),
            other => other.to_string(),
        }
    }
}

pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}
