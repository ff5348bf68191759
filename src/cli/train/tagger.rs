use std::path::PathBuf;

use anyhow::Result;

use super::model::{ModelArgs, warn_of_unmatched};
use super::{RecipeArgs, Stages, check_writable, finish, in_background};
use crate::cli::Context;
use crate::engine::TAGGER_FOLDER;
use crate::train::figures::labels::FigureLabels;
use crate::train::labels::sentence_digest;
use crate::train::pledges::labels::PledgeLabels;
use crate::train::tagger;

/// Fine-tune the sentence transformer to mark pledges and figures, and fit its gate
#[derive(clap::Args)]
pub struct Args {
    /// Tables with a row for each pledge: text (or digest), lead_in, topic, standing, value, and the words of each term
    #[arg(required = true, value_name = "LABELS.csv")]
    labels: Vec<PathBuf>,

    /// Tables with a row for each sentence or table: text, table or digest, and figures. A tagger with none reads no figures
    #[arg(long, num_args = 1.., value_name = "LABELS.csv")]
    figures: Vec<PathBuf>,

    #[command(flatten)]
    model: ModelArgs,
}

pub async fn run(Args { labels, figures, model }: Args, context: &Context) -> Result<()> {
    let folder = model.out.clone().unwrap_or_else(|| context.models_dir().join(TAGGER_FOLDER));
    check_writable(&folder)?;
    in_background(model.threads, move || {
        let (progress, RecipeArgs { precision, seed, .. }) = (Stages::default(), model.recipe);
        let (labels, figures, start) = (PledgeLabels::read(&labels)?, FigureLabels::read(&figures)?, model.start()?);
        let documents = model.documents(labels.by_digest() + figures.by_digest(), &progress)?;
        let (lines, unmatched_figures) = figures.resolve(&documents)?;
        let mut sentences = model.sentences(documents)?;
        let (marked, unmatched) = labels.resolve(&sentences)?;
        warn_of_unmatched(unmatched + unmatched_figures);
        marked.iter().for_each(|one| drop(sentences.remove(&sentence_digest(one.passage.sentence()))));
        let unlabelled: Vec<_> = sentences.into_values().take(model.distil_sentences).collect();
        let mut report = serde_json::Map::new();
        if let Some(start) = start {
            let fine_tuning =
                tagger::fine_tune(&start, (&marked, &lines), model.recipe.over(tagger::RECIPE), &folder, &progress)?;
            report.insert("fine_tuning".into(), serde_json::to_value(fine_tuning)?);
        }
        if !model.no_gate {
            let gate = tagger::distil_gate((&marked, &unlabelled), precision, seed, &folder, &progress)?;
            report.insert("gate".into(), serde_json::to_value(gate)?);
        }
        finish(&report, &folder)
    })
    .await
}
