//! Finding disclosures, by their words or their meaning.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::disclosures::{self, Disclosures, EvidenceParams, Listing, check_words};
use crate::analytics::evidence::Evidence;
use crate::analytics::{Analysis, Basis, Company, CompanyFilter, Filter, Scope};
use crate::api::App;
use crate::api::output::Output;
use crate::api::paging::Paging;
use crate::api::params::{AnyDocuments, YearParam};
use crate::api::problem::{Problem, Result};
use crate::domain::named_enum;
use crate::engine::Priority;
use crate::export::{Table, list, tables};
use crate::method::meaning::Embedder;
use crate::search::{Asked, Match, Words};
use crate::store::{self, FilingId};
use crate::train::labels::sentence_number;

named_enum! {
    Matching, "a way to match" { Words = "words", Meaning = "meaning" }
}

named_enum! {
    Grouping, "a grouping" { Company = "company" }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SearchParams {
    /// words (the default) lists all that have the words of `q`; meaning ranks those that are about what it says.
    #[serde(rename = "match")]
    #[param(inline)]
    matching: Option<Matching>,
    /// By meaning only: one item a company.
    #[param(inline)]
    group: Option<Grouping>,
    /// A disclosure to search by, in place of `q`: its filing's id and its index. It implies match=meaning.
    #[param(example = "17:40")]
    like: Option<String>,
}

/// By words; by meaning; by meaning with `group=company`.
#[derive(ToSchema, Serialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only documents the route")]
pub enum SearchResults {
    Words(Disclosures),
    Meaning(Ranked<RankedEvidence>),
    Companies(Ranked<RankedCompany>),
}

#[derive(Serialize, ToSchema)]
pub struct Ranked<T> {
    #[serde(flatten)]
    basis: Basis,
    /// Filings in scope that wait for their vectors, and were not searched. `pending` is at least this.
    without_vectors: u64,
    /// On all pages: at most 10,000 sentences, or any number of companies.
    total: usize,
    items: Vec<T>,
    /// The cursor of the next page; null on the last.
    next: Option<String>,
}

/// A sentence as its latest year has it.
#[derive(Serialize, ToSchema)]
pub struct RankedEvidence {
    #[serde(flatten)]
    evidence: Evidence,
    /// Its cosine with the query.
    similarity: f32,
    /// It has the query's words or names too, which lifts it.
    has_words: bool,
    /// Those in which the company has this sentence, within the filters.
    years: BTreeSet<i32>,
}

#[derive(Serialize, ToSchema)]
pub struct RankedCompany {
    company: Company,
    /// Its matches, each repeated one counted once.
    sentences: usize,
    years: BTreeSet<i32>,
    best: RankedEvidence,
}

/// Find disclosures by their words, or by their meaning
#[utoipa::path(
    get, path = "/search", operation_id = "search", tag = "evidence",
    params(EvidenceParams, SearchParams, YearParam, Scope, Filter, CompanyFilter, Paging, Output),
    responses((status = OK, description = "By words: the latest year first, then by CIK. By meaning: the best first", content((SearchResults = "application/json"), (String = "text/csv"))))
)]
pub async fn disclosures(
    State(app): State<App>,
    Query(params): Query<SearchParams>,
    listing: Listing,
    AnyDocuments(analysis): AnyDocuments,
) -> Result<Response> {
    let (analysis, q, like) = (analysis.in_all_kinds(), listing.params.q.as_deref(), params.like.as_deref());
    let refuse = |cause: &str| Err(Problem::BadRequest(cause.into()));
    match (params.matching.unwrap_or(if like.is_some() { Matching::Meaning } else { Matching::Words }), q, like) {
        (_, None, None) => refuse("give the words to find, as in q=water"),
        (_, Some(_), Some(_)) => refuse("give either q or like, not both"),
        (Matching::Words, ..) if like.is_some() || params.group.is_some() => {
            refuse("group and like need match=meaning")
        }
        (Matching::Words, ..) => disclosures::list(State(app), listing, AnyDocuments(analysis)).await,
        (Matching::Meaning, ..) if listing.params.index.is_some() => refuse("index needs match=words"),
        (Matching::Meaning, ..) => by_meaning(&app, &params, &listing, &analysis.in_year(listing.year.year)?).await,
    }
}

