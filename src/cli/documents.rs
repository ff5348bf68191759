//! The documents that a model learns from, or is measured on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::document::{self, Document};
use crate::ingest::Sources;
use crate::train::Progress;

/// Each wanted one, with its name.
pub fn read(
    paths: &[PathBuf],
    is_wanted: impl Fn(&Path) -> bool,
    progress: &dyn Progress,
) -> Result<Vec<(String, Document)>> {
    let sources = Sources::list(paths);
    progress.begin("reading filings", sources.size() as usize);
    let (mut documents, mut position) = (Vec::new(), 0);
    sources.read(
        |_| true,
        |entry| {
            let name = entry.path.to_string_lossy().into_owned();
            documents.extend(entry.bytes.filter(|_| is_wanted(&entry.path)).map(|bytes| {
                let read = || anyhow::Ok(document::read(&bytes?)?);
                Ok((name.clone(), read().context(name)?))
            }));
            progress.advance(entry.position.saturating_sub(std::mem::replace(&mut position, entry.position)) as usize);
            documents.last().is_none_or(Result::is_ok)
        },
    );
    documents.into_iter().collect()
}

pub fn sentences(documents: Vec<(String, Document)>) -> Vec<(String, Vec<String>)> {
    let texts = |document: Document| document.sentences.into_iter().map(|sentence| sentence.text).collect();
    documents.into_iter().map(|(name, document)| (name, texts(document))).collect()
}
