//! Typed columns and cells, which every file format takes.

use chrono::NaiveDate;
use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::named_enum;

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

macro_rules! values_from {
    ($($type:ty => $variant:ident $convert:expr),+ $(,)?) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant($convert(value))
            }
        }
    )+};
}

values_from! {
    i64 => Integer i64::from,
    i32 => Integer i64::from,
    u16 => Integer i64::from,
    u32 => Integer i64::from,
    u64 => Integer u64::cast_signed,
    usize => Integer |count| count as i64,
    f64 => Real f64::from,
    bool => Boolean bool::from,
    NaiveDate => Date NaiveDate::from,
    String => Text String::from,
    &str => Text String::from,
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