async fn by_meaning(app: &App, params: &SearchParams, listing: &Listing, analysis: &Analysis) -> Result<Response> {
    let (Listing { paging, output, .. }, context) = (listing, listing.context(0)?);
    // While the backbone downloads, the method says so.
    app.engine.scorer(app.main_method)?;
    let embedder = app.engine.embedder().await?;
    let asked = match &params.like {
        Some(place) => disclosure(app, analysis, place, embedder.clone()).await?,
        None => text(app, listing.params.q.clone().unwrap_or_default(), embedder.clone()).await?,
    };
    let selection = analysis.of_group(|_| true);
    let filings = selection.filings();
    let ranking = app.vectors.rank((analysis, &filings), &asked, embedder.space()).await?;
    let without_vectors = ranking.without_vectors;
    let basis = Basis { pending: selection.basis.pending.max(without_vectors), ..selection.basis };

    if params.group.is_none() {
        let matches = ranking.matches();
        let (total, page) = (matches.len(), paging.page(output.format, matches, Match::key)?);
        let items = quote(app, analysis, &page.items, &asked, context).await?;
        let body = Ranked { basis, without_vectors, total, items, next: page.next.clone() };
        return output.respond_rows(&body, &page, &body.items, RankedEvidence::table);
    }
    let companies = ranking.companies();
    let (total, page) = (companies.len(), paging.page(output.format, companies, |company| company.best.key())?);
    let best = quote(app, analysis, &Vec::from_iter(page.items.iter().map(|one| one.best)), &asked, context).await?;
    let items = page.items.iter().zip(best).map(|(one, best)| {
        let company = one.best.latest().counted.company.into();
        RankedCompany { company, sentences: one.sentences, years: one.years.clone(), best }
    });
    let body = Ranked { basis, without_vectors, total, items: items.collect(), next: page.next.clone() };
    output.respond_rows(&body, &page, &body.items, RankedCompany::table)
}

async fn text(app: &App, text: String, embedder: Arc<Embedder>) -> Result<Asked> {
    check_words(app, &text).await?;
    let words = Words::of(&text);
    Ok(Asked::Text(app.engine.run(Priority::Request, move || embedder.query(&text)).await??, words))
}

async fn disclosure(app: &App, analysis: &Analysis, place: &str, embedder: Arc<Embedder>) -> Result<Asked> {
    let parsed = place.split_once(':').and_then(|(id, index)| Some((id.parse().ok()?, index.parse().ok()?)));
    let (id, index): (FilingId, u32) = parsed.ok_or_else(|| {
        Problem::BadRequest(format!("like is {place:?}, and must be a filing's id and a sentence's index, as in 17:40"))
    })?;
    let owner =
        analysis.panel.companies().find(|company| company.filing(id).is_some_and(|own| own.is_first_registrant));
    let company = owner.ok_or_else(|| Problem::NoSuchFiling(id.to_string()))?.id;
    let found =
        app.store.disclosure_texts(analysis.scope.method, [(id, index)].into_iter(), None).await?.remove(&(id, index));
    let text =
        found.ok_or_else(|| Problem::NotFound(format!("filing {id} has no disclosure with the index {index}")))?.text;
    let digest = sentence_number(&text);
    let vectors = app.engine.run(Priority::Request, move || embedder.sentences([text.as_str()])).await??;
    Ok(Asked::Like(vectors[0], company, digest))
}

async fn quote(
    app: &App,
    analysis: &Analysis,
    matches: &[Match<'_>],
    asked: &Asked,
    context: usize,
) -> Result<Vec<RankedEvidence>> {
    let words = if let Asked::Text(_, words) = asked { Some(words.query.as_str()) } else { None };
    let found: Vec<_> = matches.iter().map(Match::latest).collect();
    let quotes = Evidence::quote(&app.store, analysis.scope.method, &found, words, context).await?;
    if quotes.len() != matches.len() {
        return Err(store::Error::Changed.into());
    }
    let ranked = |(one, evidence): (&Match, _)| RankedEvidence {
        evidence,
        similarity: (one.similarity() * 1000.0).round() / 1000.0,
        has_words: one.has_words(),
        years: one.years(),
    };
    Ok(matches.iter().zip(quotes).map(ranked).collect())
}

impl RankedEvidence {
    fn table<'a>() -> Table<'a, &'a Self> {
        Table::<&Self>::new()
            .and(|one| &one.evidence, tables::evidence())
            .column("similarity", |one| one.similarity)
            .column("has_words", |one| one.has_words)
            .column("years", |one| list(one.years.iter().copied()))
    }
}

impl RankedCompany {
    fn table<'a>() -> Table<'a, &'a Self> {
        Table::<&Self>::new()
            .nest("company", |one| &one.company, tables::company())
            .column("sentences", |one| one.sentences as i64)
            .column("years", |one| list(one.years.iter().copied()))
            .nest("best", |one| &one.best, RankedEvidence::table())
    }
}
