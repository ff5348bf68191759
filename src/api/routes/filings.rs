use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::analytics::{Company, Filing, Filter, Summary, Tally, is_pending};
use crate::api::output::Output;
use crate::api::paging::{Page, Paging};
use crate::api::params::MethodParam;
use crate::api::problem::{Problem, Result};
use crate::api::{App, ScoredSentence};
use crate::document::{ReadingNotes, Sentence};
use crate::domain::{CompanyId, MethodName, YearBasis};
use crate::method::{ClassifierInfo, MethodInfo, Score};
use crate::store::{FilingId, Traits};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct FilingPath {
    /// A filing's id or accession number.
    id: String,
}

impl FilingPath {
    pub fn of(id: FilingId) -> Self {
        Self { id: id.to_string() }
    }

    /// The filing's id and its companies, the first registrant first.
    pub async fn locate(&self, app: &App) -> Result<(FilingId, Vec<CompanyId>)> {
        app.store.locate(&self.id.parse()?).await?.ok_or_else(|| self.not_found())
    }

    pub fn not_found(&self) -> Problem {
        Problem::NoSuchFiling(self.id.clone())
    }
}

/// Whose scores a filing is shown with.
#[derive(Serialize, ToSchema)]
pub struct ScoredBy {
    method: MethodName,
    /// Null if the method has not scored the filing.
    model: Option<String>,
    /// Only under `paper`.
    #[serde(skip_serializing_if = "Option::is_none")]
    classifier: Option<ClassifierInfo>,
    /// 1 if the filing waits to be scored by the current model, or else 0.
    pending: u8,
}

impl ScoredBy {
    fn new(app: &App, method: MethodName, model: Option<&MethodInfo>) -> Self {
        Self {
            method,
            model: model.map(|info| info.model.clone()),
            classifier: model.and_then(|info| info.classifier.clone()),
            pending: is_pending(model, app.current_model(method).as_deref()).into(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct FilingDetail {
    #[serde(flatten)]
    filing: Filing,
    /// The first registrant first.
    companies: Vec<Company>,
    fiscal_year: Option<i32>,
    aligned_year: Option<i32>,
    filed_year: Option<i32>,
    /// Only where it is known, as for a transition period.
    period_start: Option<NaiveDate>,
    /// The version of the reader that gave its sentences.
    reader: i16,
    /// In dollars, from the cover page.
    public_float: Option<f64>,
    sentences: u32,
    words: u32,
    #[serde(flatten)]
    notes: ReadingNotes,
    #[serde(flatten)]
    scored_by: ScoredBy,
    /// Null if the method has not scored the filing.
    summary: Option<Summary>,
}

/// One filing, with its counts
#[utoipa::path(
    get, path = "/filings/{id}", operation_id = "filing", tag = "filings", params(FilingPath, MethodParam, Filter),
    responses((status = OK, description = "The filing", body = FilingDetail))
)]
pub async fn one(
    State(app): State<App>,
    Path(path): Path<FilingPath>,
    Query(MethodParam { method }): Query<MethodParam>,
    Query(filter): Query<Filter>,
) -> Result<Json<FilingDetail>> {
    filter.check(method)?;
    FilingDetail::new(&app, &path, method, &filter).await.map(Json)
}

impl FilingDetail {
    pub async fn new(app: &App, path: &FilingPath, method: MethodName, filter: &Filter) -> Result<Self> {
        let (id, ids) = path.locate(app).await?;
        let panel = app.panels.current().await?;
        let held: Vec<_> = ids.into_iter().filter_map(|company| panel.filing(company, id)).collect();
        let &(_, filing) = held.first().ok_or_else(|| path.not_found())?;
        let scored = filing.scored(method);
        Ok(Self {
            filing: Filing::new(filing),
            companies: held.iter().map(|&(company, _)| company.into()).collect(),
            fiscal_year: filing.year(YearBasis::Fiscal),
            aligned_year: filing.year(YearBasis::Aligned),
            filed_year: filing.year(YearBasis::Filed),
            period_start: filing.period.start,
            reader: filing.reader,
            public_float: filing.public_float,
            sentences: filing.length.sentences,
            words: filing.length.words,
            notes: app.store.reading_notes(id).await?.ok_or_else(|| path.not_found())?,
            scored_by: ScoredBy::new(app, method, scored.map(|scored| &*scored.model)),
            summary: scored.map(|scored| Tally::of(method, filing.length, &scored.counts, filter).summary()),
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SentenceParams {
    /// False lists only the disclosures, as does a filter on goal, theme, class, pillar or kind.
    #[param(default = true)]
    all: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct FilingSentences {
    #[serde(flatten)]
    scored_by: ScoredBy,
    #[serde(flatten)]
    page: Page<ScoredSentence>,
}

/// A filing's sentences, with their scores
#[utoipa::path(
    get, path = "/filings/{id}/sentences", operation_id = "filing_sentences", tag = "filings",
    params(FilingPath, MethodParam, SentenceParams, Filter, Paging, Output),
    responses((status = OK, description = "In the order of the text", content((FilingSentences = "application/json"), (String = "text/csv"))))
)]
pub async fn sentences(
    State(app): State<App>,
    Path(path): Path<FilingPath>,
    Query(MethodParam { method }): Query<MethodParam>,
    Query(params): Query<SentenceParams>,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
    Query(output): Query<Output>,
) -> Result<Response> {
    filter.check(method)?;
    let (id, _) = path.locate(&app).await?;
    let stored = app.store.text(id, method).await?.ok_or_else(|| path.not_found())?;
    let scored_by = ScoredBy::new(&app, method, stored.scored.as_ref().map(|(info, _)| info));
    let scores = stored.scored.map(|(_, scores)| scores.unpack()).transpose()?.unwrap_or_default();
    let listed = stored.text.unpack()?.into_iter().enumerate();
    let listed = listed.filter(|(index, sentence)| is_listed(sentence, scores.get(*index), &filter, &params));
    let page = paging.page(output.format, listed, |&(index, _)| index)?;
    let page = page.map(|(index, sentence)| ScoredSentence::new(index, sentence, scores.get(index)));
    let body = FilingSentences { scored_by, page };
    output.respond_page(&body, &body.page, || crate::export::tables::sentence(method))
}

fn is_listed(sentence: &Sentence, score: Option<&Score>, filter: &Filter, params: &SentenceParams) -> bool {
    match score.and_then(|score| score.disclosure.as_ref()) {
        Some(disclosure) => filter.passes(Traits::of(sentence.item, disclosure)),
        None => params.all.unwrap_or(true) && !filter.needs_disclosure() && filter.passes_item(sentence.item),
    }
}
