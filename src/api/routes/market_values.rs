use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::App;
use crate::api::problem::{Problem, Result};
use crate::engine::Priority;
use crate::ingest::{MarketValueTable, UploadReport};

/// About two million rows: every listed company's month ends for thirty years.
const MAX_MEGABYTES: usize = 64;

/// Supply market values, in place of the cover pages' public floats
///
/// A row replaces the company's value for the same date, and other values stay. One bad row refuses the whole file.
#[utoipa::path(
    put, path = "/market-values", operation_id = "put_market_values", tag = "size",
    request_body(content = String, content_type = "text/csv", description = "Columns company (a CIK, ticker or name), date and value (in dollars)",
                 example = "company,date,value\nEXMPL,2024-12-31,1250000000\n"),
    responses((status = OK, description = "What was stored and skipped", body = UploadReport))
)]
pub async fn put(State(app): State<App>, bytes: Bytes) -> Result<Json<UploadReport>> {
    if bytes.len() > MAX_MEGABYTES << 20 {
        return Err(Problem::TooLarge(format!("the table is over {MAX_MEGABYTES} MB; send it in parts")));
    }
    let panel = app.panels.current().await?;
    let read = move || MarketValueTable::read(&bytes, &panel);
    let upload = app.engine.run(Priority::Request, read).await?.map_err(Problem::BadTable)?;
    app.store.save_market_values(&upload.values).await?;
    Ok(Json(upload.report))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Owner {
    /// Only this company's: a CIK or ticker.
    company: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct DeletedMarketValues {
    deleted: usize,
}

/// Remove the supplied market values
#[utoipa::path(
    delete, path = "/market-values", operation_id = "delete_market_values", tag = "size", params(Owner),
    responses((status = OK, description = "How many figures there were", body = DeletedMarketValues))
)]
pub async fn delete(State(app): State<App>, Query(owner): Query<Owner>) -> Result<Json<DeletedMarketValues>> {
    let panel = app.panels.current().await?;
    // Figures can be held for a CIK that has no filing.
    let id = owner.company.map(|name| name.parse().or_else(|_| panel.require(&name).map(|company| company.id)));
    Ok(Json(DeletedMarketValues { deleted: app.store.delete_market_values(id.transpose()?).await? }))
}
