use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::pin::pin;

use anyhow::{Result, ensure};
use futures_util::TryStreamExt;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use tokio::sync::mpsc;

use super::{RecipeArgs, Stages, check_writable, finish, in_background};
use crate::cli::{Context, documents};
use crate::domain::MethodName;
use crate::method::paper::Settings;
use crate::train::paper::{self, ARTICLE_MIN_SIMILARITY, ARTICLE_RECIPE, Filings, Plan};

/// Fine-tune the published method's classifier on the stored filings. An interrupted run goes on from its last epoch
#[derive(clap::Args)]
pub struct Args {
    /// The least cosine of a sentence that becomes an example of its goal's class
    #[arg(long, value_name = "COSINE", default_value_t = ARTICLE_MIN_SIMILARITY, value_parser = Settings::threshold)]
    min_similarity: f32,

    /// Filings, folders or archives to draw the examples from, with no database [default: the stored filings]
    #[arg(long, num_args = 1.., value_name = "PATH")]
    filings: Vec<PathBuf>,

    /// Start afresh, even where an earlier run had the same settings and as many filings
    #[arg(long)]
    restart: bool,

    /// [default: one a core]
    #[arg(long, env = "SDGLENS_THREADS")]
    threads: Option<NonZero<usize>>,

    #[command(flatten)]
    recipe: RecipeArgs,

    #[command(flatten)]
    settings: Settings,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let Args { min_similarity, filings: paths, restart, threads, recipe, settings } = args;
    let (precision, recipe) = (recipe.precision, recipe.over(ARTICLE_RECIPE));
    let plan = Plan { settings, precision, min_similarity, recipe, restart };
    let folder = context.models_dir().join(MethodName::Paper.as_str());
    if !paths.is_empty() {
        return in_background(threads, move || {
            let mut read = documents::sentences(documents::read(&paths, &Stages::default())?);
            read.shuffle(&mut ChaCha8Rng::seed_from_u64(plan.recipe.seed));
            train(&plan, read.len(), read.into_iter().map(|(_, sentences)| Ok(sentences)), &folder)
        })
        .await;
    }

    let store = context.store().await?;
    let (count, stored) = store.all_sentences().await?;
    let (sender, mut receiver) = mpsc::channel(1);
    let feed = async move {
        let mut stored = pin!(stored.map_ok(|sentences| sentences.into_iter().map(|sentence| sentence.text).collect()));
        while let Some(filing) = stored.try_next().await.transpose()
            && sender.send(filing.map_err(anyhow::Error::from)).await.is_ok()
        {}
    };
    let sentences = std::iter::from_fn(move || receiver.blocking_recv());
    tokio::join!(feed, in_background(threads, move || train(&plan, count, sentences, &folder))).1
}

fn train(plan: &Plan, count: usize, sentences: impl Iterator<Item = Result<Vec<String>>>, folder: &Path) -> Result<()> {
    ensure!(count > 0, "no filings are stored to draw examples from; import or sync some first, or give --filings");
    check_writable(folder)?;
    finish(&paper::train(plan, Filings { count, sentences }, folder, &Stages::default())?, folder)
}
