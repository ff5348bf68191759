//! Where a checkpoint's files come from: a folder, or the Hugging Face hub and its cache.

use std::convert::Infallible;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use hf_hub::{HFClient, HFError};

use super::integrity::verify;

/// The commits that a bare name stands for, so that an update on the hub changes no score.
const PINNED: [(&str, &str); 5] = [
    ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    ("sentence-transformers/bert-base-nli-mean-tokens", "160a52b38a51ae87295ec3eabcf11755e5d27a8d"),
    ("ProsusAI/finbert", "4556d13015211d73dccd3fdd39d39232506f3e43"),
    ("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"),
    ("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"),
];

/// hf-hub sets no time limits of its own.
const STALL_LIMIT: Duration = Duration::from_secs(300);
const SMALL_FILE_LIMIT: Duration = Duration::from_secs(120);
const WEIGHTS_LIMIT: Duration = Duration::from_secs(2 * 3600);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    Folder(PathBuf),
    Hub { repository: String, revision: String },
}

impl Source {
    /// A folder if there is one of that name or the name is a path's; otherwise `owner/name` or `owner/name@revision`.
    pub fn new(name: &str) -> Self {
        if Path::new(name).is_dir() || Path::new(name).is_absolute() || name.starts_with('.') {
            return Self::Folder(name.into());
        }
        let pinned = PINNED.iter().find(|(repository, _)| *repository == name).copied();
        let (repository, revision) = name.split_once('@').or(pinned).unwrap_or((name, "main"));
        Self::Hub { repository: repository.to_owned(), revision: revision.to_owned() }
    }

    /// The first of `names` that the checkpoint has. A cached file needs no network.
    pub(super) fn find(&self, names: &[&str]) -> Result<Option<PathBuf>> {
        match self {
            Self::Folder(folder) => {
                ensure!(folder.is_dir(), "there is no such folder");
                Ok(names.iter().map(|name| folder.join(name)).find(|path| path.is_file()))
            }
            Self::Hub { repository, revision } => {
                if let Some(path) = names.iter().find_map(|name| cached(repository, revision, name)) {
                    match verify(&path) {
                        Ok(()) => return Ok(Some(path)),
                        Err(error) => tracing::warn!("{error:#}; downloading it again"),
                    }
                }
                // On a thread of its own, because the caller's may be running an async runtime already.
                let fetch = || tokio::runtime::Runtime::new()?.block_on(download(repository, revision, names));
                std::thread::scope(|scope| scope.spawn(fetch).join()).ok().context("the download panicked")?
            }
        }
    }

    pub(super) fn require(&self, names: &[&str]) -> Result<PathBuf> {
        self.find(names)?.with_context(|| format!("it has no {}", names.join(" or ")))
    }
}

/// Looks in the hub's documented cache layout. Asking hf-hub would first build HTTP clients, which slows every start.
fn cached(repository: &str, revision: &str, name: &str) -> Option<PathBuf> {
    let folder = hf_hub::resolve_cache_dir().join(format!("models--{}", repository.replace('/', "--")));
    let commit = fs::read_to_string(folder.join("refs").join(revision)).unwrap_or_else(|_| revision.to_owned());
    Some(folder.join("snapshots").join(commit.trim()).join(name)).filter(|path| path.is_file())
}

async fn download(repository: &str, revision: &str, names: &[&str]) -> Result<Option<PathBuf>> {
    let http = reqwest::Client::builder().read_timeout(STALL_LIMIT).build()?;
    let (owner, name) = hf_hub::split_id(repository);
    let model = HFClient::builder().client(http).build()?.model(owner, name);
    for &name in names {
        let is_small = name.ends_with(".json") || name.ends_with(".txt");
        if !is_small {
            tracing::info!("downloading {name} of {repository}, once");
        }
        let request = model.download_file().filename(name).revision(revision).send();
        match tokio::time::timeout(if is_small { SMALL_FILE_LIMIT } else { WEIGHTS_LIMIT }, request).await {
            Ok(Ok(path)) => return verify(&path).map(|()| Some(path)),
            Ok(Err(HFError::EntryNotFound { .. })) => {}
            Ok(Err(HFError::Forbidden { .. })) => bail!("the hub refused to give {name} (HTTP 403)"),
            Ok(Err(error)) => return Err(error).with_context(|| format!("cannot download {name}")),
            Err(_) => bail!("the download of {name} timed out"),
        }
    }
    Ok(None)
}

impl FromStr for Source {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(Self::new(name))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.display().fmt(f),
            Self::Hub { repository, revision } if revision == "main" || PINNED.contains(&(repository, revision)) => {
                repository.fmt(f)
            }
            Self::Hub { repository, revision } => write!(f, "{repository}@{revision}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_known_name_is_pinned_unless_it_states_a_revision() {
        let revision = |name| match Source::new(name) {
            Source::Hub { revision, .. } => revision,
            Source::Folder(_) => panic!("{name} is no folder"),
        };
        assert_eq!(revision("ProsusAI/finbert").len(), 40);
        assert_eq!(revision("ProsusAI/finbert@v2"), "v2");
        assert_eq!(revision("someone/else"), "main");
    }
}
