//! A request's body, within the size of a filing.

use axum::body::{Body, HttpBody};
use axum::http::{HeaderMap, header};
use futures_util::TryStreamExt;

use super::problem::{Problem, Result};
use crate::filing::{MAX_BYTES, ReadError};

/// A body that declares too great a length is refused before any of it is read.
pub async fn read(headers: &HeaderMap, body: Body) -> Result<Vec<u8>> {
    if headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        return Err(Problem::Multipart);
    }
    if body.size_hint().lower() > MAX_BYTES as u64 {
        return Err(ReadError::TooLarge.into());
    }
    let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
    let broken = |error| Problem::BadRequest(format!("the body broke off: {error}"));
    while let Some(chunk) = chunks.try_next().await.map_err(broken)? {
        if bytes.len() + chunk.len() > MAX_BYTES {
            return Err(ReadError::TooLarge.into());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
