use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, header};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::classify_table::{Classified, TableParams};
use crate::analytics::{Filter, Summary, Tally};
use crate::api::output::Output;
use crate::api::problem::{Problem, Result};
use crate::api::sentence_list::SentenceList;
use crate::api::{App, ScoredSentence};
use crate::document::{self, Document, ReadingNotes, Sentence};
use crate::domain::MethodName;
use crate::engine::{Priority, Scorer};
use crate::history::{PrintedFigure, read_figures};
use crate::ingest::KnownScores;
use crate::input;
use crate::method::{ClassifierInfo, Passage};
use crate::store::{Counts, Length};

/// A body up to this size is read in less time than it takes to hand it to another thread.
const SMALL_BODY: usize = 2 << 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ClassifyParams {
    #[param(inline)]
    method: Option<MethodName>,
    /// List the sentences that are not disclosures too.
    all: Option<bool>,
}

/// Either `text` or `sentences`. The query's parameters go before those here.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"text": "We plan to power all of our plants with renewable electricity by 2035."}))]
pub struct ClassifyRequest {
    /// Plain text, HTML or SGML.
    text: Option<String>,
    /// Each is scored as it is, and not split again.
    #[schema(value_type = Option<Vec<String>>)]
    sentences: Option<SentenceList>,
    method: Option<MethodName>,
    all: Option<bool>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Classification {
    pub method: MethodName,
    #[schema(example = "9f2c41d0")]
    pub model: String,
    /// Only under `paper`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classifier: Option<ClassifierInfo>,
    pub summary: Summary,
    #[serde(flatten)]
    pub notes: ReadingNotes,
    /// The disclosures or, with `all`, every sentence.
    pub sentences: Vec<ScoredSentence>,
    /// What it reports of the whole company, by metric, basis and year.
    pub figures: Vec<PrintedFigure>,
}

impl Classification {
    pub async fn of(document: Document, scorer: &Scorer, priority: Priority, all: bool) -> anyhow::Result<Self> {
        let figures = read_figures(&document, scorer, priority).await?;
        let figures = figures.iter().map(|(figure, source)| PrintedFigure::new(figure, source)).collect();
        let Document { sentences, notes, is_list, .. } = document;
        let alone = |sentence: &Sentence| Passage::new(None, &sentence.text);
        let passages = if is_list { sentences.iter().map(alone).collect() } else { Passage::all(&sentences) };
        Ok(Self { notes, figures, ..Self::of_passages(sentences, &passages, scorer, priority, all).await? })
    }

    pub async fn of_passages(
        sentences: Vec<Sentence>,
        passages: &[Passage],
        scorer: &Scorer,
        priority: Priority,
        all: bool,
    ) -> anyhow::Result<Self> {
        let scores = KnownScores::default().score(passages, scorer, priority).await?;
        let info = scorer.info();
        let tally =
            Tally::of(info.method, Length::of(&sentences), &Counts::of(&sentences, &scores), &Filter::default());
        let listed =
            sentences.into_iter().zip(&scores).enumerate().filter(|(_, (_, score))| all || score.disclosure.is_some());
        Ok(Self {
            method: info.method,
            model: info.model.clone(),
            classifier: info.classifier.clone(),
            summary: tally.summary(),
            notes: ReadingNotes::default(),
            figures: Vec::new(),
            sentences: listed
                .map(|(index, (sentence, score))| ScoredSentence::new(index, sentence, Some(score)))
                .collect(),
        })
    }
}

/// Score a text, a list of sentences, a table of texts, a filing or a PDF report, and store nothing
#[utoipa::path(
    post, path = "/classify", tag = "scoring", params(ClassifyParams, TableParams, Output),
    request_body(content((ClassifyRequest = "application/json"), (String = "text/plain"), (String = "text/csv"), (String = "text/html"), ("application/pdf"))),
    responses((status = OK, description = "The disclosures and their counts", content((Classified = "application/json"), (String = "text/csv"))))
)]
pub async fn classify(
    State(app): State<App>,
    Query(params): Query<ClassifyParams>,
    Query(table): Query<TableParams>,
    Query(output): Query<Output>,
    headers: HeaderMap,
    bytes: Bytes,
) -> Result<Response> {
    // Even the smallest PDF can take seconds.
    let is_small = bytes.len() <= SMALL_BODY && !document::is_pdf(&bytes);
    let (own_headers, body) = (headers.clone(), bytes.clone());
    if let Some(table) =
        run(&app, is_small, move || table.read(&own_headers, &body, is_json(&own_headers, &body))).await?
    {
        let scorer = app.engine.scorer(params.method.unwrap_or_default())?;
        let scored = table.score(&scorer, Priority::Request, params.all.unwrap_or_default()).await?;
        return run(&app, is_small, move || output.respond(&scored, &scored.rows, || scored.table(None))).await;
    }
    let (document, request) = run(&app, is_small, move || read(&headers, &bytes)).await?;
    let scorer = app.engine.scorer(params.method.or(request.method).unwrap_or_default())?;
    let all = params.all.or(request.all).unwrap_or_default();
    let result = Classification::of(document, &scorer, Priority::Request, all).await?;
    run(&app, is_small, move || {
        output.respond(&result, &result.sentences, || crate::export::tables::sentence(result.method))
    })
    .await
}

async fn run<T: Send + 'static>(
    app: &App,
    is_small: bool,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if is_small { work() } else { app.engine.run(Priority::Request, work).await? }
}

/// The document, and the rest of the request.
fn read(headers: &HeaderMap, bytes: &[u8]) -> Result<(Document, ClassifyRequest)> {
    if !is_json(headers, bytes) {
        return Ok((document::read(bytes)?, ClassifyRequest::default()));
    }
    let text = input::decode(bytes);
    let refuse = |cause: &dyn std::fmt::Display| {
        Problem::BadRequest(format!(
            r#"the body must be JSON like {{"text": "..."}} or {{"sentences": ["..."]}}: {cause}"#
        ))
    };
    if !text.trim_start().starts_with('{') {
        return Err(refuse(&"it is not an object"));
    }
    let mut request: ClassifyRequest = serde_json::from_str(&text).map_err(|error| refuse(&error))?;
    let document = match (request.text.take(), request.sentences.take()) {
        (Some(text), None) => document::read_text(&text)?,
        (None, Some(list)) => document::of_sentences(list.within_limits()?)?,
        (None, None) => return Err(refuse(&"it has neither")),
        (Some(_), Some(_)) => return Err(refuse(&"it has both")),
    };
    Ok((document, request))
}

/// A bare `curl -d` calls everything a form, so the text's own start counts too.
fn is_json(headers: &HeaderMap, bytes: &[u8]) -> bool {
    let text = input::decode(&bytes[..bytes.len().min(SMALL_BODY)]);
    let is_declared =
        headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
    is_declared || text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}
