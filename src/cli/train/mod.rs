//! `train`: what its forms share.

mod model;
mod paper;
mod search;
mod standard;
mod tagger;

use std::io::Write;
use std::num::NonZero;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context as _, Result};

use super::progress::Progress;
use super::{Context, process};
use crate::domain::Invalid;
use crate::encoder::Precision;
use crate::niceness;
use crate::train::{self, Recipe};

/// Build a method's model, the tagger of targets, or the model of search by meaning
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    method: Method,
}

#[derive(clap::Subcommand)]
enum Method {
    Standard(standard::Args),
    Paper(paper::Args),
    Tagger(tagger::Args),
    Search(search::Args),
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    match args.method {
        Method::Standard(args) => standard::run(args, context).await,
        Method::Tagger(args) => tagger::run(args, context).await,
        Method::Search(args) => process::until_stopped(search::run(args, context)).await,
        Method::Paper(args) => process::until_stopped(paper::run(args, context)).await,
    }
}

/// Changes to a method's own recipe.
#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Recipe")]
pub struct RecipeArgs {
    /// [default: 3 for standard, 10 for paper, 6 for tagger and search]
    #[arg(long)]
    epochs: Option<NonZero<usize>>,

    /// [default: 32 for standard, 128 for paper, 48 for tagger, 64 for search]
    #[arg(long)]
    batch_size: Option<NonZero<usize>>,

    /// [default: 0.00015 for standard, 0.00002 for paper, 0.0003 for tagger, 0.0001 for search]
    #[arg(long, value_parser = learning_rate)]
    learning_rate: Option<f32>,

    /// How many layers from the bottom stay as they are; the embeddings are the first [default: 0 for paper, otherwise 1]
    #[arg(long)]
    frozen_layers: Option<usize>,

    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// bf16 does all the work on a GPU. Otherwise training is in f32, and this is for the models that only read
    #[arg(long, env = "SDGLENS_PRECISION", default_value_t)]
    precision: Precision,
}

impl RecipeArgs {
    fn over(&self, recipe: Recipe) -> Recipe {
        Recipe {
            epochs: self.epochs.map_or(recipe.epochs, NonZero::get),
            batch_size: self.batch_size.map_or(recipe.batch_size, NonZero::get),
            learning_rate: self.learning_rate.unwrap_or(recipe.learning_rate),
            frozen_layers: self.frozen_layers.unwrap_or(recipe.frozen_layers),
            seed: self.seed,
            on_gpu: self.precision == Precision::Bf16,
            ..recipe
        }
    }
}

fn learning_rate(text: &str) -> Result<f32, Invalid> {
    text.parse().ok().filter(|&rate| rate > 0.0 && rate < 1.0).ok_or_else(|| Invalid::new(text, "between 0 and 1"))
}

/// Runs `work` on threads of low priority, which the process does not wait for if it is told to stop.
async fn in_background<T: Send + 'static>(
    threads: Option<NonZero<usize>>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get));
    let (sender, outcome) = tokio::sync::oneshot::channel();
    pool.start_handler(|_| niceness::mark_bulk_work()).build()?.spawn(move || drop(sender.send(work())));
    outcome.await?
}

/// Finds out before hours of work, not after them, that the result could not be kept.
fn check_writable(folder: &Path) -> Result<()> {
    let write = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    write.map(drop).with_context(|| format!("cannot write to {}", folder.display()))
}

fn finish(report: &impl serde::Serialize, folder: &Path) -> Result<()> {
    tracing::info!("the model is in {}", folder.display());
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(report)?)?)
}

/// A bar for one stage after another.
#[derive(Default)]
pub(super) struct Stages(Mutex<Option<Stage>>);

struct Stage {
    bar: Progress,
    name: String,
    done: usize,
    steps: usize,
}

impl train::Progress for Stages {
    fn begin(&self, name: &str, steps: usize) {
        let stage = Progress::new(steps as u64).ok().map(|bar| Stage { bar, name: name.to_owned(), done: 0, steps });
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }

    fn advance(&self, steps: usize) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take_if(|stage| {
            stage.done += steps;
            stage.bar.update(stage.done as u64, stage.name.clone());
            stage.done >= stage.steps
        });
    }
}
