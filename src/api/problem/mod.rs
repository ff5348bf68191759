//! Every error, as `application/problem+json`.

mod problem_type;
mod refusal;
mod rejection;

use std::time::Duration;

use axum::extract::rejection::QueryRejection;
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use utoipa::ToSchema;

pub use problem_type::ProblemType;

use crate::analytics::BadQuestion;
use crate::document::{Proposal, ReadError};
use crate::domain::Invalid;
use crate::engine::Unavailable;
use crate::{edgar, ingest, store};

pub const MEDIA_TYPE: &str = "application/problem+json";
const RETRY_SECONDS: u32 = 5;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0}")]
    BadRequest(String),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("{}", rejection::reworded(&.0.body_text()))]
    Query(#[from] QueryRejection),
    #[error(transparent)]
    OwnPredecessor(#[from] store::OwnPredecessor),
    #[error("this server needs its API key, as `Authorization: Bearer KEY` or `X-API-Key: KEY`")]
    NoKey,
    #[error("{0}")]
    Forbidden(String),
    #[error("{0}")]
    NotFound(String),
    #[error("this route does not take {0}; the Allow header lists what it takes")]
    WrongMethod(Method),
    #[error("{0}")]
    JobEnded(String),
    #[error("there is no route {0}; /docs lists them")]
    NoSuchRoute(String),
    #[error("no stored filing has the id or accession number {0}")]
    NoSuchFiling(String),
    #[error("the original of filing {0} was not kept; sync it, or import or upload the file again")]
    NoOriginal(i64),
    #[error(transparent)]
    Question(#[from] BadQuestion),
    #[error("{}", refusal::detail(.0))]
    NotStored(#[from] ingest::Refusal),
    #[error("this server was started without a User-Agent, and {}", edgar::Error::NoUserAgent)]
    NoUserAgent,
    #[error("EDGAR has not told the ticker's company in time; try again later, or give the CIK")]
    EdgarBusy,
    #[error(transparent)]
    Edgar(#[from] edgar::Error),
    #[error("the server is busy: its queue of {0} is full; try again shortly")]
    Busy(&'static str),
    #[error("the server or its database is too busy to answer within {} seconds; try again later", .0.as_secs())]
    Overdue(Duration),
    #[error("the body stopped arriving, or came too slowly")]
    TooSlow,
    #[error("{0}")]
    TooLarge(String),
    #[error("send the file itself as the body, not a multipart form: curl --data-binary @FILE")]
    Multipart,
    #[error("{0:#}")]
    BadTable(anyhow::Error),
    /// With its remedy.
    #[error("{0}; {1}")]
    NoTextColumn(anyhow::Error, &'static str),
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error(transparent)]
    Method(#[from] Unavailable),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("{0:#}")]
    Internal(#[from] anyhow::Error),
}

/// RFC 9457.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemBody {
    r#type: ProblemType,
    title: &'static str,
    status: u16,
    /// The cause and, where there is one, the remedy.
    detail: String,
    /// Only where `detail` names parameters as the remedy: the cause alone, for a front end that offers remedies of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
    /// Only for a file that lacks its kind, company or year.
    #[serde(skip_serializing_if = "Option::is_none")]
    proposal: Option<Proposal>,
}

impl Problem {
    fn kind(&self) -> ProblemType {
        match self {
            Self::BadRequest(_)
            | Self::OwnPredecessor(_)
            | Self::Invalid(_)
            | Self::Query(_)
            | Self::Question(BadQuestion::Invalid(_)) => ProblemType::BadRequest,
            Self::NoKey => ProblemType::NoKey,
            Self::Forbidden(_) => ProblemType::Forbidden,
            Self::NoSuchRoute(_) => ProblemType::NoSuchRoute,
            Self::Question(BadQuestion::NoSuchCompany(_)) | Self::Edgar(edgar::Error::UnknownTicker(_)) => {
                ProblemType::NoSuchCompany
            }
            Self::Question(BadQuestion::NoSuchWatchlist(_)) => ProblemType::NoSuchWatchlist,
            Self::NoSuchFiling(_) => ProblemType::NoSuchFiling,
            Self::NoOriginal(_) => ProblemType::NoOriginal,
            Self::NotFound(_) => ProblemType::NotFound,
            Self::WrongMethod(_) => ProblemType::WrongMethod,
            Self::TooSlow => ProblemType::TooSlow,
            Self::JobEnded(_) => ProblemType::JobEnded,
            Self::NotStored(refusal) => refusal::explain(refusal).0,
            Self::TooLarge(_) => ProblemType::TooLarge,
            Self::Multipart => ProblemType::Multipart,
            Self::BadTable(_) | Self::NoTextColumn(..) => ProblemType::BadTable,
            Self::Unreadable(error) => refusal::of_unreadable(error),
            Self::Busy(_) | Self::Overdue(_) => ProblemType::Busy,
            Self::NoUserAgent => ProblemType::NoUserAgent,
            Self::EdgarBusy => ProblemType::EdgarBusy,
            Self::Edgar(edgar::Error::Local(_)) => ProblemType::DatabaseDown,
            Self::Edgar(_) => ProblemType::EdgarFailed,
            Self::Method(unavailable) if unavailable.is_passing() => ProblemType::MethodLoading,
            Self::Method(_) => ProblemType::MethodUnavailable,
            Self::Store(store::Error::Changed) => ProblemType::Changed,
            Self::Store(error) if error.is_unavailable() => ProblemType::DatabaseDown,
            Self::Store(error) if error.is_refusal() => ProblemType::DatabaseRefuses,
            Self::Store(_) | Self::Internal(_) => ProblemType::Internal,
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut body = ProblemBody::new(self.kind(), self.kind().status(), self.to_string());
        match &self {
            Self::NotStored(refusal) => {
                (body.cause, body.proposal) = (Some(refusal.to_string()), refusal.proposal().cloned())
            }
            Self::NoTextColumn(cause, _) => body.cause = Some(cause.to_string()),
            _ => {}
        }
        respond(self.kind().status(), body)
    }
}

impl ProblemBody {
    fn new(kind: ProblemType, status: StatusCode, mut detail: String) -> Self {
        if kind == ProblemType::Internal {
            tracing::error!("{detail}");
            detail = "the server failed; its log has the cause".into();
        }
        let title = status.canonical_reason().unwrap_or_default();
        Self { r#type: kind, title, status: status.as_u16(), detail, cause: None, proposal: None }
    }
}

fn respond(status: StatusCode, body: ProblemBody) -> Response {
    let kind = body.r#type;
    let mut response = (status, [(header::CONTENT_TYPE, MEDIA_TYPE)], Extension(kind), Json(body)).into_response();
    if kind == ProblemType::NoKey {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    if kind.is_passing() {
        response.headers_mut().insert(header::RETRY_AFTER, RETRY_SECONDS.into());
    }
    response
}

/// Gives the same form to the plain-text errors of axum's extractors and other layers.
pub async fn from_rejection(response: Response) -> Response {
    let status = response.status();
    if status.as_u16() < 400 || response.extensions().get::<ProblemType>().is_some() {
        return response;
    }
    // The first type with a status is its most general.
    let kind = ProblemType::ALL.into_iter().find(|kind| kind.status() == status).unwrap_or(ProblemType::BadRequest);
    let text = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    let detail =
        if text.is_empty() { status.to_string() } else { rejection::reworded(&String::from_utf8_lossy(&text)) };
    respond(status, ProblemBody::new(kind, status, detail))
}

pub async fn no_such_route(uri: Uri) -> Problem {
    Problem::NoSuchRoute(uri.path().into())
}

pub async fn wrong_method(method: Method) -> Problem {
    Problem::WrongMethod(method)
}
