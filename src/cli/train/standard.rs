use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};

use super::{RecipeArgs, Stages, check_writable, finish, in_background};
use crate::cli::Context;
use crate::domain::MethodName;
use crate::encoder::Source;
use crate::filing;
use crate::ingest::Sources;
use crate::method::standard::DEFAULT_BACKBONE;
use crate::train::Progress;
use crate::train::labels::Labels;
use crate::train::standard::{self, Corpus};

/// Fine-tune the sentence transformer on labelled sentences, and fit the gate
#[derive(clap::Args)]
pub struct Args {
    /// Tables with the columns goals and text (or digest), and optionally kind, file and weight
    #[arg(required = true, value_name = "LABELS.csv")]
    labels: Vec<PathBuf>,

    /// Filings, folders or archives: where labels by digest find their sentences, and what the gate is distilled on
    #[arg(long, num_args = 1.., value_name = "PATH")]
    filings: Vec<PathBuf>,

    /// The most unlabelled sentences to distil the gate on
    #[arg(long, default_value_t = 200_000, value_name = "N")]
    distil_sentences: usize,

    /// Fit a new gate for the model that is in the output folder, and leave the rest of it as it is
    #[arg(long)]
    gate_only: bool,

    /// The BERT to start from, on the hub or in a folder
    #[arg(long, default_value = DEFAULT_BACKBONE, value_name = "CHECKPOINT")]
    backbone: Source,

    /// Where to write the model [default: models/standard in the data folder, where every command then finds it]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// [default: one a core]
    #[arg(long, env = "SDGLENS_THREADS")]
    threads: Option<NonZero<usize>>,

    #[command(flatten)]
    recipe: RecipeArgs,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let folder = args.out.clone().unwrap_or_else(|| context.models_dir().join(MethodName::Standard.as_str()));
    check_writable(&folder)?;
    in_background(args.threads, move || {
        let progress = Stages::default();
        let mut labels = Labels::default();
        args.labels.iter().try_for_each(|path| labels.add_file(path))?;
        ensure!(
            labels.by_digest.is_empty() || !args.filings.is_empty(),
            "{} labels name their sentence by its digest; give the filings that they are from with --filings",
            labels.by_digest.len()
        );
        let mut corpus = Corpus::new(labels, read_filings(&args.filings, &progress)?);
        if corpus.unmatched > 0 {
            tracing::warn!("{} labels are left out: no sentence of the filings has their digest", corpus.unmatched);
        }
        corpus.unlabelled.truncate(args.distil_sentences);
        let mut report = serde_json::Map::new();
        if !args.gate_only {
            let fine_tuning =
                standard::fine_tune(&args.backbone, &corpus, args.recipe.over(standard::RECIPE), &folder, &progress)?;
            report.insert("fine_tuning".into(), serde_json::to_value(fine_tuning)?);
        }
        let gate = standard::distil_gate(&corpus, args.recipe.seed, &folder, &progress)?;
        report.insert("gate".into(), serde_json::to_value(gate)?);
        finish(&report, &folder)
    })
    .await
}

/// Each filing's name and sentences.
fn read_filings(paths: &[PathBuf], progress: &Stages) -> Result<Vec<(String, Vec<String>)>> {
    let sources = Sources::list(paths);
    progress.begin("reading filings", sources.size() as usize);
    let (mut filings, mut position) = (Vec::new(), 0);
    sources.read(
        |_| true,
        |entry| {
            let name = entry.path.to_string_lossy().into_owned();
            filings.extend(entry.bytes.map(|bytes| {
                let read =
                    || anyhow::Ok(filing::read(&bytes?)?.sentences.into_iter().map(|sentence| sentence.text).collect());
                Ok((name.clone(), read().context(name)?))
            }));
            progress.advance(entry.position.saturating_sub(std::mem::replace(&mut position, entry.position)) as usize);
            filings.last().is_none_or(Result::is_ok)
        },
    );
    filings.into_iter().collect()
}
