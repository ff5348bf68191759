//! A stand-in for EDGAR on loopback, which enforces the SEC's rules. Only its commands get a User-Agent.

use std::collections::{HashMap, VecDeque};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{Filing, Run, Sandbox, Server, block_on};

const USER_AGENT: &str = "Test Suite tests@example.com";
pub const THROTTLED: &str = "<html><title>SEC.gov | Request Rate Threshold Exceeded</title></html>";
const BLOCK: Duration = Duration::from_secs(1);

pub struct Edgar {
    pub url: String,
    site: Arc<Mutex<Site>>,
    task: tokio::task::JoinHandle<()>,
}

#[derive(Default)]
struct Site {
    files: HashMap<String, Vec<u8>>,
    /// Answers that come before a path's file.
    faults: HashMap<String, VecDeque<Response>>,
    requests: Vec<(Instant, String)>,
    /// The page of the 403 for any other User-Agent.
    refusal: Option<&'static str>,
    /// The page of a 403 for all that is under /Archives.
    documents_forbidden: Option<&'static str>,
    is_rate_limited: bool,
    violations: usize,
}

impl Edgar {
    /// As a mirror, with no limit on the rate.
    pub fn start() -> Self {
        let site = Arc::<Mutex<Site>>::default();
        let router = axum::Router::new().fallback(answer).with_state(site.clone());
        block_on(async {
            let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
            let url = format!("http://{}", listener.local_addr().unwrap());
            Self { url, site, task: tokio::spawn(async { axum::serve(listener, router).await.unwrap() }) }
        })
    }

    /// With the SEC's limit of ten requests a second, and the client's default rate.
    pub fn rate_limited() -> Self {
        let edgar = Self::start();
        edgar.site().is_rate_limited = true;
        edgar
    }

    fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap()
    }

    pub fn put(&self, path: &str, content: impl Into<Vec<u8>>) {
        self.site().files.insert(path.into(), content.into());
    }

    pub fn remove(&self, path: &str) {
        self.site().files.remove(path).unwrap();
    }

    pub fn fail_once(&self, path: &str, answer: impl IntoResponse) {
        self.site().faults.entry(path.into()).or_default().push_back(answer.into_response());
    }

    pub fn throttle_once(&self, path: &str) {
        self.fail_once(path, (StatusCode::FORBIDDEN, THROTTLED));
    }

    pub fn clear_faults(&self) {
        self.site().faults.clear();
    }

    pub fn refuse_strangers_with(&self, page: &'static str) {
        self.site().refusal = Some(page);
    }

    pub fn forbid_documents(&self, page: Option<&'static str>) {
        self.site().documents_forbidden = page;
    }

    /// The company's list, and each filing as a primary document and a full submission.
    pub fn publish(&self, cik: i64, filings: &[Filing]) {
        self.put(&Self::list_path(cik), Self::front(cik, filings).to_string());
        for filing in filings {
            self.put(&Self::primary_path(cik, filing), filing.html());
            self.put(&Self::submission_path(cik, filing), filing.submission());
        }
    }

    /// Company 5 has the ticker `EX-5`.
    pub fn front(cik: i64, filings: &[Filing]) -> Value {
        json!({"cik": format!("{cik:010}"), "name": format!("Example {cik} Corp"), "sic": "2834",
               "tickers": [format!("EX-{cik}")], "filings": {"recent": Self::columns(filings), "files": []}})
    }

    pub fn columns(filings: &[Filing]) -> Value {
        let column = |cell: fn(&Filing) -> Value| filings.iter().rev().map(cell).collect::<Value>();
        json!({"accessionNumber": column(|filing| json!(filing.accession)), "form": column(|filing| json!(filing.form)),
               "filingDate": column(|filing| json!(filing.filed)), "reportDate": column(|filing| json!(filing.period_end)),
               "primaryDocument": column(|_| json!("main.htm"))})
    }

    pub fn list_path(cik: i64) -> String {
        format!("/submissions/CIK{cik:010}.json")
    }

    pub fn primary_path(cik: i64, filing: &Filing) -> String {
        format!("/Archives/edgar/data/{cik}/{}/main.htm", filing.accession.as_ref().unwrap().replace('-', ""))
    }

    pub fn submission_path(cik: i64, filing: &Filing) -> String {
        format!("/Archives/edgar/data/{cik}/{}.txt", filing.accession.as_ref().unwrap())
    }

    /// Those since the last call.
    pub fn take_requests(&self) -> Vec<(Instant, String)> {
        std::mem::take(&mut self.site().requests)
    }

    pub fn take_paths(&self) -> Vec<String> {
        self.take_requests().into_iter().map(|(_, path)| path).collect()
    }

    /// Requests that were over the rate.
    pub fn violations(&self) -> usize {
        self.site().violations
    }

    pub fn command(&self, sandbox: &Sandbox, args: &[&str]) -> Command {
        let mut command = sandbox.command(args);
        command.env("SDGLENS_EDGAR_URL", &self.url).env("SDGLENS_USER_AGENT", USER_AGENT).env("NO_PROXY", "127.0.0.1");
        command.env("SDGLENS_THROTTLE_WAIT", format!("{}s", BLOCK.as_secs())).env("SDGLENS_LOAD", "standard");
        if !self.site().is_rate_limited {
            command.env("SDGLENS_EDGAR_RATE", "1000");
        }
        command
    }

    pub fn run(&self, sandbox: &Sandbox, args: &[&str]) -> Run {
        Run::of(&mut self.command(sandbox, args))
    }

    pub fn serve(&self, sandbox: &Sandbox, args: &[&str]) -> Server {
        Server::start(self.command(sandbox, &["serve"]).args(args)).loaded()
    }
}

impl Drop for Edgar {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn answer(State(site): State<Arc<Mutex<Site>>>, uri: Uri, headers: HeaderMap) -> Response {
    let (mut site, path) = (site.lock().unwrap(), uri.to_string());
    site.requests.push((Instant::now(), path.clone()));
    if headers.get(header::USER_AGENT).is_none_or(|agent| agent != USER_AGENT) {
        let page = site.refusal.unwrap_or("Your Request Originates from an Undeclared Automated Tool");
        return (StatusCode::FORBIDDEN, page).into_response();
    }
    if let Some(page) = site.documents_forbidden.filter(|_| path.starts_with("/Archives/")) {
        return (StatusCode::FORBIDDEN, page).into_response();
    }
    if site.is_rate_limited && site.requests.iter().rev().nth(10).is_some_and(|(at, _)| at.elapsed().as_secs() < 1) {
        site.violations += 1;
        return (StatusCode::TOO_MANY_REQUESTS, THROTTLED).into_response();
    }
    if let Some(fault) = site.faults.get_mut(&path).and_then(VecDeque::pop_front) {
        return fault;
    }
    match site.files.get(&path) {
        Some(file) => file.clone().into_response(),
        None if path.starts_with("/Archives/") => StatusCode::NOT_FOUND.into_response(),
        None => (StatusCode::FORBIDDEN, "<Error><Code>AccessDenied</Code></Error>").into_response(),
    }
}
