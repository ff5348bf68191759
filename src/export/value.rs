//! Typed cells, which every file format takes.

use std::fmt;

use chrono::NaiveDate;
use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::{Accession, Cik, CompanyId, Goal, Named, named_enum};

named_enum! {
    ColumnType, "a type" { Integer = "integer", Real = "real", Boolean = "boolean", Date = "date", Text = "text" }
}

/// A line of the codebook.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = CodebookColumn)]
pub struct Column {
    pub name: String,
    pub r#type: ColumnType,
    pub description: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Null,
    Integer(i64),
    Real(f64),
    Boolean(bool),
    Date(NaiveDate),
    Text(String),
}

/// As JSON spells it, less the quotes, so that a CSV file and its JSON agree to the digit. Null is empty.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => Ok(()),
            Self::Integer(number) => number.fmt(f),
            Self::Real(number) => serde_json::Number::from_f64(*number).map_or(Ok(()), |number| number.fmt(f)),
            Self::Boolean(flag) => flag.fmt(f),
            Self::Date(date) => date.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// What a column can read.
pub trait Cell {
    const TYPE: ColumnType;

    fn value(self) -> Value;
}

macro_rules! cells {
    ($($type:ty => $variant:ident $convert:expr),+ $(,)?) => {$(
        impl Cell for $type {
            const TYPE: ColumnType = ColumnType::$variant;

            fn value(self) -> Value {
                Value::$variant($convert(self))
            }
        }
    )+};
}

cells! {
    i64 => Integer i64::from,
    i32 => Integer i64::from,
    u16 => Integer i64::from,
    u32 => Integer i64::from,
    u64 => Integer u64::cast_signed,
    usize => Integer |count| count as i64,
    Cik => Integer Cik::get,
    CompanyId => Text |id: CompanyId| id.to_string(),
    Goal => Integer |goal: Goal| goal.number().into(),
    f64 => Real f64::from,
    f32 => Real widened,
    bool => Boolean bool::from,
    NaiveDate => Date NaiveDate::from,
    String => Text String::from,
    &String => Text String::from,
    &str => Text String::from,
    &Accession => Text Accession::to_string,
}

impl<T: Named> Cell for T {
    const TYPE: ColumnType = ColumnType::Text;

    fn value(self) -> Value {
        Value::Text(self.to_string())
    }
}

impl<T: Cell> Cell for Option<T> {
    const TYPE: ColumnType = T::TYPE;

    fn value(self) -> Value {
        self.map_or(Value::Null, T::value)
    }
}

/// Through its decimal digits, as a cast would turn 0.1 into 0.10000000149.
fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

/// Several values in one cell, separated by semicolons.
pub fn list(values: impl IntoIterator<Item: Cell>) -> String {
    values.into_iter().map(|one| one.value().to_string()).collect::<Vec<_>>().join(";")
}

/// A JSON value as a person reads it: text with no quotes, and a list separated by semicolons.
pub fn plain(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(values) => list(values.iter().map(plain)),
        other => other.to_string(),
    }
}
