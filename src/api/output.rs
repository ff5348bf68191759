//! JSON or CSV.

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::format::Format;
use super::paging::Page;
use super::problem::Result;
use crate::export::Table;

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Output {
    #[serde(default)]
    #[param(inline)]
    pub format: Format,
}

impl Output {
    /// `body` as JSON, or its `rows` as CSV.
    pub fn respond<'a, Row: Copy + 'a>(
        self,
        body: &impl Serialize,
        rows: impl IntoIterator<Item = Row>,
        table: impl FnOnce() -> Table<'a, Row>,
    ) -> Result<Response> {
        if self.format == Format::Json {
            return Ok(Json(body).into_response());
        }
        Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], table().csv(rows)?).into_response())
    }

    /// As `respond`, with the next cursor in a header too, as CSV has no place for it.
    pub fn respond_page<'a, T>(
        self,
        body: &impl Serialize,
        page: &'a Page<T>,
        table: impl FnOnce() -> Table<'a, &'a T>,
    ) -> Result<Response> {
        self.respond_rows(body, page, &page.items, table)
    }

    /// For a page whose items have several rows each.
    pub fn respond_rows<'a, T, Row: Copy + 'a>(
        self,
        body: &impl Serialize,
        page: &Page<T>,
        rows: impl IntoIterator<Item = Row>,
        table: impl FnOnce() -> Table<'a, Row>,
    ) -> Result<Response> {
        let next = page.next.as_deref().map(|cursor| [("next-cursor", cursor)]);
        Ok((next, self.respond(body, rows, table)?).into_response())
    }
}
