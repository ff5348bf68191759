use axum::extract::{FromRequestParts, Path, Query, State};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::companies::CompanyPath;
use crate::analytics::{Analysis, Basis, Company, CompanyFilter, Filter, FoundTarget, Scope, TargetFilter};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::{AnyDocuments, YearParam};
use crate::api::problem::{Problem, Result};
use crate::domain::DocumentKind;
use crate::engine::Priority;
use crate::export::tables;
use crate::history::{Packed, TargetHistory, YearFiling, comparable, follow_all};
use crate::method::Passage;
use crate::store::{self, FollowedTarget, Quotes, StoredCompany};
use crate::targets::{Retreat, give_keys};

#[derive(FromRequestParts)]
pub struct Listing {
    #[from_request(via(Query))]
    wanted: TargetFilter,
    #[from_request(via(Query))]
    paging: Paging,
    #[from_request(via(Query))]
    output: Output,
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

#[derive(Serialize, ToSchema)]
pub struct MarketTargets {
    #[serde(flatten)]
    basis: Basis,
    /// On all pages.
    total: usize,
    #[serde(flatten)]
    page: Page<CompanyTarget>,
}

#[derive(Serialize, ToSchema)]
pub struct CompanyTarget {
    company: Company,
    #[serde(flatten)]
    target: TargetHistory,
}

/// A company's own targets, year by year
#[utoipa::path(
    get, path = "/companies/{cik}/targets", operation_id = "company_targets", tag = "changes",
    params(CompanyPath, TargetFilter, Scope, Filter, Paging, Output),
    responses((status = OK, description = "In the order in which they were first stated; CSV has a row for each target and year", content((Targets = "application/json"), (String = "text/csv"))))
)]
pub async fn of_company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    Listing { wanted, paging, output }: Listing,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let mut analysis = analysis.in_all_kinds();
    let panel = analysis.panel.clone();
    let company = path.find(&panel)?;
    let selection = analysis.of_company(company);
    let (years, left_out) = comparable(selection.counted.clone());
    // Whatever kinds are asked for, a target that moved to another must not pass for a retreat.
    analysis.scope.document = DocumentKind::ALL.into();
    let (followed, quotes) = follow(&app, &analysis, company).await?;
    let found = analysis.targets_among(&followed, &selection.counted).into_iter().filter(|found| wanted.admits(found));
    let page = paging.page(output.format, found, |found| found.id)?;
    let page =
        Page { items: TargetHistory::of_all(&app.store, &analysis, &page.items, &quotes).await?, next: page.next };
    let body = Targets { company: company.into(), basis: selection.basis, years, left_out, page };
    let rows = body.page.items.iter().flat_map(TargetHistory::rows);
    output.respond_rows(&body, &body.page, rows, tables::company_targets)
}

/// Through the filings in scope alone, and with the keys of the stored history.
async fn follow(app: &App, analysis: &Analysis, company: &StoredCompany) -> Result<(Vec<FollowedTarget>, Quotes)> {
    let (method, (years, _)) = (analysis.scope.method, comparable(analysis.of_company(company).counted));
    if company.waits_for_history(method) {
        app.historian().derive(analysis.panel.clone(), company.id, method).await?;
    }
    let packed = Packed::load_all(&app.store, &years, method).await?;
    let keys = app.store.target_keys(company.id, method).await?;
    let mut texts = packed.into_iter().map(Packed::unpack).collect::<store::Result<Vec<_>>>()?;
    for (_, text) in years.iter().zip(&mut texts).filter(|(year, _)| !year.is_tagged) {
        let scorer = app.engine.scorer(app.main_method)?;
        let pledges = scorer.pledges(Passage::all(&text.sentences), Priority::Request).await?;
        text.scores.iter_mut().zip(pledges).for_each(|(score, pledges)| score.targets = pledges);
    }
    let texts: Vec<_> = texts.iter().collect();
    let targets = follow_all(&Vec::from_iter(years.iter().zip(texts.iter().copied())));
    let mut targets = targets.map_err(|error| Problem::BadRequest(error.to_string()))?;
    give_keys(&mut targets, company.id, &keys);
    let quotes = Quotes::new(targets.iter().flat_map(|target| target.citations()), &texts);
    Ok((targets.into_iter().map(|target| FollowedTarget::new(target, &texts)).collect(), quotes))
}

/// The targets of many companies
///
/// Each is as it stood at its company's last filing in scope, with all of its earlier years.
#[utoipa::path(
    get, path = "/targets", operation_id = "targets", tag = "changes",
    params(TargetFilter, YearParam, Scope, Filter, CompanyFilter, Paging, Output),
    responses((status = OK, description = "The gravest retreats first, then by company; CSV has a row for each target and year", content((MarketTargets = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    State(app): State<App>,
    Query(YearParam { year }): Query<YearParam>,
    Listing { wanted, paging, output }: Listing,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let analysis = app.historian().settle(analysis.in_all_kinds().in_year(year)?).await?;
    let selection = analysis.of_group(|_| true).awaiting_histories();
    let mut found: Vec<_> = selection.by_company().flat_map(|own| analysis.targets(own)).collect();
    found.retain(|found| wanted.admits(found));
    let key = |found: &FoundTarget| {
        (found.retreats().min().map_or(Retreat::ALL.len(), |gravest| gravest as usize), found.company.id, found.id)
    };
    found.sort_by_cached_key(key);
    let total = found.len();
    let page = paging.bounded_page(output.format, found, key, "targets")?;
    let targets = TargetHistory::quote(&app.store, &analysis, &page.items).await?;
    let page = page.zip(targets, |found, target| CompanyTarget { company: found.company.into(), target });
    let body = MarketTargets { basis: selection.basis, total, page };
    let rows = body.page.items.iter().flat_map(|one| one.target.rows().map(|row| (&one.company, row)));
    output.respond_rows(&body, &body.page, rows, tables::market_targets)
}
