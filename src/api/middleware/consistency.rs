//! An answer is of one moment. A read that meets a filing which has just changed starts again.

use axum::body::Body;
use axum::extract::Request;
use axum::http::Method;
use axum::middleware::Next;
use axum::response::Response;

use crate::api::problem::ProblemType;

const TRIES: usize = 5;

pub async fn repeat_if_changed(request: Request, next: Next) -> Response {
    if !matches!(*request.method(), Method::GET | Method::HEAD) {
        return next.run(request).await;
    }
    let (parts, _) = request.into_parts();
    for _ in 1..TRIES {
        let response = next.clone().run(Request::from_parts(parts.clone(), Body::empty())).await;
        if response.extensions().get() != Some(&ProblemType::Changed) {
            return response;
        }
    }
    next.run(Request::from_parts(parts, Body::empty())).await
}
