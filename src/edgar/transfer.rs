//! Requests under the SEC's rules: paced, paused by a throttle, and tried again after a passing fault.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use metrics::counter;
use reqwest::{Response, StatusCode, header, redirect};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::Mutex;

use super::{Error, Pace, Result, Settings};

const PATIENCE: Duration = Duration::from_secs(60);
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const MAX_RETRY_AFTER: u64 = 3600;
const MAX_ERROR_PAGE: u64 = 1 << 20;

pub(super) struct Transfer {
    http: reqwest::Client,
    pace: Box<dyn Pace>,
    gap: Duration,
    throttle_wait: Duration,
    /// Only the first in line of this process's requests asks the shared pace.
    line: Mutex<()>,
}

impl Transfer {
    pub fn new(settings: &Settings, pace: impl Pace + 'static) -> anyhow::Result<Self> {
        // A redirect could lead to any host, and would go out unpaced.
        let http = reqwest::Client::builder().user_agent(settings.user_agent()?).redirect(redirect::Policy::none());
        Ok(Self {
            http: http.connect_timeout(PATIENCE).read_timeout(PATIENCE).build()?,
            pace: Box::new(pace),
            gap: settings.gap()?,
            throttle_wait: settings.throttle_wait,
            line: Mutex::default(),
        })
    }

    /// The body, in a new sink for each try.
    pub async fn get<W>(&self, url: &str, limit: u64, new_sink: fn() -> std::io::Result<W>) -> Result<W>
    where
        W: AsyncWrite + Unpin,
    {
        let once = || async { receive(self.send(url).await?, limit, new_sink().map_err(local)?).await };
        once.retry(ExponentialBuilder::new().with_min_delay(FIRST_BACKOFF)).when(Error::is_passing).await
    }

    async fn send(&self, url: &str) -> Result<Response> {
        loop {
            self.take_turn().await.map_err(Error::Local)?;
            let response = self.http.get(url).send().await;
            let status = response.as_ref().map_or("none".into(), |response| response.status().as_u16().to_string());
            counter!("sdglens_edgar_requests_total", "status" => status).increment(1);
            let response = response.map_err(|error| passing(url, error))?;
            let (status, wait) = (response.status(), retry_after(&response));
            if status == StatusCode::OK {
                return Ok(response);
            }
            let page = receive(response, MAX_ERROR_PAGE, Vec::new()).await.unwrap_or_default();
            let page = String::from_utf8_lossy(&page);
            let says = |words| status == StatusCode::FORBIDDEN && page.contains(words);
            if status != StatusCode::TOO_MANY_REQUESTS && !says("Request Rate Threshold Exceeded") {
                let (url, cause) = (url.to_owned(), format!("the answer is {status}"));
                return Err(match status {
                    _ if says("Undeclared Automated Tool") => Error::UserAgent,
                    _ if says("AccessDenied") || status == StatusCode::NOT_FOUND => Error::Missing(url),
                    _ if status.is_server_error() || status == StatusCode::REQUEST_TIMEOUT => {
                        Error::Passing { url, cause }
                    }
                    _ => Error::Unusable { url, cause },
                });
            }
            counter!("sdglens_edgar_throttles_total").increment(1);
            let pause = wait.unwrap_or(self.throttle_wait);
            tracing::warn!("EDGAR is throttling; all requests wait for {}", humantime::format_duration(pause));
            self.pace.hold(pause).await.map_err(Error::Local)?;
        }
    }

    /// Turns are not booked ahead, so none can fall inside a pause that begins later.
    async fn take_turn(&self) -> anyhow::Result<()> {
        let _first = self.line.lock().await;
        while let Some(wait) = self.pace.claim(self.gap).await? {
            if wait > PATIENCE {
                tracing::info!("waiting {} minutes more for EDGAR's throttle to end", wait.as_secs().div_ceil(60));
            }
            tokio::time::sleep(wait.min(PATIENCE)).await;
        }
        Ok(())
    }
}

async fn receive<W: AsyncWrite + Unpin>(mut response: Response, limit: u64, mut sink: W) -> Result<W> {
    let (url, mut size) = (response.url().to_string(), 0);
    while let Some(chunk) = response.chunk().await.map_err(|error| passing(&url, error))? {
        size += chunk.len() as u64;
        counter!("sdglens_edgar_bytes_total").increment(chunk.len() as u64);
        if size > limit {
            return Err(Error::Unusable { url, cause: format!("it is larger than the limit of {} MB", limit >> 20) });
        }
        sink.write_all(&chunk).await.map_err(local)?;
    }
    sink.flush().await.map_err(local)?;
    Ok(sink)
}

fn retry_after(response: &Response) -> Option<Duration> {
    let seconds: u64 = response.headers().get(header::RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    Some(Duration::from_secs(seconds.clamp(1, MAX_RETRY_AFTER)))
}

fn passing(url: &str, error: reqwest::Error) -> Error {
    Error::Passing { url: url.to_owned(), cause: format!("{:#}", anyhow::Error::new(error.without_url())) }
}

fn local(error: std::io::Error) -> Error {
    Error::Local(anyhow::Error::new(error).context("cannot write a temporary file; TMPDIR names their folder"))
}
