//! The hub's documented cache layout. Asking hf-hub would first build HTTP clients, which slows every start.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Repository;
use super::integrity::verify;

/// One revision of one repository.
pub struct Cache {
    folder: PathBuf,
    locks: PathBuf,
    revision: String,
}

pub enum Lookup {
    /// The file, or `None` if the hub has said that it has none of them.
    Known(Option<PathBuf>),
    Unknown,
}

impl Cache {
    pub fn of(repository: &Repository) -> Self {
        let (root, name) = (hf_hub::resolve_cache_dir(), format!("models--{}", repository.name.replace('/', "--")));
        Self { folder: root.join(&name), locks: root.join(".locks").join(name), revision: repository.revision.into() }
    }

    /// The first of `files` that is cached and intact.
    pub fn look_up(&self, files: &[&str]) -> Lookup {
        let commit = fs::read_to_string(self.folder.join("refs").join(&self.revision));
        let commit = commit.as_deref().unwrap_or(&self.revision).trim();
        let paths = |kind| files.iter().map(move |file| self.folder.join(kind).join(commit).join(file));
        match paths("snapshots").find(|path| path.is_file()) {
            Some(path) => match verify(&path) {
                Ok(()) => Lookup::Known(Some(path)),
                Err(error) => {
                    tracing::warn!("{error:#}; downloading it again");
                    Lookup::Unknown
                }
            },
            None if paths(".no_exist").all(|mark| mark.is_file()) => Lookup::Known(None),
            None => Lookup::Unknown,
        }
    }

    /// Waits for any other process's download from the repository. hf-hub's own lock gives up after 10 seconds.
    pub fn lock(&self, on_wait: impl FnOnce()) -> Result<File> {
        let lock = || {
            fs::create_dir_all(&self.locks)?;
            let file = File::create(self.locks.join("sdglens.lock"))?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    on_wait();
                    file.lock()?;
                }
                locked => locked?,
            }
            anyhow::Ok(file)
        };
        lock().with_context(|| format!("cannot write to the cache of models in {}", self.locks.display()))
    }
}
