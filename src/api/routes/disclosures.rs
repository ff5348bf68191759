//! The evidence behind every count.

use axum::extract::{FromRequestParts, Path, Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::companies::CompanyPath;
use crate::analytics::evidence::{Evidence, Found, Wanted};
use crate::analytics::{Analysis, Basis, CompanyFilter, CountedFilings, Filter, Scope};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::{MOST_ROWS, Page, Paging};
use crate::api::params::{AnyDocuments, YearParam};
use crate::api::problem::{Problem, Result};
use crate::export::tables;

const MOST_CONTEXT: usize = 10;
const LONGEST_QUERY: usize = 500;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EvidenceParams {
    /// Words that must all occur, in any inflection. "Quotes" make a phrase, `or` gives a choice, and -word excludes.
    /// In a search by meaning, plain words.
    pub q: Option<String>,
    /// How many sentences to give either side: 1 by default, or 0 with `q`.
    #[param(maximum = 10)]
    context: Option<usize>,
    /// Only the sentence with this index, as on the map.
    pub index: Option<u32>,
}

#[derive(FromRequestParts)]
pub struct Listing {
    #[from_request(via(Query))]
    pub params: EvidenceParams,
    #[from_request(via(Query))]
    pub year: YearParam,
    #[from_request(via(Query))]
    pub paging: Paging,
    #[from_request(via(Query))]
    pub output: Output,
}

#[derive(Serialize, ToSchema)]
pub struct Disclosures {
    #[serde(flatten)]
    basis: Basis,
    /// On all pages. Null with `q` or `index`.
    total: Option<u64>,
    #[serde(flatten)]
    page: Page<Evidence>,
}

/// The sentences behind a company's counts
#[utoipa::path(
    get, path = "/companies/{cik}/disclosures", operation_id = "company_disclosures", tag = "evidence",
    params(CompanyPath, YearParam, Scope, Filter, EvidenceParams, Paging, Output),
    responses((status = OK, description = "The latest year first, then in the order of the text", content((Disclosures = "application/json"), (String = "text/csv"))))
)]
pub async fn of_company(
    State(app): State<App>,
    Path(path): Path<CompanyPath>,
    listing: Listing,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let analysis = analysis.in_year(listing.year.year)?;
    listing.respond(&app, &analysis, analysis.of_company(path.find(&analysis.panel)?)).await
}

/// The sentences behind the counts of many companies
#[utoipa::path(
    get, path = "/disclosures", operation_id = "disclosures", tag = "evidence",
    params(YearParam, Scope, Filter, CompanyFilter, EvidenceParams, Paging, Output),
    responses((status = OK, description = "The latest year first, then by CIK", content((Disclosures = "application/json"), (String = "text/csv"))))
)]
pub async fn list(State(app): State<App>, listing: Listing, AnyDocuments(analysis): AnyDocuments) -> Result<Response> {
    let analysis = analysis.in_year(listing.year.year)?;
    listing.respond(&app, &analysis, analysis.of_group(|_| true)).await
}

impl Listing {
    pub fn context(&self, default: usize) -> Result<usize> {
        match self.params.context.unwrap_or(default) {
            context @ ..=MOST_CONTEXT => Ok(context),
            context => Err(Problem::BadRequest(format!("context is {context}, and must be 0 to {MOST_CONTEXT}"))),
        }
    }

    async fn respond(&self, app: &App, analysis: &Analysis, selection: CountedFilings<'_>) -> Result<Response> {
        let Self { params: EvidenceParams { q, index, .. }, paging, output, .. } = self;
        let (words, context) = (q.as_deref(), self.context(usize::from(q.is_none()))?);
        if let Some(words) = words {
            check_words(app, words).await?;
        }
        let total = (q.is_none() && index.is_none()).then(|| analysis.count(&selection.counted));
        // One more than the page, to tell whether another follows.
        let count = paging.limit(output.format)?.min(MOST_ROWS) + 1;
        let wanted = Wanted { words, index: *index, after: paging.after()?, count };
        let found = wanted.find(&app.store, analysis, selection.filings()).await?;
        let Page { items, next } = paging.bounded_page(output.format, found, Found::key, "disclosures")?;
        let items = Evidence::quote(&app.store, analysis.scope.method, &items, words, context).await?;
        let body = Disclosures { basis: selection.basis, total, page: Page { items, next } };
        output.respond_page(&body, &body.page, tables::evidence)
    }
}

pub async fn check_words(app: &App, words: &str) -> Result<()> {
    if words.chars().count() > LONGEST_QUERY || words.contains('\0') {
        return Err(Problem::BadRequest(format!("the search (q) must be text of at most {LONGEST_QUERY} characters")));
    }
    if !app.store.is_searchable(words).await? {
        return Err(Problem::BadRequest(
            "the search (q) has no word to search for; the commonest, such as \"the\", are ignored".into(),
        ));
    }
    Ok(())
}
