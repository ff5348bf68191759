//! The encoder's tokens a second, and its drift from f32, on a file with one sentence a line.
//!
//!     cargo bench --bench encoder -- MODEL SENTENCES.txt [--peer COMMAND] [--rounds N]
//!
//! The peer is run with the same two arguments, and prints a JSON line for each of its runtimes, with `runtime`,
//! `tokens_per_s` and `drift` (mean and largest change of the cosines between sentences).

mod common;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use candle_core::Tensor;
use clap::Parser;
use sdglens::encoder::{Checkpoint, Encoder, Pooling, Precision, Source, TokenId};
use serde::{Deserialize, Serialize};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WINDOW: usize = 128;
/// The drift is measured on this many sentences.
const COMPARED: usize = 1000;

#[derive(Parser)]
struct Arguments {
    model: String,
    sentences: PathBuf,
    #[arg(long, default_value_t)]
    precision: Precision,
    /// A shell command
    #[arg(long)]
    peer: Option<String>,
    #[arg(long, default_value_t = 1)]
    rounds: usize,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Serialize, Deserialize)]
struct Run {
    runtime: String,
    tokens_per_s: f64,
    drift: [f32; 2],
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let checkpoint = Checkpoint::load(&Source::new(&arguments.model))?;
    let text = std::fs::read_to_string(&arguments.sentences)?;
    let sentences = text.lines().map(|line| checkpoint.tokenizer.tokenize(line)).collect::<Result<Vec<_>>>()?;
    let tokens: usize = sentences.iter().map(|tokens| WINDOW.min(tokens.len() + 2)).sum();
    let batches: Vec<_> = sentences.chunks(arguments.precision.batch_tokens() * sentences.len() / tokens + 1).collect();

    let plain = Encoder::new(checkpoint.clone(), Pooling::Mean, WINDOW, Precision::F32)?;
    let tuned = Encoder::new(checkpoint, Pooling::Mean, WINDOW, arguments.precision)?;
    let (_, reference) = cosines(&plain, &sentences[..COMPARED.min(sentences.len())].chunks(8).collect::<Vec<_>>())?;

    for _ in 0..arguments.rounds {
        // The best of three, as the peer takes the best of its three batch sizes.
        let runs = [cosines(&tuned, &batches)?, cosines(&tuned, &batches)?, cosines(&tuned, &batches)?];
        let seconds = runs.iter().map(|run| run.0).fold(f64::MAX, f64::min);
        let change = (&runs[0].1 - &reference)?.abs()?;
        let drift = [change.mean_all()?.to_scalar()?, change.max_all()?.to_scalar()?];
        let ours = Run {
            runtime: format!("sdglens {}", arguments.precision),
            tokens_per_s: (tokens as f64 / seconds).round(),
            drift,
        };
        report(&ours)?;
        if let Some(peer) = &arguments.peer {
            let best = best_peer(peer, &arguments)?;
            println!("{:.2} times {}", ours.tokens_per_s / best.tokens_per_s, best.runtime);
        }
    }
    Ok(())
}

fn report(run: &Run) -> Result<()> {
    println!("{}", serde_json::to_string(run)?);
    Ok(())
}

/// The seconds that encoding took, a batch a thread as in the engine, and the cosines between all sentences.
fn cosines(encoder: &Encoder, batches: &[&[Vec<TokenId>]]) -> Result<(f64, Tensor)> {
    let next = AtomicUsize::new(0);
    let work = |_: rayon::BroadcastContext| -> Result<Vec<(usize, Tensor)>> {
        let claimed =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&at| at < batches.len());
        let encode = |at: usize| Ok((at, encoder.encode(batches[at].iter().map(Vec::as_slice))?));
        rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| claimed.map(encode).collect())
    };
    let start = Instant::now();
    let mut encoded = rayon::broadcast(work).into_iter().collect::<Result<Vec<_>>>()?.concat();
    let seconds = start.elapsed().as_secs_f64();

    encoded.sort_by_key(|(at, _)| *at);
    let vectors = Tensor::cat(&encoded.iter().map(|(_, rows)| rows).collect::<Vec<_>>(), 0)?;
    let vectors = vectors.narrow(0, 0, COMPARED.min(vectors.dim(0)?))?;
    let units = vectors.broadcast_div(&vectors.sqr()?.sum_keepdim(1)?.sqrt()?)?;
    Ok((seconds, units.matmul(&units.t()?)?))
}

fn best_peer(command: &str, arguments: &Arguments) -> Result<Run> {
    let runs: Vec<Run> = common::run_peer(command, [arguments.model.as_ref(), arguments.sentences.as_os_str()])?;
    runs.iter().try_for_each(report)?;
    runs.into_iter().max_by(|a, b| a.tokens_per_s.total_cmp(&b.tokens_per_s)).context("the peer printed no result")
}
