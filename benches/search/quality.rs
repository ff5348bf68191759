//! The share of each query's first ten results that match its pattern, beside the hub's MiniLM by cosine.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use candle_core::Tensor;
use rayon::prelude::*;
use sdglens::analytics::Panels;
use sdglens::domain::MethodName;
use sdglens::encoder::{Checkpoint, Encoder, Pooling, Precision, Source};
use sdglens::method::meaning::unit_rows;
use sdglens::method::model::DEFAULT_BACKBONE;
use sdglens::store::{Settings, Store};
use sdglens::train::labels::sentence_number;

use crate::Query;
use crate::harness::{Server, block_on, pluck};

pub fn measure(server: &Server, data_dir: &Path, sets: &[(&Path, Vec<Query>)]) -> Result<()> {
    let texts = block_on(disclosures(data_dir))?;
    let checkpoint = Checkpoint::load(&Source::new(DEFAULT_BACKBONE))?;
    let encoder = Encoder::new(checkpoint, Pooling::Mean, 256, Precision::Int8)?;
    let parts = texts.par_chunks(8).map(|part| encoder.encode_texts(part.iter().map(String::as_str)));
    let vectors = unit_rows(&Tensor::cat(&parts.collect::<Result<Vec<_>>>()?, 0)?)?;
    for (path, queries) in sets {
        println!("\n{}\n| Query | sdglens | MiniLM |\n|---|---|---|", path.display());
        let (mut sums, mut judged, mut empty) = ([0, 0], 0, 0);
        for query in queries {
            let ours = pluck(&server.json(&format!("{}&limit=10", query.path()))["items"], "/text");
            let ours: Vec<String> = serde_json::from_value(ours)?;
            let Some(pattern) = &query.pattern else {
                empty += usize::from(ours.is_empty());
                continue;
            };
            let cosines =
                vectors.matmul(&encoder.encode_texts([&*query.text])?.t()?)?.flatten_all()?.to_vec1::<f32>()?;
            let mut theirs: Vec<_> = cosines.into_iter().zip(&texts).collect();
            theirs.sort_by(|a, b| b.0.total_cmp(&a.0));
            let theirs = theirs.into_iter().take(10).map(|(_, text)| text.clone()).collect();
            let right = [ours, theirs].map(|first| first.iter().filter(|text| pattern.is_match(text)).count());
            println!("| {} | {} | {} |", query.text, right[0], right[1]);
            (sums, judged) = ([sums[0] + right[0], sums[1] + right[1]], judged + 1);
        }
        let [ours, theirs] = sums.map(|sum| sum as f64 / (10 * judged) as f64);
        println!("| All {judged} | {ours:.3} | {theirs:.3} |");
        println!("Of {} queries that should find nothing, {empty} did.", queries.len() - judged);
    }
    Ok(())
}

/// Folded as a search folds them: each company's sentence once.
async fn disclosures(data_dir: &Path) -> Result<Vec<String>> {
    let store = Store::open(&Settings::default(), data_dir.into()).await?;
    let (mut texts, mut seen) = (Vec::new(), HashSet::new());
    for company in Panels::new(store.clone()).current().await?.companies() {
        let ids: Vec<_> = company.filings.iter().map(|filing| filing.id).collect();
        let rows = store.disclosures(MethodName::Standard, &ids).await?.into_values().flat_map(|own| own.rows);
        texts.extend(rows.map(|row| row.text).filter(|text| seen.insert((company.id, sentence_number(text)))));
    }
    Ok(texts)
}
