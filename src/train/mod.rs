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

use anyhow::Result;
use serde::Serialize;

use crate::output;

pub use trainer::{Example, Recipe, Schedule, Task, Trainer};

/// Where long work reports how far it is.
pub trait Progress: Sync {
    /// A stage of `steps` steps begins.
    fn begin(&self, stage: &str, steps: usize);
    fn advance(&self, steps: usize);
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_vec_pretty(value)?;
    output::replace(path, |draft| fs::write(draft, json))
}
