use std::path::PathBuf;

use anyhow::Result;

use super::model::{ModelArgs, warn_of_unmatched};
use super::{RecipeArgs, Stages, check_writable, finish, in_background};
use crate::cli::Context;
use crate::engine::TAGGER_FOLDER;
use crate::train::labels::sentence_digest;
use crate::train::pledges::{self, labels::PledgeLabels};

/// Fine-tune the sentence transformer to mark pledges and their terms, and fit its gate
#[derive(clap::Args)]
pub struct Args {
    /// Tables with a row for each pledge: text (or digest), lead_in, topic, standing, value, and the words of each term
    #[arg(required = true, value_name = "LABELS.csv")]
    labels: Vec<PathBuf>,

    #[command(flatten)]
    model: ModelArgs,
}

pub async fn run(Args { labels, model }: Args, context: &Context) -> Result<()> {
    let folder = model.out.clone().unwrap_or_else(|| context.models_dir().join(TAGGER_FOLDER));
    check_writable(&folder)?;
    in_background(model.threads, move || {
        let (progress, RecipeArgs { precision, seed, .. }) = (Stages::default(), model.recipe);
        let (labels, start) = (PledgeLabels::read(&labels)?, model.start()?);
        let mut sentences = model.sentences(labels.by_digest(), &progress)?;
        let (marked, unmatched) = labels.resolve(&sentences)?;
        warn_of_unmatched(unmatched);
        marked.iter().for_each(|one| drop(sentences.remove(&sentence_digest(one.passage.sentence()))));
        let unlabelled: Vec<_> = sentences.into_values().take(model.distil_sentences).collect();
        let mut report = serde_json::Map::new();
        if let Some(start) = start {
            let fine_tuning =
                pledges::fine_tune(&start, &marked, model.recipe.over(pledges::RECIPE), &folder, &progress)?;
            report.insert("fine_tuning".into(), serde_json::to_value(fine_tuning)?);
        }
        if !model.no_gate {
            let gate = pledges::distil_gate((&marked, &unlabelled), precision, seed, &folder, &progress)?;
            report.insert("gate".into(), serde_json::to_value(gate)?);
        }
        finish(&report, &folder)
    })
    .await
}
