use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::analytics::{Analysis, Basis, Company, CompanyYear, Filter, Industry, Panel, Scope};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::problem::Result;
use crate::domain::{CompanyId, YearBasis};
use crate::export::{Table, tables};
use crate::store::{StoredCompany, StoredFiling};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CompanyPath {
    /// A CIK, with or without leading zeros, a ticker in any letter case, or the id of a company with no CIK.
    #[param(example = "AAPL")]
    pub cik: String,
}

impl CompanyPath {
    pub fn find<'a>(&self, panel: &'a Panel) -> Result<&'a StoredCompany> {
        Ok(panel.require(&self.cik)?)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Search {
    /// A CIK, a ticker, or words of a name.
    #[serde(default)]
    q: String,
}

#[derive(Serialize, ToSchema)]
pub struct CompanyOverview {
    #[serde(flatten)]
    company: Company,
    /// How many are stored, amendments included.
    filings: usize,
    /// The fiscal year of the earliest.
    first_year: Option<i32>,
    last_year: Option<i32>,
    /// The SIC groups that it is in, from the narrowest to its division.
    industries: Vec<NamedIndustry>,
    /// The companies whose earlier filings count as its own.
    predecessors: Vec<CompanyId>,
}

#[derive(Serialize, ToSchema)]
pub struct NamedIndustry {
    code: String,
    name: &'static str,
}

impl From<&StoredCompany> for CompanyOverview {
    fn from(company: &StoredCompany) -> Self {
        let year = |filing: &StoredFiling| filing.year(YearBasis::Fiscal);
        let (first_year, last_year) = (company.filings.first().and_then(year), company.filings.last().and_then(year));
        let named = |industry: Industry| NamedIndustry { code: industry.to_string(), name: industry.name() };
        let industries = Industry::around(company.sic).map(named).collect();
        let (filings, predecessors) = (company.filings.len(), company.predecessors.clone());
        Self { company: company.into(), filings, first_year, last_year, industries, predecessors }
    }
}

#[derive(Serialize, ToSchema)]
pub struct CompanyTrend {
    company: Company,
    #[serde(flatten)]
    basis: Basis,
    years: Vec<CompanyYear>,
}

/// Look up companies
#[utoipa::path(
    get, path = "/companies", operation_id = "companies", tag = "companies", params(Search, Paging, Output),
    responses((status = OK, description = "The best match first", content((Page<CompanyOverview> = "application/json"), (String = "text/csv"))))
)]
pub async fn list(
    State(app): State<App>,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
) -> Result<Response> {
    let panel = app.panels.current().await?;
    let respond = move || {
        let page = paging.page(output.format, panel.search(&search.q), |(rank, _)| rank.clone())?;
        let page = page.map(|(_, company)| CompanyOverview::from(company));
        output.respond_page(&page, &page, || {
            Table::<&CompanyOverview>::new()
                .and(|one| &one.company, tables::company())
                .column("filings", |one| one.filings)
                .column("first_year", |one| one.first_year)
                .column("last_year", |one| one.last_year)
        })
    };
    tokio::task::block_in_place(respond)
}

/// One company
#[utoipa::path(
    get, path = "/companies/{cik}", operation_id = "company", tag = "companies", params(CompanyPath),
    responses((status = OK, description = "The company", body = CompanyOverview))
)]
pub async fn one(State(app): State<App>, Path(path): Path<CompanyPath>) -> Result<Json<CompanyOverview>> {
    Ok(Json(path.find(&*app.panels.current().await?)?.into()))
}

/// A company, year by year
#[utoipa::path(
    get, path = "/companies/{cik}/trend", operation_id = "company_trend", tag = "trends", params(CompanyPath, Scope, Filter, Output),
    responses((status = OK, description = "One filing a year", content((CompanyTrend = "application/json"), (String = "text/csv"))))
)]
pub async fn trend(
    Path(path): Path<CompanyPath>,
    Query(output): Query<Output>,
    analysis: Analysis,
) -> Result<Response> {
    let company = path.find(&analysis.panel)?;
    let selection = analysis.of_company(company);
    let years = selection.counted.iter().map(|counted| CompanyYear::new(&analysis, counted)).collect();
    let trend = CompanyTrend { company: company.into(), basis: selection.basis, years };
    output.respond(&trend, &trend.years, || tables::company_year(analysis.scope.method))
}
