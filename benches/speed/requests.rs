//! Starting up, and answering over HTTP.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use reqwest::Method;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::harness::{CLIMATE, Sandbox, Server, WATER};
use super::{median, seconds};

const CLIENTS: usize = 32;
const SENTENCES: usize = 10_000;

pub fn measure(sentences: &[String], filings: &[PathBuf]) -> Result<()> {
    let sandbox = Sandbox::new();
    sandbox.write("sentence.txt", CLIMATE);
    drop(sandbox.serve().loaded());
    println!("classify, one sentence: {:.2} s", median(5, || seconds(|| sandbox.ok(&["classify", "sentence.txt"]))));
    let mut server = None;
    let start = || {
        server = None;
        seconds(|| {
            let started = server.insert(Server::start(
                sandbox.command(&["serve", "--load", "standard"]).env("SDGLENS_LOG", "warn,sdglens::cli=info"),
            ));
            while started.get("/readyz").status != 200 {
                std::thread::sleep(Duration::from_millis(5));
            }
        })
    };
    println!("a warm start, until ready: {:.2} s", median(3, start));
    let server = server.expect("it has been started");

    // A repeat within one request is scored once, which would count against the clients.
    let mut seen = std::collections::HashSet::new();
    let distinct: Vec<_> = sentences.iter().filter(|text| seen.insert(*text)).take(SENTENCES).collect();
    let together = json!({"sentences": distinct}).to_string();
    let found = server.post("/classify", &together).json();
    let disclosures: Vec<_> = found["sentences"].as_array().into_iter().flatten().map(|one| &one["text"]).collect();
    let distinct: Vec<_> = distinct.into_iter().map(|text| json!(text)).collect();
    for (name, texts) in [("random sentences", distinct.iter().collect()), ("disclosures", disclosures)] {
        let texts: Vec<&serde_json::Value> = texts;
        let together = json!({"sentences": texts}).to_string();
        let bodies: Vec<_> = texts.iter().map(|text| json!({"sentences": [text]}).to_string()).collect();
        let at_once = median(5, || seconds(|| server.post("/classify", &together).json()));
        let one_each = median(5, || seconds(|| post_each(&server, &bodies)));
        let (count, ratio) = (bodies.len(), at_once / one_each);
        println!(
            "{CLIENTS} clients, {count} {name}: {:.0} a second, {ratio:.2} times the rate in one request",
            count as f64 / one_each
        );
    }

    for path in filings {
        server.send(Method::POST, "/filings", &[], std::fs::read(path)?).json();
    }
    let (paragraph, mut waits) = ([CLIMATE, WATER, &sentences[0], &sentences[1], &sentences[2]].join(" "), Vec::new());
    while waits.is_empty() || server.metric("sdglens_jobs_open") > 0.0 {
        waits.push(seconds(|| server.post("/classify", &paragraph).json()));
        std::thread::sleep(Duration::from_millis(20));
    }
    waits.sort_by(f64::total_cmp);
    let p95 = 1000.0 * waits[waits.len() * 95 / 100];
    println!("a paragraph, while filings are scored: {p95:.0} ms at p95, of {}", waits.len());
    Ok(())
}

/// The clients share the cores with the server, so they are as light as can be: one thread, and no HTTP library.
fn post_each(server: &Server, bodies: &[String]) {
    let next = AtomicUsize::new(0);
    let client = async || {
        let mut stream = BufReader::new(TcpStream::connect(server.url.trim_start_matches("http://")).await?);
        while let Some(body) = bodies.get(next.fetch_add(1, Ordering::Relaxed)) {
            let request =
                format!("POST /classify HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}", body.len());
            stream.write_all(request.as_bytes()).await?;
            let mut head = String::new();
            while stream.read_line(&mut head).await? > "\r\n".len() {}
            ensure!(head.starts_with("HTTP/1.1 200"), "{head}");
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).context("no length")?;
            stream.read_exact(&mut vec![0; length.parse()?]).await?;
        }
        Ok(())
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().expect("a runtime");
    runtime.block_on(try_join_all((0..CLIENTS).map(|_| client()))).expect("every request succeeds");
}
