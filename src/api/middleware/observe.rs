//! A log line and metrics for each request, and its id on all that is logged meanwhile.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use metrics::{counter, histogram};
use tower_http::request_id::RequestId;
use tracing::{Instrument, Span};

/// The status that proxies log when the client left before the answer.
const CLIENT_LEFT: u16 = 499;
const LOGGED_CHARACTERS: usize = 200;
/// Asked every few seconds by machines.
const QUIET_ROUTES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

/// Records itself when dropped, so that a cancelled request counts too.
struct Visit {
    span: Span,
    /// These two are labels, so clients must not be able to make new values up.
    method: &'static str,
    route: Option<MatchedPath>,
    status: Option<StatusCode>,
    start: Instant,
}

/// The query is left out, as a client may have put its key there.
pub async fn observe(request: Request, next: Next) -> Response {
    let id = request.extensions().get::<RequestId>().and_then(|id| id.header_value().to_str().ok());
    let (method, path) = (method_name(request.method()), cut(request.uri().path()));
    // At this level the id shows beside an error however little else is logged.
    let span = tracing::error_span!("request", request_id = id.map(cut), method, path);
    let route = request.extensions().get().cloned();
    let mut visit = Visit { span: span.clone(), method, route, status: None, start: Instant::now() };
    let response = next.run(request).instrument(span).await;
    visit.status = Some(response.status());
    response
}

impl Drop for Visit {
    fn drop(&mut self) {
        let (status, time) = (self.status.map_or(CLIENT_LEFT, u16::from), self.start.elapsed());
        let route = self.route.as_ref().map_or("other", MatchedPath::as_str);
        let labels = [("method", self.method.to_owned()), ("route", route.to_owned()), ("status", status.to_string())];
        counter!("sdglens_http_requests_total", &labels).increment(1);
        histogram!("sdglens_http_request_duration_seconds", &labels[..2]).record(time);
        let milliseconds = time.as_micros() as f64 / 1000.0;
        if QUIET_ROUTES.contains(&route) {
            tracing::debug!(parent: &self.span, status, milliseconds, "answered");
        } else {
            tracing::info!(parent: &self.span, status, milliseconds, "answered");
        }
    }
}

fn method_name(method: &Method) -> &'static str {
    ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
        .into_iter()
        .find(|name| method == name)
        .unwrap_or("other")
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(LOGGED_CHARACTERS)]
}
