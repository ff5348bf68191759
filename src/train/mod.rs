//! Data sets, training and evaluation.

pub mod evaluate;
pub mod figures;
mod gate;
pub mod labels;
mod losses;
mod optimizer;
pub mod paper;
pub mod passages;
pub mod pledges;
pub mod search;
pub mod sentences;
pub mod standard;
mod start;
pub mod tagger;
mod trainer;

use std::fs;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use crate::encoder::Precision;
use crate::output;

pub use gate::GateReport;
pub use start::Start;
pub use trainer::{Example, Recipe, Schedule, Task, Trainer};

/// Where long work reports how far it is.
pub trait Progress: Sync {
    /// A stage of `steps` steps begins.
    fn begin(&self, stage: &str, steps: usize);
    fn advance(&self, steps: usize);
}

/// What `read` makes of each text, a batch at a time on all threads.
fn read_all<T: Send>(
    texts: &[&str],
    (precision, progress): (Precision, &dyn Progress),
    stage: &str,
    read: impl Fn(&[&str]) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    progress.begin(stage, texts.len());
    let parts = texts.par_chunks(precision.batch_sentences());
    let parts = parts.map(|part| read(part).inspect(|_| progress.advance(part.len())));
    Ok(parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_vec_pretty(value)?;
    output::replace(path, |draft| fs::write(draft, json))
}
