//! A mixed load of reads, classification and uploads, at twice what the server can take. Linux only.
//!
//!     cargo bench --bench load -- FOLDER [--seconds 600]
//!
//! FOLDER holds real filings. It fails on any answer but a success or a 503 with `Retry-After`, on growth in memory,
//! on an acknowledged filing that is not stored and scored, and on slow cheap reads. Run it on an idle machine.

#[allow(dead_code, unused_imports)]
#[path = "../../tests/service/harness/mod.rs"]
mod harness;
mod kind;
mod mix;
mod outcomes;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use futures_util::{StreamExt, future, stream};
use tokio::task::JoinSet;

use harness::{Sandbox, Server, block_on, eventually, process};
use kind::Kind;
use mix::Mix;
use outcomes::{Outcome, quantile};

const OVERLOAD: f64 = 2.0;
/// Enough to keep every thread busy, and too few to be refused.
const CLIENTS: usize = 32;
const PERIODS: usize = 10;
/// The allocator's own swing.
const MEMORY_TOLERANCE: f64 = 1.1;
const CHEAP_READ_MILLISECONDS: f64 = 50.0;

#[derive(Parser)]
struct Arguments {
    folder: PathBuf,
    /// Of the overload. The capacity is measured for a tenth as long
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u64).range(10..))]
    seconds: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (length, sandbox) = (Duration::from_secs(arguments.seconds), Sandbox::new());
    let mut command = sandbox.command(&["serve", "--load", "standard"]);
    let server = Server::start(command.env("SDGLENS_LOG", "error,sdglens=warn,sdglens::cli=info")).loaded();
    let mix = Arc::new(Mix::new(&arguments.folder, &server.url)?);
    let all_scored = || eventually(|| server.metric("sdglens_database_up") > server.metric("sdglens_jobs_open"));
    let mut earlier = block_on(mix.seed());
    all_scored();

    let (capacity, calm) = block_on(capacity(&mix, length / PERIODS as u32));
    earlier.extend(calm);
    println!("Capacity: {capacity:.0} requests a second. Offering {:.0} for {length:?}.\n", capacity * OVERLOAD);
    let (outcomes, memory) =
        block_on(future::join(offer(&mix, capacity * OVERLOAD, length), watch(server.pid(), length)));
    let waiting = server.metric("sdglens_job_filings_waiting");
    outcomes::print(&outcomes);
    let wait = outcomes::wait_for_cheap_reads(&outcomes);
    println!("\nCheap reads at p99: {wait:.1} ms.");
    let is_flat = print_memory(&memory?);

    all_scored();
    let filings: Vec<_> = earlier.iter().chain(&outcomes).filter_map(|outcome| outcome.filing).collect();
    let is_kept = |id: &&i64| {
        Some(server.get(&format!("/filings/{id}")))
            .is_some_and(|reply| reply.status == 200 && reply.json()["pending"] == 0)
    };
    let (kept, stored) = (filings.iter().filter(is_kept).count(), sandbox.sql("select id::text from filings").len());
    println!("\nFilings acknowledged: {}; of those stored and scored: {kept}; stored in all: {stored}.", filings.len());
    println!("Waiting to be scored when the load ended: {waiting}.");

    let failure = earlier.iter().chain(&outcomes).find_map(|outcome| outcome.failure.as_ref());
    if let Some(failure) = failure {
        bail!("a request failed: {failure:#}");
    }
    ensure!(kept == filings.len() && stored == kept, "the stored filings are not the acknowledged ones");
    ensure!(is_flat, "the server's memory grew");
    ensure!(wait < CHEAP_READ_MILLISECONDS, "cheap reads took over {CHEAP_READ_MILLISECONDS} ms at p99");
    Ok(())
}

/// Requests a second, from clients that each wait for their answer.
async fn capacity(mix: &Mix, length: Duration) -> (f64, Vec<Outcome>) {
    let start = Instant::now();
    let requests = stream::repeat(()).take_while(|()| future::ready(start.elapsed() < length));
    let outcomes: Vec<_> = requests.map(|()| mix.send(Kind::draw())).buffer_unordered(CLIENTS).collect().await;
    (outcomes.len() as f64 / start.elapsed().as_secs_f64(), outcomes)
}

/// By the clock, however the server is doing.
async fn offer(mix: &Arc<Mix>, rate: f64, length: Duration) -> Vec<Outcome> {
    let (mut ticks, mut sent) = (tokio::time::interval(Duration::from_secs_f64(1.0 / rate)), JoinSet::new());
    for _ in 0..(rate * length.as_secs_f64()) as usize {
        ticks.tick().await;
        let mix = mix.clone();
        sent.spawn(async move { mix.send(Kind::draw()).await });
    }
    sent.join_all().await
}

/// The resident megabytes, each second.
async fn watch(pid: u32, length: Duration) -> Result<Vec<f64>> {
    let (mut ticks, mut samples) = (tokio::time::interval(Duration::from_secs(1)), Vec::new());
    for _ in 0..length.as_secs() {
        ticks.tick().await;
        samples.push(process::megabytes(pid, "VmRSS").context("the server has died")?);
    }
    Ok(samples)
}

/// Returns whether the last three periods are level with the three after the first, in which the queues fill.
fn print_memory(samples: &[f64]) -> bool {
    let period = samples.len() / PERIODS;
    let medians: Vec<_> =
        samples.chunks_exact(period).map(|samples| format!("{:.0}", quantile(samples, 0.5))).collect();
    println!("\nResident MB, median of each {period} s: {}; peak {:.0}.", medians.join(", "), quantile(samples, 1.0));
    quantile(&samples[samples.len() - 3 * period..], 0.5)
        <= MEMORY_TOLERANCE * quantile(&samples[period..4 * period], 0.5)
}
