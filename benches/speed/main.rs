//! sdglens beside its peers, on the same cores and inputs. docs/performance.md has the command. Linux only.

mod encoder;
mod filings;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/service/harness/mod.rs"]
mod harness;
mod peer;
mod reports;
mod requests;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Arguments {
    /// Filings of different companies. The sentences for the other parts are drawn from them
    #[arg(long, num_args = 1.., required_unless_present = "reports", value_parser = |path: &str| std::path::absolute(path))]
    filings: Vec<PathBuf>,
    /// One company's filings of successive years
    #[arg(long, num_args = 1.., value_parser = |path: &str| std::path::absolute(path))]
    years: Vec<PathBuf>,
    /// A shell command that takes a model and a file of sentences, and prints a JSON line for each runtime, with
    /// `runtime`, `tokens_per_s` and `drift`
    #[arg(long)]
    encoder_peer: Option<String>,
    /// A shell command that takes filings, and prints a JSON line with its `seconds` and `extract_s`
    #[arg(long)]
    filings_peer: Option<String>,
    /// PDFs
    #[arg(long, num_args = 1.., value_parser = |path: &str| std::path::absolute(path))]
    reports: Vec<PathBuf>,
    /// A shell command that takes PDFs, and prints a JSON line with its `seconds` and their `pages`
    #[arg(long)]
    reports_peer: Option<String>,
    /// More flags for `import --method paper`
    #[arg(long, allow_hyphen_values = true, default_value = "")]
    paper_flags: String,
    /// For MiniLM. BERT-base gets a quarter as many
    #[arg(long, default_value_t = 1000)]
    sentences: usize,
    /// What to measure on the filings
    #[arg(long, value_enum, value_delimiter = ',', default_value = "encoder,filings,requests")]
    parts: Vec<Part>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, clap::ValueEnum)]
enum Part {
    Encoder,
    Filings,
    Requests,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if !arguments.reports.is_empty() {
        reports::compare(&arguments.reports, arguments.reports_peer.as_deref())?;
    }
    if arguments.filings.is_empty() {
        return Ok(());
    }
    let mut sentences = Vec::new();
    for path in &arguments.filings {
        sentences.extend(sdglens::document::read(&std::fs::read(path)?)?.sentences.into_iter().map(|one| one.text));
    }
    sentences.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    let first = |count: usize| &sentences[..count.min(sentences.len())];
    for part in &arguments.parts {
        match part {
            Part::Encoder => {
                let (peer, scratch) = (arguments.encoder_peer.as_deref(), tempfile::tempdir()?);
                for (model, share) in
                    [("sentence-transformers/all-MiniLM-L6-v2", 1), ("google-bert/bert-base-uncased", 4)]
                {
                    encoder::compare(model, first(arguments.sentences / share), peer, scratch.path())?;
                }
            }
            Part::Filings => filings::compare(&arguments)?,
            Part::Requests => requests::measure(&sentences, &arguments.filings)?,
        }
    }
    Ok(())
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Of `runs` results.
fn median(runs: usize, run: impl FnMut() -> f64) -> f64 {
    median_of(std::iter::repeat_with(run).take(runs).collect())
}

fn median_of(mut results: Vec<f64>) -> f64 {
    let middle = results.len() / 2;
    *results.select_nth_unstable_by(middle, f64::total_cmp).1
}
