use axum::body::Body;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Response};
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::analytics::{Analysis, ChangeFilter, CompanyFilter, FigureFilter, Filter, Scope, TargetFilter};
use crate::api::App;
use crate::api::output::Output;
use crate::api::params::{AnyDocuments, MethodParam};
use crate::api::problem::Result;
use crate::export::{Column, Dataset, Export, FileFormat, Rows, Table};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FileParams {
    /// Only the panel comes as xlsx.
    #[serde(default)]
    #[param(inline)]
    format: FileFormat,
}

/// The firm-year panel
#[utoipa::path(
    get, path = "/export/panel", operation_id = "export_panel", tag = "exports", params(FileParams, Scope, Filter, CompanyFilter),
    responses((status = OK, description = "A row for each counted filing", content(
        ("text/csv"), ("application/vnd.apache.parquet"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
    )))
)]
pub async fn panel(
    State(app): State<App>,
    Query(file): Query<FileParams>,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    download(&app, app.historian().settle(analysis).await?, Rows::Panel, file.format)
}

/// Every disclosure
#[utoipa::path(
    get, path = "/export/disclosures", operation_id = "export_disclosures", tag = "exports", params(FileParams, Scope, Filter, CompanyFilter),
    responses((status = OK, description = "A row for each disclosure of the counted filings", content(("text/csv"), ("application/vnd.apache.parquet"))))
)]
pub async fn disclosures(
    State(app): State<App>,
    Query(file): Query<FileParams>,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    download(&app, analysis, Rows::Disclosures, file.format)
}

/// Every target, year by year
#[utoipa::path(
    get, path = "/export/targets", operation_id = "export_targets", tag = "exports", params(FileParams, TargetFilter, Scope, Filter, CompanyFilter),
    responses((status = OK, description = "A row for each target and year, as it stood then", content(("text/csv"), ("application/vnd.apache.parquet"))))
)]
pub async fn targets(
    State(app): State<App>,
    Query(file): Query<FileParams>,
    Query(wanted): Query<TargetFilter>,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    download(&app, app.historian().settle(analysis).await?, Rows::Targets(wanted), file.format)
}

/// Every added, removed and reworded disclosure
#[utoipa::path(
    get, path = "/export/changes", operation_id = "export_changes", tag = "exports", params(FileParams, ChangeFilter, Scope, Filter, CompanyFilter),
    responses((status = OK, description = "A row for each change of the counted filings", content(("text/csv"), ("application/vnd.apache.parquet"))))
)]
pub async fn changes(
    State(app): State<App>,
    Query(file): Query<FileParams>,
    Query(wanted): Query<ChangeFilter>,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    wanted.check()?;
    download(&app, app.historian().settle(analysis).await?, Rows::Changes(wanted), file.format)
}

/// Every reported figure
#[utoipa::path(
    get, path = "/export/figures", operation_id = "export_figures", tag = "exports", params(FileParams, FigureFilter, Scope, CompanyFilter),
    responses((status = OK, description = "A row for each company, metric, basis and year", content(("text/csv"), ("application/vnd.apache.parquet"))))
)]
pub async fn figures(
    State(app): State<App>,
    Query(file): Query<FileParams>,
    Query(wanted): Query<FigureFilter>,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    download(&app, analysis, Rows::Figures(wanted), file.format)
}

/// A failure on the way breaks the connection, so that a part cannot pass for the whole.
fn download(app: &App, analysis: Analysis, rows: Rows, format: FileFormat) -> Result<Response> {
    let dataset = rows.dataset();
    let export = Export::new(analysis, rows, format)?;
    let media_type = match format {
        FileFormat::Csv => "text/csv; charset=utf-8",
        FileFormat::Parquet => "application/vnd.apache.parquet",
        FileFormat::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    };
    let headers = [
        ("content-type", media_type.to_owned()),
        ("content-disposition", format!("attachment; filename=\"sdglens-{dataset}.{format}\"")),
        ("pending-filings", export.basis.pending.to_string()),
        ("undated-filings", export.basis.undated.to_string()),
    ];
    let pieces = export.stream(app.store.clone())?.map_ok(|(bytes, _)| bytes);
    let pieces = pieces.inspect_err(|error| tracing::error!("an export broke off: {error:#}"));
    Ok((headers, Body::from_stream(pieces)).into_response())
}

#[derive(Serialize, ToSchema)]
pub struct Codebook {
    panel: Vec<Column>,
    disclosures: Vec<Column>,
    targets: Vec<Column>,
    changes: Vec<Column>,
    figures: Vec<Column>,
}

/// What each column of the exports means
#[utoipa::path(
    get, path = "/export/codebook", operation_id = "export_codebook", tag = "exports", params(MethodParam, Output),
    responses((status = OK, description = "In the order of the files", content((Codebook = "application/json"), (String = "text/csv"))))
)]
pub async fn codebook(
    Query(MethodParam { method }): Query<MethodParam>,
    Query(output): Query<Output>,
) -> Result<Response> {
    let [panel, disclosures, targets, changes, figures] = Dataset::ALL.map(|dataset| dataset.columns(method));
    let codebook = Codebook { panel, disclosures, targets, changes, figures };
    let Codebook { panel, disclosures, targets, changes, figures } = &codebook;
    let files = Dataset::ALL.into_iter().zip([panel, disclosures, targets, changes, figures]);
    let rows = files.flat_map(|(dataset, columns)| columns.iter().map(move |column| (dataset, column)));
    output.respond(&codebook, rows, || {
        Table::<(Dataset, &Column)>::new()
            .column("table", |(dataset, _)| dataset)
            .column("column_name", |(_, column)| &column.name)
            .column("column_type", |(_, column)| column.r#type)
            .column("column_description", |(_, column)| &column.description)
    })
}
