//! JSON or CSV.

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::paging::Page;
use super::problem::Result;
use crate::analytics::csv::Columns;
use crate::domain::named_enum;

named_enum! {
    #[derive(Default)]
    Format, "a format" {
        #[default]
        Json = "json",
        Csv = "csv",
    }
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Output {
    #[serde(default)]
    #[param(inline)]
    pub format: Format,
}

impl Output {
    /// `body` as JSON, or its `rows` as CSV.
    pub fn respond(
        self,
        body: &impl Serialize,
        rows: impl IntoIterator<Item: Serialize>,
        columns: impl FnOnce() -> Columns,
    ) -> Result<Response> {
        if self.format == Format::Json {
            return Ok(Json(body).into_response());
        }
        let columns = columns();
        Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], [columns.header()?, columns.rows(rows)?].concat())
            .into_response())
    }

    /// As `respond`, with the next cursor in a header too, as CSV has no place for it.
    pub fn respond_page(
        self,
        body: &impl Serialize,
        page: &Page<impl Serialize>,
        columns: impl FnOnce() -> Columns,
    ) -> Result<Response> {
        let next = page.next.as_deref().map(|cursor| [("next-cursor", cursor)]);
        Ok((next, self.respond(body, &page.items, columns)?).into_response())
    }
}
