//! Query parameters that many routes share.

use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use serde::Deserialize;
use utoipa::IntoParams;

use super::App;
use super::problem::{Problem, Result};
use crate::analytics::{Analysis, CompanyFilter, Filter, Scope};
use crate::domain::MethodName;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MethodParam {
    #[serde(default)]
    #[param(inline)]
    pub method: MethodName,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct YearParam {
    /// Only this year.
    pub year: Option<i32>,
}

/// From the parameters of [`Scope`], [`Filter`] and [`CompanyFilter`], for a route that lists and does not count.
pub struct AnyDocuments(pub Analysis);

impl FromRequestParts<App> for AnyDocuments {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let Query::<Scope>(scope) = Query::try_from_uri(&parts.uri)?;
        let Query::<Filter>(filter) = Query::try_from_uri(&parts.uri)?;
        let Query::<CompanyFilter>(company_filter) = Query::try_from_uri(&parts.uri)?;
        let current_model = app.current_model(scope.method);
        let holdings = company_filter.holdings(&app.store).await?;
        Ok(Self(Analysis::new(app.panels.current().await?, scope, filter, company_filter, holdings, current_model)?))
    }
}

impl FromRequestParts<App> for Analysis {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Ok(AnyDocuments::from_request_parts(parts, app).await?.0.for_counts()?)
    }
}

/// An empty value is none, as a form sends it.
pub fn parsed<T, E: ToString>(name: &str, text: Option<String>, parse: fn(&str) -> Result<T, E>) -> Result<Option<T>> {
    let value = text.as_deref().filter(|text| !text.is_empty()).map(parse).transpose();
    value.map_err(|error| Problem::BadRequest(format!("{name}: {}", error.to_string())))
}
