//! Data sets, training and evaluation.

pub mod evaluate;
pub mod labels;
mod optimizer;
pub mod paper;
pub mod passages;
pub mod standard;
mod trainer;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

pub use trainer::{Example, Recipe, Schedule, Task, Trainer};

/// Where long work reports how far it is.
pub trait Progress: Sync {
    /// A stage of `steps` steps begins.
    fn begin(&self, stage: &str, steps: usize);
    fn advance(&self, steps: usize);
}

/// Writes beside `path` first, so that an interruption leaves no half of a file.
fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, serde_json::to_vec_pretty(value)?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(fs::rename(partial, path)?)
}
