//! The eight-class classifier: a fine-tuned one where there is one, and otherwise a starter.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{WINDOW, starter};
use crate::encoder::plain::Linear;
use crate::encoder::{Checkpoint, Encoder, Pooling, Precision, Source};
use crate::method::probability::softmax;
use crate::method::{CLASSIFIER_OUTPUTS, ClassifierInfo, ClassifierKind};

const FINBERT: &str = "ProsusAI/finbert";

pub(super) struct Classifier {
    encoder: Encoder,
    output: Linear,
    pub info: ClassifierInfo,
    pub digest: String,
    pub deviations: Vec<String>,
}

/// How a fine-tuned classifier was made. Its file is written last, so a folder that has it is whole.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Provenance {
    pub base: String,
    /// How its training differed from the article's.
    pub deviations: Vec<String>,
}

impl Provenance {
    pub const FILE: &str = "training.json";

    fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(Self::FILE);
        let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(&path)?)?);
        path.exists().then(read).transpose().with_context(|| format!("cannot read {}", path.display()))
    }
}

impl Classifier {
    pub fn load(base: Option<&Source>, folder: &Path, precision: Precision) -> Result<Self> {
        let fine_tuned = Provenance::read(folder)?.filter(|made| base.is_none_or(|base| base.to_string() == made.base));
        let mut classifier = match fine_tuned {
            Some(provenance) => Self::fine_tuned(folder, provenance, precision)?,
            None => Self::starter(base, folder, precision)?,
        };
        if classifier.info.base != FINBERT {
            let base = &classifier.info.base;
            classifier.deviations.insert(0, format!("The classifier's base is {base}, not {FINBERT} from the hub."));
        }
        Ok(classifier)
    }

    fn fine_tuned(folder: &Path, Provenance { base, deviations }: Provenance, precision: Precision) -> Result<Self> {
        let checkpoint = Checkpoint::load(&Source::Folder(folder.to_owned()))?;
        Ok(Self {
            digest: checkpoint.weights.digest()?,
            output: Linear::new(&checkpoint.weights, "classifier")?,
            encoder: Encoder::new(checkpoint, Pooling::Pooler, WINDOW, precision)?,
            info: ClassifierInfo { kind: ClassifierKind::FineTuned, base },
            deviations: deviations.iter().map(|deviation| format!("In training: {deviation}")).collect(),
        })
    }

    fn starter(base: Option<&Source>, folder: &Path, precision: Precision) -> Result<Self> {
        let (base, checkpoint) = load_base(base)?;
        let digest = starter::digest(&checkpoint, precision)?;
        // The pooler's output is of little use until the layers below it are trained too.
        let encoder = Encoder::new(checkpoint, Pooling::Mean, WINDOW, precision)?;
        Ok(Self {
            output: starter::load_or_fit(&encoder, &folder.join(format!("starter-{digest}.safetensors")))?,
            encoder,
            info: ClassifierInfo { kind: ClassifierKind::Starter, base: base.to_string() },
            digest,
            deviations: vec![
                "The classifier is a starter: only its output layer is fitted, on model-written sentences. \
                 `sdglens train paper` fine-tunes it."
                    .to_owned(),
            ],
        })
    }

    pub fn probabilities<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Result<Vec<[f32; CLASSIFIER_OUTPUTS]>> {
        let mut texts = texts.peekable();
        if texts.peek().is_none() {
            return Ok(Vec::new());
        }
        let logits = self.output.forward(&self.encoder.encode_texts(texts)?)?.to_vec2::<f32>()?;
        logits
            .iter()
            .map(|logits| softmax(logits).try_into().ok().context("the classifier has not 8 outputs"))
            .collect()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the classifier has no base")]
pub struct NoBase;

/// The checkpoint that a classifier is built on: FinBERT, unless another is named.
pub fn load_base(base: Option<&Source>) -> Result<(Source, Checkpoint)> {
    let base = base.cloned().unwrap_or_else(|| Source::new(FINBERT));
    let checkpoint = Checkpoint::load(&base).context(NoBase)?;
    Ok((base, checkpoint))
}
