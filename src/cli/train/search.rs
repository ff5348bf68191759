use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;

use super::{RecipeArgs, Stages, check_writable, finish, in_background};
use crate::analytics::Panels;
use crate::cli::Context;
use crate::domain::MethodName;
use crate::encoder::{Checkpoint, Source};
use crate::engine::SEARCH_FOLDER;
use crate::method::model::DEFAULT_BACKBONE;
use crate::store::Store;
use crate::train::labels::sentence_digest;
use crate::train::search::{self, Questions};

/// Teach search by meaning which of the stored disclosures answer a question
#[derive(clap::Args)]
pub struct Args {
    /// Tables with the columns question and digest, or questions and pattern
    #[arg(required = true, value_name = "QUESTIONS.csv")]
    questions: Vec<PathBuf>,

    /// A folder with a copy of the sentence transformer
    #[arg(long, env = "SDGLENS_STANDARD_BACKBONE", default_value = DEFAULT_BACKBONE, value_name = "DIR")]
    backbone: Source,

    /// Where to write the model [default: under models in the data folder, where `serve` then finds it]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// [default: one a core]
    #[arg(long, env = "SDGLENS_THREADS")]
    threads: Option<NonZero<usize>>,

    #[command(flatten)]
    recipe: RecipeArgs,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let folder = args.out.unwrap_or_else(|| context.models_dir().join(SEARCH_FOLDER));
    check_writable(&folder)?;
    let sentences = disclosures(context.store().await?).await?;
    in_background(args.threads, move || {
        let questions = Questions::read(&args.questions, &sentences)?;
        if questions.unanswered > 0 {
            tracing::warn!("{} questions are left out: no stored disclosure answers them", questions.unanswered);
        }
        let (backbone, recipe) = (Checkpoint::load(&args.backbone)?, args.recipe.over(search::RECIPE));
        let (model, report) =
            search::train(backbone, (&sentences, questions), recipe, (args.recipe.precision, &Stages::default()))?;
        model.write(&folder)?;
        finish(&report, &folder)
    })
    .await
}

/// Each once, in an order that does not depend on that of the import.
async fn disclosures(store: Store) -> Result<Vec<String>> {
    let panel = Panels::new(store.clone()).current().await?;
    let filings: Vec<_> = panel.companies().flat_map(|company| &company.filings).map(|filing| filing.id).collect();
    let rows = store.disclosures(MethodName::Standard, &filings).await?.into_values().flat_map(|filing| filing.rows);
    let mut texts: Vec<_> = rows.map(|row| row.text).collect();
    texts.sort_unstable();
    Ok(BTreeMap::from_iter(texts.into_iter().map(|text| (sentence_digest(&text), text))).into_values().collect())
}
