//! The one table type, behind every CSV, research file and table of the report.

use anyhow::Result;

use super::csv;
use super::value::{Cell, Column, Value};

type Reader<'a, Row> = Box<dyn Fn(Row) -> Value + 'a>;

/// Columns, each of which reads its cell from a `Row` and takes its type from what it reads.
/// A row is a reference or a tuple of them, so that a column can borrow from it.
pub struct Table<'a, Row>(Vec<(Column, Reader<'a, Row>)>);

impl<Row> Default for Table<'_, Row> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'a, Row: Copy + 'a> Table<'a, Row> {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn column<T: Cell>(self, name: &str, read: impl Fn(Row) -> T + 'a) -> Self {
        self.described(name, "", read)
    }

    /// A column with its meaning, for the codebook.
    pub fn described<T: Cell>(mut self, name: &str, description: &str, read: impl Fn(Row) -> T + 'a) -> Self {
        let column = Column { name: name.into(), r#type: T::TYPE, description: description.into() };
        self.0.push((column, Box::new(move |row| read(row).value())));
        self
    }

    /// A column for each key, named after `prefix` and the key. `read` is also given the key's place.
    pub fn each<T: Cell>(
        self,
        prefix: &str,
        keys: impl IntoIterator<Item: ToString>,
        read: impl Fn(Row, usize) -> T + Copy + 'a,
    ) -> Self {
        let names = keys.into_iter().map(|key| prefixed(prefix, &key.to_string()));
        names.enumerate().fold(self, |table, (at, name)| table.column(&name, move |row| read(row, at)))
    }

    /// Adds the columns of a table of some part of the row, with `prefix` before their names.
    pub fn nest<Part: 'a>(
        mut self,
        prefix: &str,
        part: impl Fn(Row) -> Part + Copy + 'a,
        table: Table<'a, Part>,
    ) -> Self {
        for (column, read) in table.0 {
            let column = Column { name: prefixed(prefix, &column.name), ..column };
            self.0.push((column, Box::new(move |row| read(part(row)))));
        }
        self
    }

    /// As `nest`, with the names as they are.
    pub fn and<Part: 'a>(self, part: impl Fn(Row) -> Part + Copy + 'a, table: Table<'a, Part>) -> Self {
        self.nest("", part, table)
    }

    /// For a part that a row may lack, whose cells are then empty.
    pub fn optional(self) -> Table<'a, Option<Row>> {
        let mut table = Table::<Option<Row>>::new();
        for (column, read) in self.0 {
            table.0.push((column, Box::new(move |row: Option<Row>| row.map_or(Value::Null, &read))));
        }
        table
    }

    pub fn columns(&self) -> Vec<Column> {
        self.0.iter().map(|(column, _)| column.clone()).collect()
    }

    pub fn cells(&self, row: Row) -> Vec<Value> {
        self.0.iter().map(|(_, read)| read(row)).collect()
    }

    /// A whole file, with its header.
    pub fn csv(&self, rows: impl IntoIterator<Item = Row>) -> Result<Vec<u8>> {
        csv::file(Some(&self.columns()), rows.into_iter().map(|row| self.cells(row)))
    }

    /// Further lines of a file.
    pub fn csv_lines(&self, rows: impl IntoIterator<Item = Row>) -> Result<Vec<u8>> {
        csv::file(None, rows.into_iter().map(|row| self.cells(row)))
    }
}

fn prefixed(prefix: &str, name: &str) -> String {
    if prefix.is_empty() { name.into() } else { format!("{prefix}_{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::list;

    type Row<'a> = (&'a str, i64, Option<[f32; 2]>);

    fn table<'a>() -> Table<'a, Row<'a>> {
        let scores = Table::<[f32; 2]>::new().each("", ["E", "S"], |scores, at| scores[at]).column("all", list);
        Table::<Row>::new().column("text", |(text, ..)| text).column("change", |(_, change, _)| change).nest(
            "scores",
            |(.., scores)| scores,
            scores.optional(),
        )
    }

    #[test]
    fn formulas_stay_text_and_numbers_are_spelled_as_in_json() {
        let csv = table().csv([("=1+1", -2, Some([0.1, 5e-5])), ("a, b", 3, None)]).unwrap();
        let expected = "text,change,scores_E,scores_S,scores_all\n'=1+1,-2,0.1,0.00005,0.1;0.00005\n\"a, b\",3,,,\n";
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
    }

    #[test]
    fn a_column_has_the_type_of_what_it_reads() {
        let types: Vec<_> = table().columns().iter().map(|column| column.r#type.as_str()).collect();
        assert_eq!(types, ["text", "integer", "real", "real", "text"]);
    }
}
