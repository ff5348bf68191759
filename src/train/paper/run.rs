//! A training run's state on disk, from which it carries on after an interruption.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::examples::{Funnel, Sentence};
use super::report::Epoch;
use crate::train::{Trainer, write_json};

const FILE: &str = "run.json";

/// `run.json` names the epochs done, and is replaced only once their files are whole.
#[derive(Serialize, Deserialize)]
pub struct Run {
    #[serde(skip)]
    folder: PathBuf,
    inputs: Inputs,
    pub examples: Vec<Sentence>,
    pub funnel: Funnel,
    pub curve: Vec<Epoch>,
}

/// All that decides a run's outcome, apart from the number of epochs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Inputs {
    pub examples: String,
    /// Besides the examples.
    pub weights: String,
}

impl Run {
    /// As much of the run in `folder` as holds for one of `epochs` epochs with these inputs.
    pub fn find(folder: &Path, inputs: &Inputs, epochs: usize) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        let read = || anyhow::Ok(serde_json::from_slice::<Self>(&fs::read(&path)?)?);
        let run = path.exists().then(read).transpose().with_context(|| format!("cannot read {}", path.display()))?;
        let Some(mut run) = run.filter(|run| run.inputs.examples == inputs.examples) else { return Ok(None) };
        if run.inputs.weights != inputs.weights || run.curve.len() > epochs {
            run.curve.clear();
        }
        Ok(Some(Self { folder: folder.to_owned(), inputs: inputs.clone(), ..run }))
    }

    /// Replaces any run in `folder`.
    pub fn start(folder: &Path, inputs: Inputs, examples: Vec<Sentence>, funnel: Funnel) -> Result<Self> {
        let run = Self { folder: folder.to_owned(), inputs, examples, funnel, curve: Vec::new() };
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        run.commit()?;
        Ok(run)
    }

    pub fn resume(&self, trainer: &mut Trainer) -> Result<()> {
        if self.curve.is_empty() {
            return Ok(());
        }
        tracing::info!("resuming after epoch {}", self.curve.len());
        trainer.resume(&self.trainer_state(), self.curve.len())
    }

    pub fn record(&mut self, epoch: Epoch, trainer: &Trainer) -> Result<()> {
        self.curve.push(epoch);
        trainer.save(&self.trainer_state())?;
        if self.best_epoch() == epoch.epoch {
            trainer.trained()?.write(&self.best_weights())?;
        }
        self.commit()
    }

    /// The latest of those with the best validation accuracy.
    pub fn best_epoch(&self) -> usize {
        self.curve
            .iter()
            .max_by(|a, b| a.validation_accuracy.total_cmp(&b.validation_accuracy))
            .map_or(0, |best| best.epoch)
    }

    pub fn best_weights(&self) -> PathBuf {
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
