//! From settings to a loaded method.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use backon::{BackoffBuilder, ExponentialBuilder};
use tokio::sync::watch;

use super::Models;
use crate::cancellation::catch_panic;
use crate::domain::MethodName;
use crate::encoder::{Download, DownloadFailed, Precision, Source};
use crate::method::Method;
use crate::method::meaning::{Embedder, SearchModel};
use crate::method::model::Model;
use crate::method::paper::{self, Paper};
use crate::method::standard::Standard;
use crate::method::tagger::Tagger;

/// Under `models` in the data folder.
pub const TAGGER_FOLDER: &str = "tagger";
pub const SEARCH_FOLDER: &str = "search";
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(600);

/// Why a method cannot score now.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Unavailable {
    #[error("the method `{0}` is not among those that were loaded at the start")]
    NotLoaded(MethodName),
    #[error("the method `{}` is still loading{}; try again shortly", .0, .1.as_ref().map_or(String::new(), |download| format!(" ({download})")))]
    Loading(MethodName, Option<Download>),
    #[error("the method `{0}` failed to load, and will be tried again: {1:#}")]
    Retrying(MethodName, Arc<anyhow::Error>),
    #[error("the method `{0}` failed to load: {1:#}")]
    Failed(MethodName, Arc<anyhow::Error>),
    #[error("the model of search by meaning failed to load: {0:#}")]
    Search(Arc<anyhow::Error>),
}

impl Unavailable {
    /// Whether the method may yet load.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Loading(..) | Self::Retrying(..))
    }

    /// Methods load one after another, so all that are loading wait for the download under way.
    pub(super) fn with_download(self) -> Self {
        match self {
            Self::Loading(name, _) => Self::Loading(name, Download::watch().borrow().clone()),
            other => other,
        }
    }
}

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

    /// A folder that `train tagger` wrote [default: the one in the data folder, or else the built-in model]
    #[arg(long, env = "SDGLENS_TAGGER_MODEL", value_name = "DIR")]
    pub tagger_model: Option<PathBuf>,

    /// A folder that `train search` wrote [default: the one in the data folder, or else the built-in model]
    #[arg(long, env = "SDGLENS_SEARCH_MODEL", value_name = "DIR")]
    pub search_model: Option<PathBuf>,

    /// A folder with a copy of the sentence transformer of `standard`, the tagger and search, for a machine that cannot reach the hub
    #[arg(long, env = "SDGLENS_STANDARD_BACKBONE", value_name = "DIR")]
    pub standard_backbone: Option<Source>,

    #[command(flatten)]
    pub paper: paper::Settings,

    /// Where trained models are kept: `models` in the data folder, which the caller knows.
    #[arg(skip)]
    pub models_dir: PathBuf,

    /// A service tries a failed download again for as long as it runs. A command ends with the cause.
    #[arg(skip)]
    pub keeps_trying: bool,
}

impl Settings {
    /// Where `train` leaves a method's model, and where loading looks for one.
    pub fn trained_dir(&self, method: MethodName) -> PathBuf {
        self.models_dir.join(method.as_str())
    }
}

type State = watch::Sender<Result<Arc<Models>, Unavailable>>;

/// Loads each method in turn and sends the outcome. Blocks until none is left to try, or the engine is gone.
pub(super) fn all(mut wanted: Vec<(MethodName, State)>, settings: &Settings) {
    let pauses = ExponentialBuilder::new().with_min_delay(FIRST_PAUSE).with_max_delay(LONGEST_PAUSE);
    let mut tagger = None;
    for pause in pauses.without_max_times().build() {
        wanted.retain(|(name, state)| !state.is_closed() && try_method(*name, state, (settings, &mut tagger), pause));
        if wanted.is_empty() {
            return;
        }
        std::thread::sleep(pause);
    }
}

/// Returns whether to try again after the pause.
fn try_method(
    name: MethodName,
    state: &State,
    (settings, tagger): (&Settings, &mut Option<Arc<Tagger>>),
    pause: Duration,
) -> bool {
    state.send_modify(|state| *state = Err(Unavailable::Loading(name, None)));
    let loaded = catch_panic(|| models(name, settings, tagger)).map_err(|error| {
        if settings.keeps_trying && error.is::<DownloadFailed>() {
            tracing::warn!("{error:#}; the method `{name}` is tried again in {}", humantime::format_duration(pause));
            Unavailable::Retrying(name, error.into())
        } else {
            Unavailable::Failed(name, error.into())
        }
    });
    let is_passing = loaded.as_ref().is_err_and(Unavailable::is_passing);
    state.send_modify(|state| *state = loaded);
    is_passing
}

/// The methods share one tagger.
fn models(name: MethodName, settings: &Settings, tagger: &mut Option<Arc<Tagger>>) -> Result<Arc<Models>> {
    let method = method(name, settings)?;
    let tagger = match tagger {
        Some(tagger) => tagger,
        None => tagger.insert(load_tagger(settings).context("cannot load the tagger of targets")?.into()),
    };
    Ok(Arc::new(Models::new(method, tagger.clone())))
}

fn load_tagger(settings: &Settings) -> Result<Tagger> {
    let model = chosen(settings.tagger_model.as_deref(), &settings.models_dir.join(TAGGER_FOLDER), Model::tagger)?;
    Tagger::load(&model, settings.standard_backbone.as_ref(), settings.precision)
}

pub(super) fn embedder(settings: &Settings) -> Result<Embedder> {
    let trained = Some(settings.models_dir.join(SEARCH_FOLDER)).filter(|folder| SearchModel::is_in(folder));
    let folder = settings.search_model.as_deref().or(trained.as_deref());
    let model = folder.map_or_else(SearchModel::built_in, SearchModel::read)?;
    Embedder::load(&model, settings.standard_backbone.as_ref(), settings.precision)
}

fn chosen(named: Option<&Path>, trained: &Path, built_in: fn() -> Result<Model>) -> Result<Model> {
    named.or(Model::is_in(trained).then_some(trained)).map_or_else(built_in, Model::read)
}

fn method(name: MethodName, settings: &Settings) -> Result<Arc<dyn Method>> {
    let trained = settings.trained_dir(name);
    match name {
        MethodName::Standard => {
            let model = chosen(settings.standard_model.as_deref(), &trained, Model::standard)?;
            Ok(Arc::new(Standard::load(&model, settings.standard_backbone.as_ref(), settings.precision)?))
        }
        MethodName::Paper => Ok(Arc::new(Paper::load(&settings.paper, &trained, settings.precision)?)),
    }
}
