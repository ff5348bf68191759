use axum::extract::Query;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::Result;
use crate::domain::{Class, Goal, Pillar};
use crate::export::Table;

#[derive(Serialize, ToSchema)]
pub struct GoalInfo {
    goal: Goal,
    name: &'static str,
    /// The United Nations' full wording.
    statement: &'static str,
    class: Class,
    pillar: Pillar,
}

/// The 17 goals, with their classes and pillars
#[utoipa::path(
    get, path = "/goals", operation_id = "goals", tag = "service", params(Paging, Output),
    responses((status = OK, description = "The goals", content((Page<GoalInfo> = "application/json"), (String = "text/csv"))))
)]
pub async fn list(Query(paging): Query<Paging>, Query(output): Query<Output>) -> Result<Response> {
    let page = paging.page(output.format, Goal::all(), |&goal| goal)?.map(|goal| GoalInfo {
        goal,
        name: goal.short_name(),
        statement: goal.statement(),
        class: goal.class(),
        pillar: goal.pillar(),
    });
    output.respond_page(&page, &page, || {
        Table::<&GoalInfo>::new()
            .column("goal", |info| info.goal)
            .column("name", |info| info.name)
            .column("statement", |info| info.statement)
            .column("class", |info| info.class)
            .column("pillar", |info| info.pillar)
    })
}
