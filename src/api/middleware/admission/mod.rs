//! How much the server takes on at once. Each kind of request has a queue of its own, so that none crowds out another.

mod body;
mod queue;

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{Method, header};
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::BodyExt;

use crate::api::problem::{Problem, Result};
use body::{Memory, Receiver};
use queue::Queue;

/// A body up to this size is a text, and a larger one a file.
const TEXT_BYTES: usize = 64 << 10;
/// A database that has stopped answering would otherwise keep a read for ever.
const READ_DEADLINE: Duration = Duration::from_secs(60);
const READS_AT_ONCE: usize = 32;
/// Many, as the engine fills its batches from them.
const TEXTS_AT_ONCE: usize = 128;
const FILES_A_THREAD: usize = 2;
const EXPORTS_AT_ONCE: usize = 4;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Reads under way or waiting, and likewise requests with a body of up to 64 kB. More get a 503
    #[arg(long, env = "SDGLENS_MAX_REQUESTS", default_value = "512", value_name = "N")]
    max_requests: NonZero<u16>,

    /// Requests with a larger body under way or waiting, and likewise exports. More get a 503
    #[arg(long, env = "SDGLENS_MAX_FILES", default_value = "64", value_name = "N")]
    max_files: NonZero<u16>,

    /// Memory for the larger bodies. Once it is full, one more is received at a time
    #[arg(long, env = "SDGLENS_BODY_MEMORY", default_value_t = 128, value_name = "MB")]
    body_memory: u16,

    /// How long a client may keep the server waiting
    #[arg(long, env = "SDGLENS_CLIENT_TIMEOUT", default_value = "30s", value_name = "TIME", value_parser = humantime::parse_duration)]
    pub client_timeout: Duration,
}

pub struct Admission {
    reads: Queue,
    exports: Queue,
    texts: Queue,
    files: Queue,
    memory: Memory,
    client_timeout: Duration,
}

impl Admission {
    pub fn new(limits: &Limits, threads: usize) -> Self {
        let (requests, files) = (limits.max_requests.get().into(), limits.max_files.get().into());
        Self {
            reads: Queue::new("reads", requests, READS_AT_ONCE),
            exports: Queue::new("exports", files, EXPORTS_AT_ONCE),
            texts: Queue::new("texts", requests, TEXTS_AT_ONCE),
            files: Queue::new("files", files, FILES_A_THREAD * threads),
            memory: Memory::new(usize::from(limits.body_memory) << 20),
            client_timeout: limits.client_timeout,
        }
    }

    async fn read(&self, request: Request, next: Next) -> Result<Response> {
        let place = self.reads.join()?;
        let answer = async {
            let _turn = self.reads.turn().await;
            next.run(request).await
        };
        let response = tokio::time::timeout(READ_DEADLINE, answer).await;
        Ok(holding(response.map_err(|_| Problem::Overdue(READ_DEADLINE))?, place))
    }

    /// The work is done as the response is sent.
    async fn export(&self, request: Request, next: Next) -> Result<Response> {
        let (place, turn) = (self.exports.join()?, self.exports.turn().await);
        Ok(holding(next.run(request).await, (place, turn)))
    }

    /// A request waits for its turn only once its body is here, so that a slow client holds up no other.
    async fn write(&self, request: Request, next: Next) -> Result<Response> {
        let (parts, body) = request.into_parts();
        let mut receiver = Receiver::new(&parts.headers, body, self.client_timeout)?;
        let is_text = receiver.ends_within(TEXT_BYTES).await?;
        let queue = if is_text { &self.texts } else { &self.files };
        let place = queue.join()?;
        let (bytes, share) = receiver.finish(&self.memory).await?;
        // Queued work can keep the body after its client has left.
        let share = Arc::new(share);
        let body = Body::from(owning(bytes, share.clone()));
        let _turn = queue.turn().await;
        Ok(holding(next.run(Request::from_parts(parts, body)).await, (place, share)))
    }
}

pub async fn admit(State(admission): State<Arc<Admission>>, request: Request, next: Next) -> Result<Response> {
    match (request.method(), request.uri().path()) {
        (_, "/healthz" | "/readyz" | "/metrics") => Ok(next.run(request).await),
        (_, "/export/panel" | "/export/disclosures") => admission.export(request, next).await,
        (&Method::GET | &Method::HEAD, _) => admission.read(request, next).await,
        _ => admission.write(request, next).await,
    }
}

/// Keeps `held` until the last byte has been sent, as the response takes memory till then.
fn holding(mut response: Response, held: impl Send + Sync + 'static) -> Response {
    match response.body().size_hint().exact() {
        Some(0) => return response,
        // A mapped body no longer tells its length.
        Some(length) => drop(response.headers_mut().insert(header::CONTENT_LENGTH, length.into())),
        None => {}
    }
    let held = Arc::new(held);
    response.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(|bytes| owning(bytes, held.clone())))))
}

fn owning<B: AsRef<[u8]> + Send + 'static>(bytes: B, held: impl Send + 'static) -> Bytes {
    struct Owner<B, H>(B, H);
    impl<B: AsRef<[u8]>, H> AsRef<[u8]> for Owner<B, H> {
        fn as_ref(&self) -> &[u8] {
            self.0.as_ref()
        }
    }
    Bytes::from_owner(Owner(bytes, held))
}
