mod history;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::companies::CompanyPath;
use crate::analytics::{Analysis, Basis, Company, Filter, Scope, list as comma_list};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::{Problem, Result};
use crate::api::texts::{Packed, YearFiling, passes};
use crate::method::ScoredText;
use crate::targets::{Names, Target, TargetStatus, follow};
use history::TargetHistory;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TargetParams {
    /// Any of stated, restated, changed and not_restated, in the latest filing.
    #[serde(default, deserialize_with = "comma_list")]
    #[param(value_type = Option<String>)]
    status: Vec<TargetStatus>,
    /// Only those that some year's change made weaker or, if false, that none did.
    weakened: Option<bool>,
}

impl TargetParams {
    fn admits(&self, target: &Target) -> bool {
        (self.status.is_empty() || self.status.contains(&target.status()))
            && self.weakened.is_none_or(|weakened| weakened == target.is_weakened())
    }
}

#[derive(Serialize, ToSchema)]
pub struct Targets {
    company: Company,
    #[serde(flatten)]
    basis: Basis,
    /// The filings that were read.
    years: Vec<YearFiling>,
    #[serde(flatten)]
    page: Page<TargetHistory>,
}

/// A company's own targets, year by year
#[utoipa::path(
    get, path = "/companies/{cik}/targets", operation_id = "company_targets", tag = "changes",
    params(CompanyPath, TargetParams, Scope, Filter, Paging, Output),
    responses((status = OK, description = "In the order in which they were first stated; CSV has a row for each target and year", content((Targets = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Query(params): Query<TargetParams>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let stored = path.find(&analysis.panel)?;
    let selection = analysis.of_company(stored);
    let years: Vec<_> = selection.counted.iter().map(YearFiling::from).collect();
    let (company, basis) = (Company::from(stored), selection.basis);
    let packed = Packed::load_all(&app, &years, basis.method).await?;
    let work = move |analysis: &Analysis| {
        let texts = packed.into_iter().map(Packed::unpack).collect::<Result<Vec<_>>>()?;
        let names = Names::new(company.name.as_deref(), &company.tickers);
        let targets = follow(&texts, &names).map_err(|error| Problem::BadRequest(error.to_string()))?;
        let wanted = (1..)
            .zip(targets)
            .filter(|(_, target)| params.admits(target) && is_wanted(target, &texts, &analysis.filter));
        let page = paging.page(output.format, wanted, |&(id, _)| id)?;
        let page = page.map(|(id, target)| TargetHistory::new(id, target, &years, &texts));
        let body = Targets { company, basis, years, page };
        let rows = Page {
            items: body.page.items.iter().flat_map(TargetHistory::rows).collect(),
            next: body.page.next.clone(),
        };
        output.respond_page(&body, &rows, TargetHistory::table)
    };
    app.analyse(analysis, work).await
}

/// A target passes whole if any sentence that states it does, so that a filter never makes a year look silent.
fn is_wanted(target: &Target, texts: &[ScoredText], filter: &Filter) -> bool {
    target.sentences().any(|(filing, index)| {
        let text = &texts[filing];
        passes(text, index, filter) || !filter.needs_disclosure() && filter.passes_item(text.sentences[index].item)
    })
}
