//! Many files at once, with flat memory.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;

use super::identity::facts::{fill, kind};
use super::names::uncompressed;
use super::sources::Entry;
use super::{Added, Hints, Ingest, Intent, Manifest, Refusal, Sources, Supplied, is_fatal};
use crate::analytics::Panel;
use crate::document;
use crate::domain::DocumentKind;
use crate::store::Facts;

/// The bytes of all files in flight together.
const BUDGET: usize = 2 * document::MAX_BYTES;

pub struct Import {
    pub ingest: Ingest,
    pub sources: Arc<Sources>,
    pub manifest: Manifest,
    pub flags: Hints,
    /// Lets a different text take a stored filing's place.
    pub replace: bool,
}

pub enum Outcome {
    Stored(Added),
    Refused(anyhow::Error),
    /// It is neither a document nor an archive.
    Skipped,
}

/// A report is filed under a name or ticker. So is an old primary document in a sec-edgar-downloader folder. Such files
/// wait for a second pass, when the other files have told whose name, ticker or accession number that is.
struct SecondPass {
    paths: Arc<BTreeSet<PathBuf>>,
    panel: Arc<Panel>,
}

impl Import {
    /// Reports each file, with how many of the sources' bytes have been read. Fails only if the database does.
    pub async fn run(&self, mut report: impl FnMut(&Path, Outcome, u64)) -> Result<()> {
        let mut unidentified = BTreeSet::new();
        let mut waiting = self
            .pass(None, |path, outcome, position| match outcome {
                Outcome::Refused(error) if self.may_be_identified_later(path, &error) => {
                    unidentified.insert(path.to_owned());
                }
                outcome => report(path, outcome, position),
            })
            .await?;
        waiting.append(&mut unidentified);
        if !waiting.is_empty() {
            let panel = self.ingest.panels.current().await?;
            self.pass(Some(SecondPass { paths: Arc::new(waiting), panel }), report).await?;
        }
        Ok(())
    }

    /// Only a manifest can mix the kinds.
    fn waits_for_annual_reports(&self, supplied: &Facts) -> bool {
        !self.manifest.is_empty() && kind(supplied) != DocumentKind::Annual && supplied.companies().next().is_none()
    }

    fn may_be_identified_later(&self, path: &Path, error: &anyhow::Error) -> bool {
        let supplied = self.facts(path);
        matches!(error.downcast_ref(), Some(Refusal::NoCik | Refusal::NoPeriod | Refusal::UnknownKind(_)))
            && (supplied.accession.is_some() || supplied.registrants.iter().any(|one| !one.tickers.is_empty()))
    }

    /// Whether the manifest has a row for the file.
    pub fn is_listed(&self, path: &Path) -> bool {
        self.manifest.facts(&absolute(path)).is_some()
    }

    /// The manifest's facts, then the flags', then the folders'.
    fn facts(&self, path: &Path) -> Facts {
        let path = absolute(path);
        let rest = fill(&self.flags.clone().into(), &Hints::from_path(&uncompressed(&path)).into());
        self.manifest.facts(&path).map_or(rest.clone(), |listed| fill(listed, &rest))
    }

    fn supplied(&self, path: &Path) -> Supplied {
        let mut facts = self.facts(path);
        let is_annual = kind(&facts) == DocumentKind::Annual;
        if !is_annual && facts.title.is_none() {
            facts.title = uncompressed(path).file_name().map(|name| name.to_string_lossy().into());
        }
        // Of several reports for one year, each would otherwise replace the one before.
        let replaces = self.replace && (is_annual || self.sources.is_one_filing());
        Supplied {
            joint_filers: facts.accession.iter().flat_map(|number| self.manifest.filers(number)).copied().collect(),
            facts,
            intent: if replaces { Intent::Replace } else { Intent::Add },
            ..Supplied::default()
        }
    }

    /// Returns the files that it put off.
    async fn pass(
        &self,
        second: Option<SecondPass>,
        mut report: impl FnMut(&Path, Outcome, u64),
    ) -> Result<BTreeSet<PathBuf>> {
        let mut put_off = BTreeSet::new();
        let mut entries = self.read(second.as_ref().map(|second| second.paths.clone()));
        let budget = Arc::new(Semaphore::new(BUDGET));
        let mut in_flight = JoinSet::new();
        loop {
            tokio::select! {
                Some(Entry { path, bytes, position }) = entries.recv(), if in_flight.len() < self.ingest.concurrency() => {
                    match bytes {
                        None => report(&path, Outcome::Skipped, position),
                        Some(Err(error)) => report(&path, Outcome::Refused(error.into()), position),
                        Some(Ok(_)) if second.is_none() && self.waits_for_annual_reports(&self.facts(&path)) => {
                            put_off.insert(path);
                        }
                        Some(Ok(bytes)) => {
                            let mut supplied = self.supplied(&path);
                            second.iter().for_each(|second| second.name_company(&mut supplied.facts));
                            let share = budget.clone().acquire_many_owned(bytes.len() as u32).await?;
                            let ingest = self.ingest.clone();
                            in_flight.spawn(async move {
                                let added = ingest.add(bytes, supplied).await;
                                drop(share);
                                (path, added, position)
                            });
                        }
                    }
                }
                Some(finished) = in_flight.join_next() => match finished? {
                    (_, Err(error), _) if is_fatal(&error) => return Err(error),
                    (path, added, position) => report(&path, added.map_or_else(Outcome::Refused, Outcome::Stored), position),
                },
                else => return Ok(put_off),
            }
        }
    }

    /// Reads ahead by one entry, on a thread that waits for the disk in place of the engine's.
    fn read(&self, only: Option<Arc<BTreeSet<PathBuf>>>) -> mpsc::Receiver<Entry> {
        let (sender, entries) = mpsc::channel(1);
        let sources = self.sources.clone();
        std::thread::spawn(move || {
            // An archive's members sort straight after its own path.
            let is_needed = |path: &Path| {
                only.as_ref()
                    .is_none_or(|only| only.range(path.to_owned()..).next().is_some_and(|next| next.starts_with(path)))
            };
            sources.read(is_needed, |entry| !is_needed(&entry.path) || sender.blocking_send(entry).is_ok());
        });
        entries
    }
}

impl SecondPass {
    /// For an annual report. Any other document's owner is found as it is stored.
    fn name_company(&self, supplied: &mut Facts) {
        if kind(supplied) != DocumentKind::Annual {
            return;
        }
        for registrant in supplied.registrants.iter_mut().filter(|registrant| registrant.id.is_none()) {
            registrant.id =
                registrant.tickers.iter().find_map(|ticker| self.panel.holder(ticker)).map(|company| company.id);
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
