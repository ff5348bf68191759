mod history;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::companies::CompanyPath;
use crate::analytics::{Basis, Company, Counted, Filter, Scope, list as comma_list};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::AnyDocuments;
use crate::api::problem::{Problem, Result};
use crate::api::texts::{Packed, YearFiling, passes};
use crate::domain::DocumentKind;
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
    /// The filings that were read, by kind and then year.
    years: Vec<YearFiling>,
    /// Those with many unread pages, and those that another version of the reader read than the latest of their kind.
    left_out: Vec<YearFiling>,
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
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let analysis = analysis.in_all_kinds();
    let stored = path.find(&analysis.panel)?;
    let selection = analysis.of_company(stored);
    let (years, left_out) = comparable(selection.counted);
    let (company, basis) = (Company::from(stored), selection.basis);
    let packed = Packed::load_all(&app, &years, basis.method).await?;
    let texts = packed.into_iter().map(Packed::unpack).collect::<Result<Vec<_>>>()?;
    let names = Names::new(company.name.as_deref(), &company.tickers);
    let (mut targets, mut start) = (Vec::new(), 0);
    for own in years.chunk_by(|a, b| is_one_series(a.filing.document, b.filing.document)) {
        let own_texts = &texts[start..start + own.len()];
        start += own.len();
        let followed = follow(own_texts, &names, own[0].filing.document)
            .map_err(|error| Problem::BadRequest(error.to_string()))?;
        targets.extend(followed.into_iter().map(|target| (target, own, own_texts)));
    }
    let wanted = (1..)
        .zip(targets)
        .filter(|(_, (target, _, texts))| params.admits(target) && is_wanted(target, texts, &analysis.filter));
    let page = paging.page(output.format, wanted, |&(id, _)| id)?;
    let page = page.map(|(id, (target, years, texts))| TargetHistory::new(id, target, years, texts));
    let body = Targets { company, basis, years, left_out, page };
    let rows =
        Page { items: body.page.items.iter().flat_map(TargetHistory::rows).collect(), next: body.page.next.clone() };
    output.respond_page(&body, &rows, TargetHistory::table)
}

/// Silence is judged like with like, and a press release says nothing of the targets that it leaves out.
fn is_one_series(a: DocumentKind, b: DocumentKind) -> bool {
    a == b && a != DocumentKind::Other
}

/// The filings to follow targets through, and the rest.
fn comparable(mut counted: Vec<Counted>) -> (Vec<YearFiling>, Vec<YearFiling>) {
    counted.sort_by_key(|one| one.filing.document);
    let (mut years, mut left_out) = (Vec::new(), Vec::new());
    for series in counted.chunk_by(|a, b| is_one_series(a.filing.document, b.filing.document)) {
        // The first is silent on nothing.
        let is_whole = |at: usize| at == 0 || !series[at].is_partly_unread();
        let latest = &series[(0..series.len()).rfind(|&at| is_whole(at)).unwrap_or_default()];
        for (at, one) in series.iter().enumerate() {
            let is_comparable = is_whole(at) && (std::ptr::eq(one, latest) || one.is_read_like(latest));
            if is_comparable { &mut years } else { &mut left_out }.push(one.into());
        }
    }
    (years, left_out)
}

/// A target passes whole if any sentence that states it does, so that a filter never makes a year look silent.
fn is_wanted(target: &Target, texts: &[ScoredText], filter: &Filter) -> bool {
    target.sentences().any(|(filing, index)| {
        let text = &texts[filing];
        passes(text, index, filter) || !filter.needs_disclosure() && filter.passes_item(text.sentences[index].item)
    })
}
