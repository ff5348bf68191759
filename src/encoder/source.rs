//! Where a checkpoint's files come from: a folder, or the Hugging Face hub and its cache.

use std::convert::Infallible;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::hub::Repository;

/// The commits that a bare name stands for, so that an update on the hub changes no score.
const PINNED: [(&str, &str); 5] = [
    ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    ("sentence-transformers/bert-base-nli-mean-tokens", "160a52b38a51ae87295ec3eabcf11755e5d27a8d"),
    ("ProsusAI/finbert", "4556d13015211d73dccd3fdd39d39232506f3e43"),
    ("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"),
    ("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a"),
];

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

    /// The first of `names` that the checkpoint has.
    pub(super) fn find(&self, names: &[&str]) -> Result<Option<PathBuf>> {
        match self {
            Self::Folder(folder) => {
                ensure!(folder.is_dir(), "there is no such folder");
                Ok(names.iter().map(|name| folder.join(name)).find(|path| path.is_file()))
            }
            Self::Hub { repository, revision } => Repository { name: repository, revision }.find(names),
        }
    }

    pub(super) fn require(&self, names: &[&str]) -> Result<PathBuf> {
        self.find(names)?.with_context(|| format!("it has no {}", names.join(" or ")))
    }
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
