//! Requests under the SEC's rules: paced, paused by a throttle, and tried again after a passing fault.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use metrics::counter;
use reqwest::{Response, StatusCode, header, redirect};
use tokio::io::{AsyncWrite, AsyncWriteExt};

use super::answer::{Answer, Content, START_BYTES};
use super::gate::Gate;
use super::{Error, Pace, Result, Settings, Site};
use crate::document::MAX_BYTES;

const PATIENCE: Duration = Duration::from_secs(60);
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
const MAX_RETRY_AFTER: u64 = 3600;
const MAX_ERROR_PAGE: u64 = 1 << 20;
const MAX_ZIP_BYTES: u64 = 16 << 30;

pub(super) struct Address {
    pub site: Site,
    pub url: String,
    pub content: Content,
}

pub(super) struct Transfer {
    http: reqwest::Client,
    gate: Gate,
}

impl Transfer {
    pub fn new(settings: &Settings, pace: impl Pace + 'static) -> anyhow::Result<Self> {
        // A redirect could lead to any host, and would go out unpaced.
        let http = reqwest::Client::builder().user_agent(settings.user_agent()?).redirect(redirect::Policy::none());
        let http = http.connect_timeout(PATIENCE).read_timeout(PATIENCE).build()?;
        Ok(Self { http, gate: Gate::new(settings, pace)? })
    }

    /// The body, in a new sink for each try.
    pub async fn get<W>(&self, address: &Address, new_sink: fn() -> std::io::Result<W>) -> Result<W>
    where
        W: AsyncWrite + Unpin,
    {
        let once = || self.get_past_throttles(address, new_sink);
        once.retry(ExponentialBuilder::new().with_min_delay(FIRST_BACKOFF)).when(Error::is_passing).await
    }

    async fn get_past_throttles<W>(&self, address: &Address, new_sink: fn() -> std::io::Result<W>) -> Result<W>
    where
        W: AsyncWrite + Unpin,
    {
        let Address { site, ref url, content } = *address;
        loop {
            let response = self.send(url).await?;
            let (status, wait, mut sink) = (response.status(), retry_after(&response), new_sink().map_err(local)?);
            let start = match (status, content) {
                (StatusCode::OK, Content::Zip) => receive(response, MAX_ZIP_BYTES, &mut sink).await?,
                (StatusCode::OK, _) => receive(response, MAX_BYTES as u64, &mut sink).await?,
                _ => receive(response, MAX_ERROR_PAGE, &mut tokio::io::sink()).await.unwrap_or_default(),
            };
            return Err(match Answer::of(status, &start, content) {
                Answer::File => return self.gate.served(site).await.map(|()| sink),
                Answer::Missing => self.gate.served(site).await.map(|()| Error::Missing(url.clone()))?,
                answer @ (Answer::Throttle | Answer::ThrottlePage { .. }) => {
                    self.gate.throttled(site, &answer, wait).await?;
                    continue;
                }
                Answer::Undeclared => Error::UserAgent,
                Answer::Forbidden => self.gate.forbidden(site, url),
                Answer::Passing(cause) => Error::Passing { url: url.clone(), cause },
                Answer::Unusable(cause) => Error::Unusable { url: url.clone(), cause },
            });
        }
    }

    async fn send(&self, url: &str) -> Result<Response> {
        self.gate.take_turn().await?;
        let response = self.http.get(url).send().await;
        let status = response.as_ref().map_or("none".into(), |response| response.status().as_u16().to_string());
        counter!("sdglens_edgar_requests_total", "status" => status).increment(1);
        response.map_err(|error| passing(url, error))
    }
}

/// Writes the body to the sink, and returns its start.
async fn receive(mut response: Response, limit: u64, sink: &mut (impl AsyncWrite + Unpin)) -> Result<Vec<u8>> {
    let (url, mut size, mut start) = (response.url().to_string(), 0, Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(|error| passing(&url, error))? {
        size += chunk.len() as u64;
        counter!("sdglens_edgar_bytes_total").increment(chunk.len() as u64);
        if size > limit {
            return Err(Error::Unusable { url, cause: format!("it is larger than the limit of {} MB", limit >> 20) });
        }
        start.extend(chunk.iter().take(START_BYTES - start.len()));
        sink.write_all(&chunk).await.map_err(local)?;
    }
    sink.flush().await.map_err(local)?;
    Ok(start)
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
