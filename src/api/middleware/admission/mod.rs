//! How much the server takes on at once. Each kind of request has a queue of its own, so that none crowds out another.

mod answers;
mod body;
mod heavy;
mod kind;
mod queue;

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use crate::api::problem::{Problem, Result};
use crate::store::on_reserved_connections;
use answers::{Answers, keeping};
use body::{Memory, Receiver, owning};
use kind::Kind;
use queue::Queue;

/// A body up to this size is a text, and a larger one a file.
const TEXT_BYTES: usize = 64 << 10;
/// A database that has stopped answering would otherwise keep a read for ever.
const READ_DEADLINE: Duration = Duration::from_secs(60);
const LOOKUPS_A_ROUTE: usize = 8;
/// Two a thread, up to this many.
const MOST_ANALYSES_A_ROUTE: usize = 16;
/// How many routes must be flooded with lookups, or with analyses, before another route has to wait.
const BUSY_ROUTES: usize = 4;
/// Few on any machine, as these bound the memory in which long answers are built.
const LISTS_AT_ONCE: usize = 4;
const LISTS_A_ROUTE: usize = 2;
const EXPORTS_AT_ONCE: usize = 4;
/// Many, as the engine fills its batches from them.
const TEXTS_AT_ONCE: usize = 128;
const FILES_A_THREAD: usize = 2;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Reads of each kind under way or waiting, and likewise requests with a body of up to 64 kB. More get a 503
    #[arg(long, env = "SDGLENS_MAX_REQUESTS", default_value = "512", value_name = "N")]
    max_requests: NonZero<u16>,

    /// Requests with a larger body under way or waiting, and likewise exports. More get a 503
    #[arg(long, env = "SDGLENS_MAX_FILES", default_value = "64", value_name = "N")]
    max_files: NonZero<u16>,

    /// Memory for the larger bodies. Once it is full, one more is received at a time
    #[arg(long, env = "SDGLENS_BODY_MEMORY", default_value_t = 128, value_name = "MB")]
    body_memory: u16,

    /// Memory for answers of over 64 kB that are being sent. One that finds no room gets a 503
    #[arg(long, env = "SDGLENS_ANSWER_MEMORY", default_value_t = 256, value_name = "MB")]
    answer_memory: u16,

    /// How long a client may keep the server waiting
    #[arg(long, env = "SDGLENS_CLIENT_TIMEOUT", default_value = "30s", value_name = "TIME", value_parser = humantime::parse_duration)]
    pub client_timeout: Duration,
}

pub struct Admission {
    lookups: Queue,
    analyses: Queue,
    lists: Queue,
    exports: Queue,
    texts: Queue,
    files: Queue,
    bodies: Memory,
    answers: Answers,
    client_timeout: Duration,
}

impl Admission {
    pub fn new(limits: &Limits, threads: usize) -> Self {
        let (requests, files) = (limits.max_requests.get().into(), limits.max_files.get().into());
        let analyses = MOST_ANALYSES_A_ROUTE.min(2 * threads);
        Self {
            lookups: Queue::new("reads", requests, BUSY_ROUTES * LOOKUPS_A_ROUTE).with_turns_a_route(LOOKUPS_A_ROUTE),
            analyses: Queue::new("analyses", requests, BUSY_ROUTES * analyses).with_turns_a_route(analyses),
            lists: Queue::new("lists", requests, LISTS_AT_ONCE).with_turns_a_route(LISTS_A_ROUTE),
            exports: Queue::new("exports", files, EXPORTS_AT_ONCE),
            texts: Queue::new("texts", requests, TEXTS_AT_ONCE),
            files: Queue::new("files", files, FILES_A_THREAD * threads),
            bodies: Memory::new(usize::from(limits.body_memory) << 20),
            answers: Answers::new(usize::from(limits.answer_memory) << 20),
            client_timeout: limits.client_timeout,
        }
    }

    async fn lookup(&self, route: &str, request: Request, next: Next) -> Result<Response> {
        let _admitted = (self.lookups.join()?, self.lookups.turn(route).await);
        self.answers.hold(on_reserved_connections(next.run(request)).await).await
    }

    /// The turn goes with the work, so that clients who leave cannot start more of it than there are turns.
    async fn heavy_read(&self, queue: &Queue, route: &str, request: Request, next: Next) -> Result<Response> {
        let (admitted, answers) = ((queue.join()?, queue.turn(route).await), self.answers.clone());
        let work = async move {
            let _admitted = admitted;
            answers.hold(next.run(request).await).await
        };
        heavy::run(work).await?
    }

    /// The work is done as the response is sent.
    async fn export(&self, route: &str, request: Request, next: Next) -> Result<Response> {
        let admitted = (self.exports.join()?, self.exports.turn(route).await);
        let (response, admitted) = heavy::run(async { (next.run(request).await, admitted) }).await?;
        Ok(response.map(|body| if body.size_hint().exact().is_some() { body } else { heavy::stream(body, admitted) }))
    }

    /// A request waits for its turn only once its body is here, so that a slow client holds up no other.
    async fn with_body(&self, kind: Kind, route: &str, request: Request, next: Next) -> Result<Response> {
        let (parts, body) = request.into_parts();
        let mut receiver = Receiver::new(&parts.headers, body, self.client_timeout)?;
        let is_text = receiver.ends_within(TEXT_BYTES).await?;
        let queue = if is_text { &self.texts } else { &self.files };
        let place = queue.join()?;
        let (bytes, share) = receiver.finish(&self.bodies).await?;
        // Queued work can keep the body after its client has left.
        let share = Arc::new(share);
        let request = Request::from_parts(parts, Body::from(owning(bytes, share.clone())));
        let (turn, answers) = (queue.turn(route).await, self.answers.clone());
        let work = async move {
            let (_turn, response) = (turn, next.run(request).await);
            match kind {
                // What has been stored cannot be refused. The answer is no larger than the body, and takes its place.
                Kind::Write => keeping(response, |_| Ok((place, share))).await,
                _ => answers.hold(response).await,
            }
        };
        if is_text { work.await } else { heavy::run(work).await? }
    }
}

pub async fn admit(
    State(admission): State<Arc<Admission>>,
    route: MatchedPath,
    request: Request,
    next: Next,
) -> Result<Response> {
    let route = route.as_str();
    match Kind::of(request.method(), route, request.uri()) {
        Kind::Probe => Ok(on_reserved_connections(next.run(request)).await),
        Kind::Lookup => within_deadline(admission.lookup(route, request, next)).await,
        Kind::Analysis => within_deadline(admission.heavy_read(&admission.analyses, route, request, next)).await,
        Kind::List => within_deadline(admission.heavy_read(&admission.lists, route, request, next)).await,
        Kind::Export => admission.export(route, request, next).await,
        kind @ (Kind::Classification | Kind::Write) => admission.with_body(kind, route, request, next).await,
    }
}

async fn within_deadline(read: impl Future<Output = Result<Response>>) -> Result<Response> {
    tokio::time::timeout(READ_DEADLINE, read).await.map_err(|_| Problem::Overdue(READ_DEADLINE))?
}
