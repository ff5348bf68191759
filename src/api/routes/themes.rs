use axum::extract::Query;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::Result;
use crate::domain::{Goal, Pillar, Theme};
use crate::export::{Table, list as one_cell};

#[derive(Serialize, ToSchema)]
pub struct ThemeInfo {
    theme: Theme,
    name: &'static str,
    /// The first goal of its disclosures.
    goal: Goal,
    /// The United Nations' targets that it bears on.
    #[schema(example = json!(["13.2"]))]
    un_targets: Vec<&'static str>,
    pillar: Pillar,
}

/// The 41 themes, with their goals, UN targets and pillars
#[utoipa::path(
    get, path = "/themes", operation_id = "themes", tag = "service", params(Paging, Output),
    responses((status = OK, description = "The themes, by goal", content((Page<ThemeInfo> = "application/json"), (String = "text/csv"))))
)]
pub async fn list(Query(paging): Query<Paging>, Query(output): Query<Output>) -> Result<Response> {
    let page = paging.page(output.format, Theme::ALL, |&theme| theme)?.map(|theme| ThemeInfo {
        theme,
        name: theme.name(),
        goal: theme.goal(),
        un_targets: theme.un_targets().collect(),
        pillar: theme.pillar(),
    });
    output.respond_page(&page, &page, || {
        Table::<&ThemeInfo>::new()
            .column("theme", |info| info.theme)
            .column("name", |info| info.name)
            .column("goal", |info| info.goal)
            .column("un_targets", |info| one_cell(info.un_targets.iter().copied()))
            .column("pillar", |info| info.pillar)
    })
}
