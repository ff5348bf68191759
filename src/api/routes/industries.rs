use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::analytics::{Analysis, Basis, CompanyFilter, Filter, Industry, IndustryInfo, IndustryTotals, Scope, Year};
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::YearParam;
use crate::api::problem::{Problem, Result};
use crate::export::tables;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Level {
    /// List SIC groups of this many digits in place of divisions.
    #[param(minimum = 2, maximum = 4)]
    digits: Option<u8>,
}

#[derive(Serialize, ToSchema)]
pub struct Industries {
    #[serde(flatten)]
    basis: Basis,
    #[serde(flatten)]
    page: Page<IndustryTotals>,
}

/// Industries side by side
#[utoipa::path(
    get, path = "/industries", operation_id = "industries", tag = "trends",
    params(Level, YearParam, Scope, Filter, CompanyFilter, Paging, Output),
    responses((status = OK, description = "Totals over the years, means per filing, and shares of each class", content((Industries = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    Query(Level { digits }): Query<Level>,
    Query(YearParam { year }): Query<YearParam>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    if let Some(digits) = digits.filter(|digits| !(2..=4).contains(digits)) {
        return Err(Problem::BadRequest(format!("digits is {digits}, and must be 2, 3 or 4")));
    }
    let analysis = analysis.in_year(year)?;
    let selection = analysis.of_group(|_| true);
    let all = IndustryTotals::all(&analysis, &selection, digits);
    let key = |one: &IndustryTotals| (digits.is_none().then_some(one.info.division), one.info.code.clone());
    let industries = Industries { basis: selection.basis, page: paging.page(output.format, all, key)? };
    output.respond_page(&industries, &industries.page, || tables::industry(analysis.scope.method))
}

#[derive(Serialize, ToSchema)]
pub struct IndustryTrend {
    industry: IndustryInfo,
    #[serde(flatten)]
    basis: Basis,
    years: Vec<Year>,
}

/// An industry, year by year
#[utoipa::path(
    get, path = "/industries/{code}/trend", operation_id = "industry_trend", tag = "trends",
    params(("code" = String, Path, description = "A division, or a SIC code of 2, 3 or 4 digits", example = "MF"), Scope, Filter, CompanyFilter, Output),
    responses((status = OK, description = "Totals, and means per filing", content((IndustryTrend = "application/json"), (String = "text/csv"))))
)]
pub async fn trend(Path(code): Path<String>, Query(output): Query<Output>, analysis: Analysis) -> Result<Response> {
    let industry: Industry = code.parse()?;
    let selection = analysis.of_group(|company| industry.has(company));
    let info = IndustryInfo::new(industry, selection.by_company().count());
    let trend = IndustryTrend { industry: info, years: Year::all(&analysis, &selection), basis: selection.basis };
    output.respond(&trend, &trend.years, || tables::year(analysis.scope.method))
}
