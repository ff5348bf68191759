//! The encoder's tokens a second, and its drift from f32.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use candle_core::Tensor;
use sdglens::encoder::{Checkpoint, Encoder, Pooling, Precision, Source, TokenId};
use serde::Deserialize;

use super::peer;

const WINDOW: usize = 128;
/// The drift is measured on this many sentences.
const COMPARED: usize = 1000;

#[derive(Deserialize)]
struct Run {
    runtime: String,
    tokens_per_s: f64,
    /// The mean and the largest change of the cosines between sentences.
    drift: [f32; 2],
}

pub fn compare(model: &str, sentences: &[String], peer: Option<&str>, scratch: &Path) -> Result<()> {
    let (checkpoint, precision) = (Checkpoint::load(&Source::new(model))?, Precision::default());
    let sequences = sentences.iter().map(|text| checkpoint.tokenizer.tokenize(text)).collect::<Result<Vec<_>>>()?;
    let tokens: usize = sequences.iter().map(|tokens| WINDOW.min(tokens.len() + 2)).sum();
    let batches: Vec<_> = sequences.chunks(precision.batch_tokens() * sequences.len() / tokens + 1).collect();
    let exact = Encoder::new(checkpoint.clone(), Pooling::Mean, WINDOW, Precision::F32)?;
    let (_, reference) = cosines(&exact, &sequences[..COMPARED.min(sequences.len())].chunks(8).collect::<Vec<_>>())?;
    let encoder = Encoder::new(checkpoint, Pooling::Mean, WINDOW, precision)?;

    // The best of three, as the peer takes the best of its batch sizes; one of them comes after the peer.
    let mut ours = vec![cosines(&encoder, &batches)?, cosines(&encoder, &batches)?];
    let file = scratch.join("sentences.txt");
    std::fs::write(&file, sentences.join("\n"))?;
    let theirs: Vec<Run> = peer.map_or(Ok(Vec::new()), |peer| peer::run(peer, [Path::new(model), &file]))?;
    ours.push(cosines(&encoder, &batches)?);

    let change = (&ours[0].1 - &reference)?.abs()?;
    let ours = Run {
        runtime: format!("sdglens {precision}"),
        tokens_per_s: tokens as f64 / ours.iter().map(|run| run.0).fold(f64::MAX, f64::min),
        drift: [change.mean_all()?.to_scalar()?, change.max_all()?.to_scalar()?],
    };
    println!("{model}, on {tokens} tokens:");
    for Run { runtime, tokens_per_s, drift: [mean, largest] } in [&ours].into_iter().chain(&theirs) {
        println!("  {runtime}: {tokens_per_s:.0} tokens a second, drift {mean:.4}, at most {largest:.3}");
    }
    if let Some(best) = theirs.iter().max_by(|a, b| a.tokens_per_s.total_cmp(&b.tokens_per_s)) {
        println!("  {:.2} times {}", ours.tokens_per_s / best.tokens_per_s, best.runtime);
    }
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
