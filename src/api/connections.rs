//! Accepting connections, and ending those of clients that keep the server waiting.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::middleware::{Next, from_fn};
use axum::response::Response;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpSocket, TcpStream, lookup_host};
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;

use super::{Access, AccessSettings};

/// Further clients wait in the system's backlog.
const MAX_CONNECTIONS: u64 = 4096;
const BACKLOG: u32 = 4096;
/// For the database, EDGAR and temporary files.
const OTHER_FILES: u64 = 128;
/// Of each connection. A request's line and headers must fit in it.
const BUFFER_BYTES: usize = 128 << 10;

pub struct Connections {
    listener: TcpListener,
    most: usize,
}

/// Refuses an address that other machines can reach, unless there is a key.
pub async fn listen(name: &str, settings: AccessSettings) -> anyhow::Result<(Connections, Access)> {
    let cannot_listen = || format!("cannot listen on {name}; an address looks like 127.0.0.1:8080");
    let address = lookup_host(name).await.with_context(cannot_listen)?.next().with_context(cannot_listen)?;
    let access = Access::new(settings, address)?;
    Ok((Connections::bind(address).with_context(|| format!("cannot listen on {address}"))?, access))
}

impl Connections {
    fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        // The usual soft limit is 1024 open files, or 256 on macOS.
        let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
        let files = hard.min(MAX_CONNECTIONS + OTHER_FILES);
        setrlimit(Resource::RLIMIT_NOFILE, files.max(soft), hard)?;
        Ok(Self { listener: socket.listen(BACKLOG)?, most: files.saturating_sub(OTHER_FILES).max(1) as usize })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Once stopped, it takes no new request, and returns when those under way are answered.
    pub async fn serve(mut self, router: Router, client_timeout: Duration, stop: &CancellationToken) {
        let (router, mut open) = (router.layer(from_fn(announce_closing)), JoinSet::new());
        loop {
            tokio::select! {
                (stream, _) = Listener::accept(&mut self.listener), if open.len() < self.most => {
                    open.spawn(serve_connection(stream, router.clone(), client_timeout, stop.child_token()));
                }
                Some(_) = open.join_next() => {}
                () = stop.cancelled() => break,
            }
        }
        drop(self.listener);
        while open.join_next().await.is_some() {}
    }
}

/// hyper closes a connection whose body was refused unread, but may not say so, and the client would use it again.
async fn announce_closing(request: Request, next: Next) -> Response {
    let has_body = !request.body().is_end_stream();
    let mut response = next.run(request).await;
    if has_body && !response.status().is_success() {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// hyper drops a request's future when its client leaves, which cancels the work.
async fn serve_connection(
    mut stream: TcpStream,
    router: Router,
    timeout: Duration,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    stream.set_nodelay(true)?;
    {
        let mut timed = pin!(TimeoutWriter::new(&mut stream));
        timed.as_mut().set_timeout_pinned(Some(timeout));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(timeout).max_buf_size(BUFFER_BYTES);
        let mut connection = pin!(http.serve_connection(TokioIo::new(timed), TowerToHyperService::new(router)));
        let Some(outcome) = stop.run_until_cancelled(connection.as_mut()).await else {
            connection.as_mut().graceful_shutdown();
            return Ok(connection.await?);
        };
        outcome?;
    }
    // Closing on a client that is still sending a refused body would reset the connection, and lose it the answer.
    stop.run_until_cancelled(tokio::time::timeout(timeout, tokio::io::copy(&mut stream, &mut tokio::io::sink()))).await;
    Ok(())
}
