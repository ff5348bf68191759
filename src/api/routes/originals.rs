use std::io::Read;

use anyhow::Context;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;

use super::filings::FilingPath;
use crate::api::App;
use crate::api::problem::{Problem, Result};

const PIECE_BYTES: u64 = 256 << 10;

/// The file as it came
///
/// It is always a download, and never a page: a filing's HTML could otherwise run with this server's origin.
#[utoipa::path(
    get, path = "/filings/{id}/original", operation_id = "filing_original", tag = "filings", params(FilingPath),
    responses((status = OK, description = "The bytes that the text was read from", content(("application/octet-stream"))))
)]
pub async fn download(State(app): State<App>, Path(path): Path<FilingPath>) -> Result<Response> {
    let (id, _) = path.locate(&app).await?;
    let (original, format) = app.store.original(id).await?.ok_or(Problem::NoOriginal(id))?;
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_LENGTH, original.size.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"filing-{id}.{}\"", format.extension())),
        (header::CONTENT_SECURITY_POLICY, "sandbox; default-src 'none'".into()),
    ];
    let mut file = original.open().context("cannot unpack the original")?;
    let pieces = std::iter::from_fn(move || {
        let mut piece = Vec::new();
        file.by_ref().take(PIECE_BYTES).read_to_end(&mut piece).map(|length| (length > 0).then_some(piece)).transpose()
    });
    Ok((headers, Body::from_stream(stream::iter(pieces))).into_response())
}
