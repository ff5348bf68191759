//! `sdglens classify` beside a peer, on the same filings.
//!
//!     cargo bench --bench classify -- FILING... [--flags 'FLAGS']... [--peer COMMAND]
//!
//! Each `--flags` is one way to run `classify`. The peer is given the filings, and prints a JSON line with its
//! `seconds`. Our times are those of the whole process, loading included.

mod common;

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use nix::sys::resource::{UsageWho, getrusage};
use serde::Deserialize;

#[derive(Parser)]
struct Arguments {
    #[arg(required = true)]
    filings: Vec<PathBuf>,
    /// From the least memory to the most, as the peak reported is that of all runs so far
    #[arg(long, allow_hyphen_values = true, default_value = "--method standard")]
    flags: Vec<String>,
    /// A shell command
    #[arg(long)]
    peer: Option<String>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct PeerRun {
    seconds: f64,
}

fn main() -> Result<()> {
    let Arguments { filings, flags, peer, .. } = Arguments::parse();
    let mut ours = Vec::new();
    for flags in &flags {
        // The first run downloads and fits whatever is missing.
        classify(&filings[..1], flags)?;
        let seconds = classify(&filings, flags)?;
        let megabytes = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() / 1024;
        println!("{flags}: {seconds:.2} s, {:.2} filings a second, {megabytes} MB", filings.len() as f64 / seconds);
        ours.push((flags, seconds));
    }
    if let Some(peer) = peer {
        let PeerRun { seconds: theirs } = common::run_peer(&peer, &filings)?[0];
        println!("peer: {theirs:.2} s");
        ours.iter().for_each(|(flags, seconds)| println!("{flags}: {:.1} times the peer", theirs / seconds));
    }
    Ok(())
}

fn classify(filings: &[PathBuf], flags: &str) -> Result<f64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sdglens"));
    command.args(["classify", "--format", "json"]).args(flags.split_whitespace()).args(filings).stdout(Stdio::null());
    let start = Instant::now();
    ensure!(command.status()?.success(), "classify failed");
    Ok(start.elapsed().as_secs_f64())
}
