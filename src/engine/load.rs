//! From settings to a loaded method.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::domain::MethodName;
use crate::encoder::{Precision, Source};
use crate::method::Method;
use crate::method::paper::{self, Paper};
use crate::method::standard::{Model, Standard};

#[derive(Debug, Clone, Default, clap::Args)]
#[group(id = "engine")]
#[command(next_help_heading = "Scoring")]
pub struct Settings {
    /// Threads for reading and scoring [default: one a core]
    #[arg(long, env = "SDGLENS_THREADS")]
    pub threads: Option<NonZero<usize>>,

    /// int8 is the tuned encoder; f32 is exact, and several times slower; bf16 runs on a GPU, in a build with CUDA
    #[arg(long, env = "SDGLENS_PRECISION", default_value_t)]
    pub precision: Precision,

    /// A folder that `train standard` wrote [default: the one in the data folder, or else the built-in model]
    #[arg(long, env = "SDGLENS_STANDARD_MODEL", value_name = "DIR")]
    pub standard_model: Option<PathBuf>,

    /// A folder with a copy of the standard method's sentence transformer, for a machine that cannot reach the hub
    #[arg(long, env = "SDGLENS_STANDARD_BACKBONE", value_name = "DIR")]
    pub standard_backbone: Option<Source>,

    #[command(flatten)]
    pub paper: paper::Settings,

    /// Where trained models are kept: `models` in the data folder, which the caller knows.
    #[arg(skip)]
    pub models_dir: PathBuf,
}

impl Settings {
    /// Where `train` leaves a method's model, and where loading looks for one.
    pub fn trained_dir(&self, method: MethodName) -> PathBuf {
        self.models_dir.join(method.as_str())
    }
}

pub(super) fn method(name: MethodName, settings: &Settings) -> Result<Arc<dyn Method>> {
    let trained = settings.trained_dir(name);
    match name {
        MethodName::Standard => {
            let folder = settings.standard_model.clone().or(Model::is_in(&trained).then_some(trained));
            let model = folder.map_or_else(Model::shipped, |folder| Model::read(&folder))?;
            Ok(Arc::new(Standard::load(&model, settings.standard_backbone.as_ref(), settings.precision)?))
        }
        MethodName::Paper => Ok(Arc::new(Paper::load(&settings.paper, &trained, settings.precision)?)),
    }
}
