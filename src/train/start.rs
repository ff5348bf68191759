//! The weights that training starts from, and the model that it ends with.

use anyhow::Result;

use crate::encoder::{Checkpoint, Source, Weights};
use crate::method::model::Model;

pub struct Start {
    backbone: Source,
    /// The backbone's own weights, against which a model is stored.
    original: Weights,
    pub checkpoint: Checkpoint,
    /// The trained model that `checkpoint` is of, if any.
    pub model: Option<Model>,
}

impl Start {
    pub fn from_backbone(backbone: &Source) -> Result<Self> {
        let checkpoint = Checkpoint::load(backbone)?;
        Ok(Self { backbone: backbone.clone(), original: checkpoint.weights.clone(), checkpoint, model: None })
    }

    pub fn from_model(model: Model) -> Result<Self> {
        let bare = Self::from_backbone(&Source::new(model.backbone()))?;
        Ok(Self { checkpoint: model.checkpoint(None)?, model: Some(model), ..bare })
    }

    /// `trained` holds the tensors that this training changed or added.
    pub fn finish(&self, mut trained: Weights) -> Result<Model> {
        // A layer that is frozen now keeps what an earlier training did to it.
        for (name, original) in &self.original.0 {
            let started = self.checkpoint.weights.get(name)?;
            if !trained.0.contains_key(name) && started.ne(original)?.max_all()?.to_scalar::<u8>()? == 1 {
                trained.0.insert(name.clone(), started);
            }
        }
        Model::new(&self.backbone, &self.original, &trained)
    }
}
