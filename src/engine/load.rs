//! From settings to a loaded method.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::domain::MethodName;
use crate::encoder::Precision;
use crate::method::Method;

#[derive(Debug, Clone, Default, clap::Args)]
#[group(id = "engine")]
#[command(next_help_heading = "Scoring")]
pub struct Settings {
    /// Threads for reading and scoring [default: one a core]
    #[arg(long, env = "SDGLENS_THREADS")]
    pub threads: Option<NonZero<usize>>,

    /// int8 is the tuned encoder; f32 is exact, and several times slower
    #[arg(long, env = "SDGLENS_PRECISION", default_value_t)]
    pub precision: Precision,

    /// Where trained models are kept: `models` in the data folder, which the caller knows.
    #[arg(skip)]
    pub models_dir: PathBuf,
}

pub(super) fn method(name: MethodName, _settings: &Settings) -> Result<Arc<dyn Method>> {
    bail!("this build has no `{name}` method")
}
