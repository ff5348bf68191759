use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{RecipeArgs, Stages, check_writable, filings, finish, in_background};
use crate::cli::Context;
use crate::domain::MethodName;
use crate::encoder::Source;
use crate::method::standard::{DEFAULT_BACKBONE, Model, Standard};
use crate::train::labels::Labels;
use crate::train::standard::{self, Corpus};

/// Fine-tune the sentence transformer on labelled sentences, and fit the gate
#[derive(clap::Args)]
pub struct Args {
    /// Tables with the columns goals and text (or digest), and optionally kind, file and weight
    #[arg(required = true, value_name = "LABELS.csv")]
    labels: Vec<PathBuf>,

    /// Filings, folders or archives: where labels by digest find their sentences, and the text to distil on
    #[arg(long, num_args = 1.., value_name = "PATH")]
    filings: Vec<PathBuf>,

    /// The most unlabelled sentences to distil on
    #[arg(long, default_value_t = 200_000, value_name = "N")]
    distil_sentences: usize,

    /// A larger model that this command has made, to learn from as well as from the labels
    #[arg(long, value_name = "DIR", conflicts_with = "gate_only")]
    teacher: Option<PathBuf>,

    /// Fit no gate, as for a teacher
    #[arg(long, conflicts_with = "gate_only", requires = "out")]
    no_gate: bool,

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
        let mut corpus = Corpus::new(labels, filings::read(&args.filings, &progress)?);
        if corpus.unmatched > 0 {
            tracing::warn!("{} labels are left out: no sentence of the filings has their digest", corpus.unmatched);
        }
        corpus.unlabelled.truncate(args.distil_sentences);
        let mut report = serde_json::Map::new();
        let RecipeArgs { precision, seed, .. } = args.recipe;
        if !args.gate_only {
            let teacher = args.teacher.map(|folder| Standard::load(&Model::read(&folder)?, None, precision));
            let recipe = args.recipe.over(standard::RECIPE);
            let fine_tuning =
                standard::fine_tune(&args.backbone, &corpus, teacher.transpose()?, recipe, &folder, &progress)?;
            report.insert("fine_tuning".into(), serde_json::to_value(fine_tuning)?);
        }
        if !args.no_gate {
            let gate = standard::distil_gate(&corpus, precision, seed, &folder, &progress)?;
            report.insert("gate".into(), serde_json::to_value(gate)?);
        }
        finish(&report, &folder)
    })
    .await
}
