//! Time, memory and recall at five million disclosures, each of which gets a real vector with noise added.

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use candle_core::{Device, Tensor};
use futures_util::{StreamExt, TryStreamExt, stream};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use sdglens::analytics::Panels;
use sdglens::domain::MethodName;
use sdglens::encoder::Precision;
use sdglens::method::meaning::{DIMENSIONS, Embedder, SearchModel, Vector, unit_rows};
use sdglens::store::{Entry, FilingId, FilingVectors, Settings, Store};

use crate::harness::{Sandbox, Server, block_on, process};
use crate::{Query, serve};

const METHOD: MethodName = MethodName::Standard;
/// In the steps of a stored value. A copy's cosine with its original is then about 0.9.
const NOISE: i8 = 26;
/// Enough that ten are left without those that their words lift.
const EXACT_KEPT: usize = 300;
const FILTERS: [&str; 4] = ["", "&group=company", "&goal=13&industry=MF&from=2015", "&companies=7,63,64"];

type Place = (FilingId, u32);
/// By cosines in f32, the best first.
type Nearest = Vec<(f32, Place)>;

pub fn measure(sandbox: &Sandbox, [real, made_up]: [&Path; 2], queries: &[Query]) -> Result<()> {
    let embedder = Embedder::load(&SearchModel::built_in()?, None, Precision::Int8)?;
    let asked = queries.iter().map(|query| embedder.exact_query(&query.text)).collect::<Result<Vec<_>>>()?;
    let originals = block_on(real_vectors(real, embedder.space()))?;
    let exact = block_on(fill(made_up, embedder.space(), &originals, &Tensor::new(asked, &Device::Cpu)?))?;

    let megabytes = |server: &Server| process::megabytes(server.pid(), "VmHWM").unwrap_or_default();
    let without = {
        let mut command = sandbox.command(&["serve", "--load", "standard", "--no-worker", "--data-dir"]);
        let server = Server::start(command.arg(made_up).env("SDGLENS_LOG", "warn,sdglens::cli=info")).loaded();
        server.json("/search?q=water");
        megabytes(&server)
    };
    let (start, server) = (Instant::now(), serve(sandbox, made_up));
    ensure!(server.json(&queries[0].path())["without_vectors"] == 0, "some vectors are missing");
    println!("The first answer came {:.1} s after the start.", start.elapsed().as_secs_f64());
    println!("| Parameters | Median, ms | p95, ms |\n|---|---|---|");
    for filter in FILTERS {
        let time = |query: &Query| {
            let start = Instant::now();
            assert_eq!(server.get(&format!("{}{filter}", query.path())).status, 200);
            start.elapsed().as_millis()
        };
        let mut times: Vec<_> = queries.iter().map(time).collect();
        times.sort_unstable();
        println!("| `{filter}` | {} | {} |", times[times.len() / 2], times[(times.len() * 95).div_ceil(100) - 1]);
    }
    println!("Peak memory: {:.0} MB, and {without:.0} MB without vectors.", megabytes(&server));
    let recalls: Vec<_> =
        queries.iter().zip(&exact).filter_map(|(query, exact)| recall(&server, query, exact)).collect();
    println!(
        "Recall of the first ten: {:.3}, over {} queries.",
        recalls.iter().sum::<f64>() / recalls.len() as f64,
        recalls.len()
    );
    Ok(())
}

/// Both sides leave out the sentences that their words lift. `None` if those fill the page.
fn recall(server: &Server, query: &Query, exact: &Nearest) -> Option<f64> {
    let page = server.json(&format!("{}&limit={EXACT_KEPT}", query.path()));
    let (mut lifted, mut found) = (HashSet::new(), Vec::new());
    for item in page["items"].as_array()? {
        let place = (item["filing"]["id"].as_i64()?, item["index"].as_u64()? as u32);
        if item["has_words"] == true { lifted.extend([place]) } else { found.push(place) }
    }
    let found = found.get(..10)?;
    let expected = exact.iter().filter(|(_, place)| !lifted.contains(place)).take(10);
    Some(expected.filter(|(_, place)| found.contains(place)).count() as f64 / 10.0)
}

/// Each filing's id, with the serial of its scoring.
async fn open(data_dir: &Path) -> Result<(Store, Vec<(FilingId, i64)>)> {
    let store = Store::open(&Settings::default(), data_dir.into()).await?;
    let panel = Panels::new(store.clone()).current().await?;
    let filings = panel.companies().flat_map(|company| &company.filings);
    Ok((store, filings.filter_map(|filing| Some((filing.id, filing.scored(METHOD)?.serial))).collect()))
}

async fn real_vectors(data_dir: &Path, space: &str) -> Result<Vec<Vector>> {
    let (store, filings) = open(data_dir).await?;
    let stored = store.vectors(METHOD, space, &Vec::from_iter(filings.iter().map(|&(id, _)| id))).await?;
    Ok(stored.iter().flat_map(|(_, own)| own.vectors.iter().copied()).collect())
}

/// Stores a vector for every disclosure, and gives each query's nearest before they were rounded.
async fn fill(data_dir: &Path, space: &str, originals: &[Vector], queries: &Tensor) -> Result<Vec<Nearest>> {
    let ((store, filings), mut random) = (open(data_dir).await?, ChaCha8Rng::seed_from_u64(1));
    let (mut exact, mut total) = (vec![Nearest::new(); queries.dim(0)?], 0);
    for filings in filings.chunks(1000) {
        let hits = store.hits(METHOD, Some(&Vec::from_iter(filings.iter().map(|&(id, _)| id))), None, false).await?;
        let places: Vec<_> =
            filings.iter().flat_map(|&(id, _)| hits[&id].iter().map(move |hit| (id, hit.index))).collect();
        let mut values = Vec::with_capacity(places.len() * DIMENSIONS);
        for _ in &places {
            let original =
                originals.choose(&mut random).map_or(&[][..], |one| bytemuck::cast_slice(std::slice::from_ref(one)));
            values.extend(
                original.iter().map(|&value: &i8| f32::from(value) + f32::from(NOISE) * random.random_range(-1.0..1.0)),
            );
        }
        let noisy = unit_rows(&Tensor::from_vec(values, ((), DIMENSIONS), &Device::Cpu)?)?;
        for (nearest, cosines) in exact.iter_mut().zip(queries.matmul(&noisy.t()?)?.to_vec2::<f32>()?) {
            let last = nearest.last().map_or(f32::MIN, |last| last.0);
            nearest.extend(cosines.into_iter().zip(places.iter().copied()).filter(|one| one.0 > last));
            nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
            nearest.truncate(EXACT_KEPT);
        }
        let mut rounded = noisy.to_vec2::<f32>()?.into_iter().map(|values| Vector::new(&values));
        let own = |&(id, serial): &(FilingId, i64)| {
            let digest = |index| (id as u64) << 32 | u64::from(index);
            let entries =
                hits[&id].iter().map(|hit| Entry { index: hit.index, traits: hit.traits, digest: digest(hit.index) });
            (
                id,
                FilingVectors {
                    serial,
                    entries: entries.collect(),
                    vectors: rounded.by_ref().take(hits[&id].len()).collect(),
                },
            )
        };
        let save = async |(id, own)| store.save_vectors(METHOD, space, id, &own).await;
        stream::iter(filings.iter().map(own)).map(save).buffer_unordered(8).try_collect::<()>().await?;
        total += places.len();
    }
    println!("{total} disclosures, from {} real vectors.", originals.len());
    Ok(exact)
}
