//! A training run's state on disk, from which it carries on after an interruption.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{Epoch, Funnel, Sentence};
use crate::train::Trainer;

const FILE: &str = "run.json";

/// `run.json` names the epochs done, and is replaced only once their files are whole.
#[derive(Serialize, Deserialize)]
pub struct Run {
    #[serde(skip)]
    folder: PathBuf,
    /// All that decides the examples and the weights, apart from the number of epochs.
    inputs: String,
    pub examples: Vec<Sentence>,
    pub funnel: Funnel,
    pub curve: Vec<Epoch>,
}

impl Run {
    /// The run in `folder`, if it had the same inputs.
    pub fn find(folder: &Path, inputs: &str) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        let read = || anyhow::Ok(serde_json::from_slice::<Self>(&fs::read(&path)?)?);
        let run = path.exists().then(read).transpose().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(run.filter(|run| run.inputs == inputs).map(|run| Self { folder: folder.to_owned(), ..run }))
    }

    /// Replaces any run in `folder`.
    pub fn start(folder: &Path, inputs: String, examples: Vec<Sentence>, funnel: Funnel) -> Result<Self> {
        let run = Self { folder: folder.to_owned(), inputs, examples, funnel, curve: Vec::new() };
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        run.commit()?;
        Ok(run)
    }

    pub(super) fn resume(&self, trainer: &mut Trainer) -> Result<()> {
        if self.curve.is_empty() {
            return Ok(());
        }
        tracing::info!("resuming after epoch {}", self.curve.len());
        trainer.resume(&self.trainer_state(), self.curve.len())
    }

    pub(super) fn record(&mut self, epoch: Epoch, trainer: &Trainer) -> Result<()> {
        self.curve.push(epoch);
        trainer.save(&self.trainer_state())?;
        if self.best_epoch() == epoch.epoch {
            trainer.trained()?.write(&self.best_weights())?;
        }
        self.commit()
    }

    /// The latest of those with the best validation accuracy.
    pub(super) fn best_epoch(&self) -> usize {
        self.curve
            .iter()
            .max_by(|a, b| a.validation_accuracy.total_cmp(&b.validation_accuracy))
            .map_or(0, |best| best.epoch)
    }

    pub(super) fn best_weights(&self) -> PathBuf {
        self.folder.join(format!("best-{}.safetensors", self.best_epoch()))
    }

    fn trainer_state(&self) -> PathBuf {
        self.folder.join(format!("state-{}.safetensors", self.curve.len()))
    }

    fn commit(&self) -> Result<()> {
        let current = [self.folder.join(FILE), self.best_weights(), self.trainer_state()];
        write_json(&current[0], self)?;
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            if !current.contains(&path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

/// Whole or not at all.
pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, serde_json::to_vec_pretty(value)?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(fs::rename(partial, path)?)
}
