use axum::Json;
use axum::extract::{Query, State};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::App;
use crate::api::format::Format;
use crate::api::paging::{Page, Paging};
use crate::api::problem::Result;
use crate::domain::MethodName;
use crate::encoder::Download;
use crate::engine::Unavailable;
use crate::method::MethodInfo;

#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum MethodStatus {
    Ready(MethodInfo),
    Loading(Absence),
    Failed(Absence),
    NotLoaded(Absence),
}

#[derive(Serialize, ToSchema)]
pub struct Absence {
    method: MethodName,
    reason: String,
    /// What a loading method waits for, if that is a download.
    #[serde(skip_serializing_if = "Option::is_none")]
    download: Option<Download>,
}

/// The methods: each one's model, or why it cannot score
#[utoipa::path(
    get, path = "/methods", operation_id = "methods", tag = "service", params(Paging),
    responses((status = OK, description = "The default first", body = Page<MethodStatus>))
)]
pub async fn list(State(app): State<App>, Query(paging): Query<Paging>) -> Result<Json<Page<MethodStatus>>> {
    let status = |method| match app.engine.scorer(method) {
        Ok(scorer) => MethodStatus::Ready(scorer.info().clone()),
        Err(cause) => {
            let absence = Absence { method, reason: cause.to_string(), download: None };
            match cause {
                Unavailable::Loading(_, download) => MethodStatus::Loading(Absence { download, ..absence }),
                Unavailable::Retrying(..) | Unavailable::Failed(..) | Unavailable::Search(_) => {
                    MethodStatus::Failed(absence)
                }
                Unavailable::NotLoaded(_) => MethodStatus::NotLoaded(absence),
            }
        }
    };
    Ok(Json(paging.page(Format::Json, MethodName::ALL, |&method| method)?.map(status)))
}
