//! The options of the two commands that make a model of ours: a fine-tuned encoder behind a gate.

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{RecipeArgs, Stages};
use crate::cli::documents;
use crate::document::Document;
use crate::encoder::Source;
use crate::input::Table;
use crate::method::model::{DEFAULT_BACKBONE, Model};
use crate::train::Start;
use crate::train::labels::sentence_digest;
use crate::train::sentences::{self, Sentences};

#[derive(clap::Args)]
pub struct ModelArgs {
    /// Filings, folders or archives: where labels by digest find their sentences, and the text to distil on
    #[arg(long, num_args = 1.., value_name = "PATH")]
    filings: Vec<PathBuf>,

    /// Test sets, whose column text has sentences that nothing may learn from
    #[arg(long, num_args = 1.., value_name = "LABELS.csv")]
    leave_out: Vec<PathBuf>,

    /// The most unlabelled sentences to distil on
    #[arg(long, default_value_t = 200_000, value_name = "N")]
    pub distil_sentences: usize,

    /// Fit no gate, as for a teacher
    #[arg(long, conflicts_with = "gate_only", requires = "out")]
    pub no_gate: bool,

    /// Fit a new gate for the model that is in the output folder, and leave the rest of it as it is
    #[arg(long)]
    pub gate_only: bool,

    /// The BERT to start from, on the hub or in a folder
    #[arg(long, default_value = DEFAULT_BACKBONE, value_name = "CHECKPOINT")]
    backbone: Source,

    /// A trained model to go on from, in place of the backbone
    #[arg(long, value_name = "DIR", conflicts_with_all = ["backbone", "gate_only"])]
    start: Option<PathBuf>,

    /// Where to write the model [default: under models in the data folder, where every command then finds it]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// [default: one a core]
    #[arg(long, env = "SDGLENS_THREADS")]
    pub threads: Option<NonZero<usize>>,

    #[command(flatten)]
    pub recipe: RecipeArgs,
}

impl ModelArgs {
    /// `None` if only the gate is to be fitted.
    pub fn start(&self) -> Result<Option<Start>> {
        let load = || match &self.start {
            Some(folder) => Start::from_model(Model::read(folder)?),
            None => Start::from_backbone(&self.backbone),
        };
        (!self.gate_only).then(load).transpose()
    }

    pub(super) fn documents(&self, labels_by_digest: usize, progress: &Stages) -> Result<Vec<(String, Document)>> {
        ensure!(
            labels_by_digest == 0 || !self.filings.is_empty(),
            "{labels_by_digest} labels name their sentence by its digest; \
             give the filings that they are from with --filings"
        );
        documents::read(&self.filings, progress)
    }

    pub(super) fn sentences(&self, documents: Vec<(String, Document)>) -> Result<Sentences> {
        let mut sentences = sentences::by_digest(documents::sentences(documents));
        for path in &self.leave_out {
            for text in Table::open(path, &["text"])?.rows().filter_map(|row| row.text("text")) {
                sentences.remove(&sentence_digest(text));
            }
        }
        Ok(sentences)
    }
}

pub fn warn_of_unmatched(labels: usize) {
    if labels > 0 {
        tracing::warn!("{labels} labels are left out: no sentence of the filings has their digest");
    }
}
