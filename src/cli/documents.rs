//! The documents that a model learns from, or is measured on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::document::{self, Document};
use crate::ingest::Sources;
use crate::train::Progress;

/// Each with its name.
pub fn read(paths: &[PathBuf], progress: &dyn Progress) -> Result<Vec<(String, Document)>> {
    try_each(paths, |_| true, progress)
        .into_iter()
        .map(|(name, read)| Ok((name.clone(), read.context(name)?)))
        .collect()
}

pub fn try_each(
    paths: &[PathBuf],
    is_wanted: impl Fn(&Path) -> bool,
    progress: &dyn Progress,
) -> Vec<(String, Result<Document>)> {
    let sources = Sources::list(paths);
    progress.begin("reading filings", sources.size() as usize);
    let (mut documents, mut position) = (Vec::new(), 0);
    sources.read(
        |_| true,
        |entry| {
            let read = |bytes: std::io::Result<Vec<u8>>| anyhow::Ok(document::read(&bytes?)?);
            let name = entry.path.to_string_lossy().into_owned();
            documents.extend(entry.bytes.filter(|_| is_wanted(&entry.path)).map(|bytes| (name, read(bytes))));
            progress.advance(entry.position.saturating_sub(std::mem::replace(&mut position, entry.position)) as usize);
            true
        },
    );
    documents
}

pub fn sentences(documents: Vec<(String, Document)>) -> Vec<(String, Vec<String>)> {
    let texts = |document: Document| document.sentences.into_iter().map(|sentence| sentence.text).collect();
    documents.into_iter().map(|(name, document)| (name, texts(document))).collect()
}
