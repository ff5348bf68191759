use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::App;
use crate::api::problem::Result;

#[derive(Serialize, ToSchema)]
pub struct Health {
    #[schema(example = "ok")]
    status: &'static str,
    version: &'static str,
}

const HEALTHY: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

/// Whether the process is alive
#[utoipa::path(get, path = "/healthz", tag = "service", responses((status = OK, description = "It is", body = Health)))]
pub async fn alive() -> Json<Health> {
    Json(HEALTHY)
}

/// Whether the default method has loaded and the database answers
#[utoipa::path(get, path = "/readyz", tag = "service", responses((status = OK, description = "Both hold", body = Health)))]
pub async fn ready(State(app): State<App>) -> Result<Json<Health>> {
    app.engine.scorer(app.main_method)?;
    app.store.check().await?;
    Ok(Json(HEALTHY))
}
