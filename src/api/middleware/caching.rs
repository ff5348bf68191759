//! Sending less: ETags and compression.

use anyhow::Context;
use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{Extensions, HeaderMap, HeaderValue, Method, StatusCode, Version, header};
use axum::middleware::Next;
use axum::response::Response;
use axum_extra::headers::{ETag, HeaderMapExt, IfNoneMatch};
use sha2::{Digest, Sha256};
use tower_http::CompressionLevel;
use tower_http::compression::predicate::{NotForContentType, SizeAbove};
use tower_http::compression::{CompressionLayer, Predicate};

use crate::api::problem::Result;

/// A body that fits in one packet would arrive no sooner.
const PACKET_BYTES: u64 = 1400;

/// Streams as it goes. Parquet and Excel files are compressed already, and an error may yet be rewritten.
pub fn compression() -> CompressionLayer<impl Predicate> {
    let is_worth_it = SizeAbove::new(PACKET_BYTES).and(NotForContentType::const_new("application/vnd."));
    let is_success = |status: StatusCode, _: Version, _: &HeaderMap, _: &Extensions| status.is_success();
    CompressionLayer::new().quality(CompressionLevel::Precise(2)).compress_when(is_worth_it.and(is_success))
}

/// Tags a read with a hash of its body, and answers 304 to a client that has it. A streamed body gets no tag.
pub async fn tag(request: Request, next: Next) -> Result<Response> {
    let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
    let held = request.headers().typed_get::<IfNoneMatch>();
    let response = next.run(request).await;
    if !is_read || response.status() != StatusCode::OK || response.body().size_hint().exact().is_none() {
        return Ok(response);
    }
    let (mut parts, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.context("cannot read the response")?;
    // Weak, as it stands for the compressed forms too.
    let tag: ETag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&bytes)[..16])).parse().context("bad ETag")?;
    let is_held = held.is_some_and(|held| !held.precondition_passes(&tag));
    parts.headers.typed_insert(tag);
    parts.headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
    if !is_held {
        return Ok(Response::from_parts(parts, bytes.into()));
    }
    parts.status = StatusCode::NOT_MODIFIED;
    Ok(Response::from_parts(parts, Body::empty()))
}
