//! Joining a company to the one that it took over from.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::analytics::BadQuestion;
use crate::api::App;
use crate::api::problem::{Problem, Result};
use crate::domain::Cik;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SuccessionPath {
    /// The later company's CIK or ticker. It must have a stored filing, or have been synced.
    cik: String,
    /// The earlier company's CIK.
    predecessor: String,
}

impl SuccessionPath {
    /// The predecessor first.
    async fn ciks(&self, app: &App) -> Result<(Cik, Cik)> {
        // Until the two are joined, the stored holder of the ticker is often the predecessor.
        let successor = match app.store.listed_company(&self.cik).await? {
            Some(cik) => Some(cik),
            None => app.panels.current().await?.find(&self.cik).and_then(|company| company.id.cik()),
        };
        Ok((self.predecessor.parse()?, successor.ok_or_else(|| BadQuestion::NoSuchCompany(self.cik.clone()))?))
    }
}

/// Count a predecessor's earlier filings as the company's own
#[utoipa::path(
    put, path = "/companies/{cik}/predecessors/{predecessor}", operation_id = "join_predecessor", tag = "companies",
    params(SuccessionPath), responses((status = NO_CONTENT, description = "The two are joined"))
)]
pub async fn join(State(app): State<App>, Path(path): Path<SuccessionPath>) -> Result<StatusCode> {
    let (predecessor, successor) = path.ciks(&app).await?;
    app.panels.current().await?.require(&path.predecessor)?;
    app.store.join_companies(predecessor, successor).await??;
    Ok(StatusCode::NO_CONTENT)
}

/// Count the two apart again
#[utoipa::path(
    delete, path = "/companies/{cik}/predecessors/{predecessor}", operation_id = "part_predecessor", tag = "companies",
    params(SuccessionPath), responses((status = NO_CONTENT, description = "The two are apart"))
)]
pub async fn part(State(app): State<App>, Path(path): Path<SuccessionPath>) -> Result<StatusCode> {
    let (predecessor, successor) = path.ciks(&app).await?;
    if !app.store.part_companies(predecessor, successor).await? {
        return Err(Problem::NotFound(format!("{predecessor} is not a predecessor of {successor}")));
    }
    Ok(StatusCode::NO_CONTENT)
}
