//! CSV from the same values as the JSON, so that the two cannot disagree.

use std::borrow::Cow;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

/// Each column is a path into a row's JSON, such as `by_goal/13`, and is headed `by_goal_13`.
pub struct Columns(Vec<String>);

impl Columns {
    pub fn new(paths: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self(paths.into_iter().map(|path| format!("/{}", path.as_ref())).collect())
    }

    /// A column for each value in `example`, under `prefix`.
    pub fn like(prefix: &str, example: &Value) -> Self {
        match example {
            Value::Object(fields) => {
                Self(fields.iter().flat_map(|(name, field)| Self::like(&format!("{prefix}/{name}"), field).0).collect())
            }
            _ => Self(vec![prefix.to_owned()]),
        }
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn header(&self) -> Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.0.iter().map(|path| path[1..].replace('/', "_")))?;
        Ok(writer.into_inner()?)
    }

    pub fn rows(&self, rows: impl IntoIterator<Item: Serialize>) -> Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in rows {
            // Through text, as `to_value` would give an f32 eight more digits.
            let row: Value = serde_json::from_slice(&serde_json::to_vec(&row)?)?;
            writer.write_record(self.0.iter().map(|path| row.pointer(path).map_or_else(String::new, cell)))?;
        }
        Ok(writer.into_inner()?)
    }
}

/// A value as bare text. A list is joined by semicolons, and an object in it stands for its first field.
pub fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Array(values) => values.iter().map(plain).collect::<Vec<_>>().join(";").into(),
        Value::Object(fields) => fields.values().next().map(plain).unwrap_or_default(),
        Value::Bool(_) | Value::Number(_) => value.to_string().into(),
    }
}

fn cell(value: &Value) -> String {
    let text = plain(value);
    if value.is_number() { text.into_owned() } else { inert(&text).into_owned() }
}

/// A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
pub fn inert(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn formulas_stay_text_and_negative_numbers_stay_numbers() {
        let row = json!({"text": "=1+1", "change": -2, "goals": [{"goal": 13}, {"goal": 7}], "by": {"E": null}});
        let columns = Columns::like("", &row);
        assert_eq!(columns.header().unwrap(), b"text,change,goals,by_E\n");
        assert_eq!(columns.rows([row]).unwrap(), b"'=1+1,-2,13;7,\n");
    }
}
