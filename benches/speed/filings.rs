//! Whole filings, through the command line.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use super::harness::{Run, SAMPLE, Sandbox};
use super::{Arguments, median, peer, seconds};

#[derive(Deserialize)]
struct PeerRun {
    seconds: f64,
    extract_s: f64,
}

/// A command's whole time, and what is left without its start-up, which the peer leaves out too.
struct Time {
    whole: f64,
    work: f64,
}

pub fn compare(Arguments { filings, years, filings_peer, paper_flags, .. }: &Arguments) -> Result<()> {
    let standard = time(&["import"], filings, 5);
    let peer = filings_peer.as_ref().map(|peer| peer::run::<PeerRun>(peer, filings)).transpose()?;
    let paper_command: Vec<_> =
        ["import", "--method", "paper"].into_iter().chain(paper_flags.split_whitespace()).collect();
    let paper = time(&paper_command, filings, 1);
    let sandbox = Sandbox::new();
    let extract = |path: &PathBuf| seconds(|| Run::of(sandbox.command(&["extract"]).arg(path)).ok());
    let extract = median(5, || filings.iter().map(extract).sum());

    println!("{} filings of new companies:", filings.len());
    let peer = peer.as_ref().map(|runs| &runs[0]);
    let report = |name: &str, ours: f64, theirs: Option<f64>| {
        let ratio = theirs.map(|theirs| format!(", {:.1} times the peer's {theirs:.2} s", theirs / ours));
        println!("  {name}: {ours:.3} s{}", ratio.unwrap_or_default());
    };
    for (method, time) in [("standard", standard), ("paper", paper)] {
        report(&format!("import, {method}"), time.work, peer.map(|peer| peer.seconds));
        report("  with start-up", time.whole, peer.map(|peer| peer.seconds));
    }
    report("extract, a process a filing", extract, peer.map(|peer| peer.extract_s));

    if !years.is_empty() {
        // `classify` reuses nothing between files. It stores nothing either, which counts in its favour.
        let (reusing, afresh) = (time(&["import"], years, 3).work, time(&["classify"], years, 3).work);
        println!(
            "{} years of one company: {reusing:.2} s, {:.2} times as fast as with no reuse",
            years.len(),
            afresh / reusing
        );
    }
    Ok(())
}

/// Each run has a data folder of its own, with the database made and any starter classifier fitted.
fn time(command: &[&str], filings: &[PathBuf], runs: usize) -> Time {
    let mut start_ups = Vec::new();
    let whole = median(runs, || {
        let sandbox = Sandbox::new();
        let run = |paths: &[PathBuf]| seconds(|| Run::of(sandbox.command(command).args(paths)).ok());
        run(&[SAMPLE.into()]);
        start_ups.push(run(&[SAMPLE.into()]));
        run(filings)
    });
    Time { whole, work: whole - start_ups.into_iter().fold(f64::MAX, f64::min) }
}
