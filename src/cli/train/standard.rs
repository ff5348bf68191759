use std::path::PathBuf;

use anyhow::Result;

use super::model::{ModelArgs, warn_of_unmatched};
use super::{RecipeArgs, Stages, check_writable, finish, in_background};
use crate::cli::Context;
use crate::domain::MethodName;
use crate::method::model::Model;
use crate::method::standard::Standard;
use crate::train::labels::Labels;
use crate::train::standard::{self, Corpus};

/// Fine-tune the sentence transformer on labelled sentences, and fit the gate
#[derive(clap::Args)]
pub struct Args {
    /// Tables with the columns goals and text (or digest), and optionally kind, theme, file and weight
    #[arg(required = true, value_name = "LABELS.csv")]
    labels: Vec<PathBuf>,

    /// Labels that the model to start from has learnt. Each epoch repeats a share of them, so that it forgets nothing
    #[arg(long, num_args = 1.., value_name = "LABELS.csv", requires = "start")]
    rehearse: Vec<PathBuf>,

    /// A larger model that this command has made, to learn from as well as from the labels
    #[arg(long, value_name = "DIR", conflicts_with = "gate_only")]
    teacher: Option<PathBuf>,

    #[command(flatten)]
    model: ModelArgs,
}

pub async fn run(Args { labels, rehearse, teacher, model }: Args, context: &Context) -> Result<()> {
    let folder = model.out.clone().unwrap_or_else(|| context.models_dir().join(MethodName::Standard.as_str()));
    check_writable(&folder)?;
    in_background(model.threads, move || {
        let (progress, RecipeArgs { precision, seed, .. }) = (Stages::default(), model.recipe);
        let (labels, rehearsed) = (Labels::read(&labels)?, Labels::read(&rehearse)?);
        let teacher = teacher.map(|folder| Standard::load(&Model::read(&folder)?, None, precision)).transpose()?;
        let start = model.start()?;
        let sentences =
            model.sentences(model.documents(labels.by_digest.len() + rehearsed.by_digest.len(), &progress)?)?;
        let mut corpus = Corpus::new(labels, rehearsed, sentences);
        warn_of_unmatched(corpus.unmatched);
        corpus.unlabelled.truncate(model.distil_sentences);
        let mut report = serde_json::Map::new();
        if let Some(start) = start {
            let recipe = model.recipe.over(standard::RECIPE);
            let fine_tuning = standard::fine_tune(&start, &corpus, teacher, recipe, &folder, &progress)?;
            report.insert("fine_tuning".into(), serde_json::to_value(fine_tuning)?);
        }
        if !model.no_gate {
            let gate = standard::distil_gate(&corpus, precision, seed, &folder, &progress)?;
            report.insert("gate".into(), serde_json::to_value(gate)?);
        }
        finish(&report, &folder)
    })
    .await
}
