//! Every error, as `application/problem+json`.

use std::time::Duration;

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::analytics::Refusal;
use crate::document::ReadError;
use crate::domain::Invalid;
use crate::engine::Unavailable;
use crate::{edgar, store};

pub const MEDIA_TYPE: &str = "application/problem+json";
const RETRY_SECONDS: u32 = 5;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{0}")]
    BadRequest(String),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Query(#[from] QueryRejection),
    #[error("this server needs its API key, as `Authorization: Bearer KEY` or `X-API-Key: KEY`")]
    NoKey,
    #[error("{0}")]
    Forbidden(String),
    #[error("{0}")]
    NotFound(String),
    #[error("this route does not take {0}; the Allow header lists what it takes")]
    WrongMethod(Method),
    #[error("{0}")]
    Conflict(String),
    #[error("the file does not state {0}; add {1} to the query")]
    MissingFact(&'static str, &'static str),
    #[error("this server was started without a User-Agent, and {}", edgar::NO_USER_AGENT)]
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
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// The cause and, where there is one, the remedy.
    detail: String,
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(cause) => Self::BadRequest(cause),
            Refusal::NoSuchCompany(_) => Self::NotFound(refusal.to_string()),
        }
    }
}

impl Problem {
    fn status(&self) -> StatusCode {
        use store::Error::{AccessionTaken, Unfit};
        match self {
            Self::BadRequest(_) | Self::Invalid(_) | Self::Query(_) => StatusCode::BAD_REQUEST,
            Self::NoKey => StatusCode::UNAUTHORIZED,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) | Self::Edgar(edgar::Error::UnknownTicker(_)) => StatusCode::NOT_FOUND,
            Self::Conflict(_) => StatusCode::CONFLICT,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::Busy(_)
            | Self::Overdue(_)
            | Self::NoUserAgent
            | Self::EdgarBusy
            | Self::Edgar(edgar::Error::Local(_)) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Edgar(_) => StatusCode::BAD_GATEWAY,
            Self::WrongMethod(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooLarge(_) | Self::Unreadable(ReadError::TooLarge) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Multipart => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::BadTable(_)
            | Self::Unreadable(_)
            | Self::MissingFact(..)
            | Self::Store(Unfit(_) | AccessionTaken(_)) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::Method(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Store(error) if error.is_unavailable() || error.is_refusal() => StatusCode::SERVICE_UNAVAILABLE,
            Self::Store(_) | Self::Internal(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// Whether the same request may work later, with nothing changed.
    fn is_passing(&self) -> bool {
        match self {
            Self::Store(error) => error.is_unavailable(),
            Self::Busy(_) | Self::Overdue(_) | Self::EdgarBusy | Self::Edgar(edgar::Error::Local(_)) => true,
            Self::Method(unavailable) => unavailable.is_passing(),
            _ => false,
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = respond(self.status(), self.to_string());
        let headers = response.headers_mut();
        match self {
            Self::NoKey => headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            _ if self.is_passing() => headers.insert(header::RETRY_AFTER, RETRY_SECONDS.into()),
            _ => None,
        };
        response
    }
}

fn respond(status: StatusCode, mut detail: String) -> Response {
    if status == StatusCode::INTERNAL_SERVER_ERROR {
        tracing::error!("{detail}");
        detail = "the server failed; its log has the cause".into();
    }
    let title = status.canonical_reason().unwrap_or_default();
    let body = ProblemBody { r#type: "about:blank", title, status: status.as_u16(), detail };
    (status, [(header::CONTENT_TYPE, MEDIA_TYPE)], Json(body)).into_response()
}

/// Gives the same form to the plain-text errors of axum's extractors and other layers.
pub async fn from_rejection(response: Response) -> Response {
    let status = response.status();
    if status.as_u16() < 400 || response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == MEDIA_TYPE) {
        return response;
    }
    let text = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    respond(status, if text.is_empty() { status.to_string() } else { String::from_utf8_lossy(&text).into() })
}

pub async fn no_such_route(uri: Uri) -> Problem {
    Problem::NotFound(format!("there is no route {}; /docs lists them", uri.path()))
}

pub async fn wrong_method(method: Method) -> Problem {
    Problem::WrongMethod(method)
}
