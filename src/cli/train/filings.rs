use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Stages;
use crate::document;
use crate::ingest::Sources;
use crate::train::Progress;

/// Each filing's name and sentences.
pub(super) fn read(paths: &[PathBuf], progress: &Stages) -> Result<Vec<(String, Vec<String>)>> {
    let sources = Sources::list(paths);
    progress.begin("reading filings", sources.size() as usize);
    let (mut filings, mut position) = (Vec::new(), 0);
    sources.read(
        |_| true,
        |entry| {
            let name = entry.path.to_string_lossy().into_owned();
            filings.extend(entry.bytes.map(|bytes| {
                let read = || {
                    anyhow::Ok(document::read(&bytes?)?.sentences.into_iter().map(|sentence| sentence.text).collect())
                };
                Ok((name.clone(), read().context(name)?))
            }));
            progress.advance(entry.position.saturating_sub(std::mem::replace(&mut position, entry.position)) as usize);
            filings.last().is_none_or(Result::is_ok)
        },
    );
    filings.into_iter().collect()
}
