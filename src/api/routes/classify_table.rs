//! `POST /classify` with a table of texts for its body.

use axum::http::{HeaderMap, header};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::problem::{Problem, Result};
use crate::api::{Classification, ScoredTable, SplitTable};
use crate::document::ReadError;
use crate::input::{NoTextColumn, TableHints, TableTooLarge};

const MEDIA_TYPES: [&str; 3] = ["text/csv", "application/csv", "text/tab-separated-values"];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TableParams {
    /// For a table: the column to score, if it is not called `text`, `sentence` or the like.
    text_column: Option<String>,
}

/// A table gets `rows`, and any other text `sentences`.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum Classified {
    Text(Classification),
    Table(ScoredTable),
}

impl TableParams {
    /// `None` if the body is no table.
    pub fn read(self, headers: &HeaderMap, bytes: &[u8], is_json: bool) -> Result<Option<SplitTable>> {
        let text_column = self.text_column.filter(|name| !name.is_empty());
        let media_type = headers.get(header::CONTENT_TYPE).map(|kind| kind.as_bytes().to_ascii_lowercase());
        let is_declared = media_type.is_some_and(|kind| MEDIA_TYPES.iter().any(|csv| kind.starts_with(csv.as_bytes())));
        match text_column {
            None if is_json => Ok(None),
            Some(_) if is_json => Err(Problem::BadRequest("text_column is for a body that is CSV, not JSON".into())),
            _ => SplitTable::read(bytes, &TableHints { is_declared, text_column }).map_err(problem),
        }
    }
}

fn problem(error: anyhow::Error) -> Problem {
    match error.downcast_ref() {
        Some(NoTextColumn::NoHeader) => Problem::BadTable(error),
        Some(NoTextColumn::Unnamed(_)) => {
            Problem::NoTextColumn(error, r#"name one with text_column=, or send prose as {"text": "..."}"#)
        }
        Some(_) => Problem::NoTextColumn(error, "name one with text_column="),
        None if error.is::<TableTooLarge>() || error.is::<ReadError>() => Problem::TooLarge(error.to_string()),
        None => Problem::BadTable(error),
    }
}
