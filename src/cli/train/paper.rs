use std::num::NonZero;
use std::pin::pin;

use anyhow::{Result, ensure};
use futures_util::TryStreamExt;
use tokio::sync::mpsc;

use super::{RecipeArgs, Stages, check_writable, finish, in_background};
use crate::cli::Context;
use crate::domain::MethodName;
use crate::encoder::Precision;
use crate::method::paper::Settings;
use crate::train::paper::{self, ARTICLE_MIN_SIMILARITY, ARTICLE_RECIPE, Filings, Plan};

/// Fine-tune the published method's classifier on the stored filings. An interrupted run goes on from its last epoch
#[derive(clap::Args)]
pub struct Args {
    /// The least cosine of a sentence that becomes an example of its goal's class
    #[arg(long, value_name = "COSINE", default_value_t = ARTICLE_MIN_SIMILARITY, value_parser = Settings::threshold)]
    min_similarity: f32,

    /// Of the sentence transformer that picks the examples; training itself is in f32
    #[arg(long, env = "SDGLENS_PRECISION", default_value_t)]
    precision: Precision,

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
    let store = context.store().await?;
    let (count, stored) = store.all_sentences().await?;
    ensure!(count > 0, "no filings are stored to draw examples from; import or sync some first");
    let folder = context.models_dir().join(MethodName::Paper.as_str());
    check_writable(&folder)?;

    let Args { min_similarity, precision, restart, threads, recipe, settings } = args;
    let plan = Plan { settings, precision, min_similarity, recipe: recipe.over(ARTICLE_RECIPE), restart };
    let (sender, mut receiver) = mpsc::channel(1);
    let feed = async move {
        let mut stored = pin!(stored.map_ok(|sentences| sentences.into_iter().map(|sentence| sentence.text).collect()));
        while let Some(filing) = stored.try_next().await.transpose()
            && sender.send(filing.map_err(anyhow::Error::from)).await.is_ok()
        {}
    };
    let train = in_background(threads, move || {
        let filings = Filings { count, sentences: std::iter::from_fn(move || receiver.blocking_recv()) };
        finish(&paper::train(&plan, filings, &folder, &Stages::default())?, &folder)
    });
    tokio::join!(feed, train).1
}
