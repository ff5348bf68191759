//! PDFs to sentences, through the command line, one at a time.

use std::path::PathBuf;
use std::process::Stdio;

use anyhow::Result;
use serde::Deserialize;

use super::harness::Sandbox;
use super::{median_of, peer, seconds};

const RUNS: usize = 5;

#[derive(Deserialize)]
struct PeerRun {
    seconds: f64,
    pages: usize,
}

pub fn compare(reports: &[PathBuf], peer: Option<&str>) -> Result<()> {
    let sandbox = Sandbox::new();
    // A refused file counts too, as it has been read to its end.
    let extract = |path: &PathBuf| {
        seconds(|| {
            sandbox.command(&["extract"]).arg(path).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap()
        })
    };
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    // In turns, so that a busy moment slows both.
    for _ in 0..RUNS {
        ours.push(reports.iter().map(extract).sum::<f64>());
        theirs.extend(peer.map(|peer| peer::run::<PeerRun>(peer, reports)).transpose()?.into_iter().flatten());
    }
    let ours = median_of(ours);
    println!("{} PDFs, extract, a process a file: {ours:.2} s", reports.len());
    if let Some(PeerRun { pages, .. }) = theirs.first() {
        let theirs = median_of(theirs.iter().map(|run| run.seconds).collect());
        println!(
            "  {:.0} pages a second, {:.2} times the peer's speed, at {theirs:.2} s",
            *pages as f64 / ours,
            theirs / ours
        );
    }
    Ok(())
}
