use std::sync::Arc;

use axum::extract::{MatchedPath, Query, Request, State};
use axum::middleware::Next;
use axum::response::Response;
use utoipa::openapi::path::ParameterIn;
use utoipa::openapi::{OpenApi, RefOr};

use crate::api::problem::{Problem, Result};
use crate::api::spec;

/// A mistyped filter must not pass for no filter. A route takes what its OpenAPI annotation lists, and no more.
pub async fn refuse(
    State(document): State<Arc<OpenApi>>,
    route: MatchedPath,
    Query(given): Query<Vec<(String, String)>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    if let Some(operation) = spec::operation(&document, request.method(), route.as_str()) {
        let known = operation.parameters.iter().flatten().filter_map(|parameter| match parameter {
            RefOr::T(parameter) if parameter.parameter_in == ParameterIn::Query => Some(parameter.name.as_str()),
            _ => None,
        });
        let known: Vec<_> = known.collect();
        if let Some((name, _)) = given.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            return Err(Problem::BadRequest(format!("unknown parameter {name:?}; this route takes {known}")));
        }
    }
    Ok(next.run(request).await)
}
