//! Whole filings, through the command line.

use std::path::PathBuf;

use anyhow::{Context, Result};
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
        let (reusing, afresh) =
            (time(&["import"], years, 3).work, time(&["import"], &disowned(years, &sandbox)?, 3).work);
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

/// Copies of the filings, each under another CIK, so that none gains from the others.
fn disowned(filings: &[PathBuf], sandbox: &Sandbox) -> Result<Vec<PathBuf>> {
    let copy = |(path, number): (&PathBuf, u64)| {
        let bytes = std::fs::read(path)?;
        let first = sdglens::document::read(&bytes)?.cover.registrants.into_iter().next();
        let cik = first.and_then(|first| first.cik).with_context(|| format!("{} states no CIK", path.display()))?;
        let (cik, name) = (cik.to_string().parse::<u64>()?, format!("{number}.htm"));
        sandbox.write(&name, String::from_utf8_lossy(&bytes).replace(&cik.to_string(), &(cik + number).to_string()));
        Ok(sandbox.path(name))
    };
    filings.iter().zip(1..).map(copy).collect()
}
