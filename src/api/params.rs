//! Query parameters that many routes share.

use std::sync::Arc;

use axum::extract::{FromRequestParts, MatchedPath, Query, Request, State};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa::openapi::path::ParameterIn;
use utoipa::openapi::{OpenApi, RefOr};

use super::problem::{Problem, Result};
use super::{App, spec};
use crate::analytics::{Analysis, Filter, Sample, Scope};
use crate::domain::MethodName;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MethodParam {
    #[serde(default)]
    #[param(inline)]
    pub method: MethodName,
}

/// A mistyped filter must not pass for no filter. A route takes what its OpenAPI annotation lists, and no more.
pub async fn refuse_unknown(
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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct YearParam {
    /// Only this year.
    pub year: Option<i32>,
}

/// From the parameters of [`Scope`], [`Filter`] and [`Sample`].
impl FromRequestParts<App> for Analysis {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Query::<Scope>(scope) = Query::try_from_uri(&parts.uri)?;
        let Query::<Filter>(filter) = Query::try_from_uri(&parts.uri)?;
        let Query::<Sample>(sample) = Query::try_from_uri(&parts.uri)?;
        let current_model = app.current_model(scope.method);
        Ok(Self::new(app.panels.current().await?, scope, filter, sample, current_model)?)
    }
}
