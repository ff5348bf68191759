use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Context;
use super::context::{BulkSettings, derive_histories};
use super::progress::{Progress, during};
use crate::ingest::{Hints, Import, Manifest, Outcome, Refusal, SaveOutcome, Sources};

/// Store and score files, folders and archives
#[derive(clap::Args)]
pub struct Args {
    /// Filings, PDF reports, folders of them, or .zip, .tar, .gz and .zst files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A table with the column file, and any of document, cik, company, ticker, sic, year, title, form, period_end, filed and accession
    #[arg(long, value_name = "CSV")]
    manifest: Option<PathBuf>,

    /// Let a different text take a stored filing's place. For a report or other document, only with one file
    #[arg(long)]
    replace: bool,

    #[command(flatten)]
    bulk: BulkSettings,

    #[command(flatten)]
    hints: Hints,
}

#[derive(Default)]
struct Report {
    new: usize,
    updated: usize,
    unchanged: usize,
    skipped: Vec<PathBuf>,
    unlisted: Vec<PathBuf>,
    refused: Vec<(PathBuf, String)>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { new, updated, unchanged, refused, .. } = self;
        write!(f, "{new} new, {updated} updated, {unchanged} already stored, {} refused", refused.len())
    }
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let manifest =
        args.manifest.as_deref().map(|path| Manifest::open(path, args.hints.document)).transpose()?.unwrap_or_default();
    let sources = Arc::new(Sources::list(&args.paths));
    ensure!(
        sources.is_one_filing() || !args.hints.fit_one_filing_only(),
        "--period-end, --filed, --accession and --title describe one filing; for several, use --manifest"
    );
    let mut report = Report { skipped: sources.skipped.clone(), ..Report::default() };
    let store = context.store().await?;
    let ingest = context.bulk_ingest(store.clone(), args.bulk).await?;
    let import = Import { ingest, sources, manifest, flags: args.hints, replace: args.replace };

    let mut progress = Progress::new(import.sources.size())?;
    let outcome = import.run(|path, outcome, position| {
        if args.manifest.is_some() && !matches!(outcome, Outcome::Skipped) && !import.is_listed(path) {
            report.unlisted.push(path.into());
        }
        match outcome {
            Outcome::Skipped => report.skipped.push(path.into()),
            Outcome::Refused(error) => report.refused.push((path.into(), with_remedy(&error))),
            Outcome::Stored(added) => {
                added.warnings.iter().for_each(|warning| progress.warn(format_args!("{}: {warning}", path.display())));
                match added.saved.outcome {
                    SaveOutcome::New => report.new += 1,
                    SaveOutcome::Updated => report.updated += 1,
                    SaveOutcome::Unchanged => report.unchanged += 1,
                }
            }
        }
        progress.update(position, report.to_string());
    });
    let outcome = if import.sources.is_one_filing() { during(outcome).await? } else { outcome.await };
    drop(progress);
    let finished = report.finish();
    outcome?;
    derive_histories(&store, import.ingest.model().method).await?;
    finished
}

fn with_remedy(error: &anyhow::Error) -> String {
    let remedy = match error.downcast_ref() {
        Some(Refusal::Form(_)) => "to store it uncounted, add --document other",
        Some(Refusal::UnknownKind(_)) => {
            "if it is one, add --form 10-K; for a sustainability report, --document report --company NAME --year YEAR"
        }
        Some(Refusal::NoCik) => "give it with --cik, or in a manifest's cik column",
        Some(Refusal::NoPeriod) => "give the last day with --period-end, or in a manifest's period_end column",
        Some(Refusal::NoCompany(_)) => "give it with --company, or in a manifest's company column",
        Some(Refusal::NoYear(_)) => "give it with --year, or in a manifest's year column",
        Some(Refusal::DifferentText { .. }) => {
            "to store it as a report, use --document report --company NAME --year YEAR; to replace that filing, --replace"
        }
        Some(Refusal::OtherEdition { .. }) => {
            "to replace that one, import this file alone with --replace; to keep both, use --document other"
        }
        Some(Refusal::Contradiction { .. }) => {
            "check the flags or manifest, or correct that filing with PATCH /filings/ID"
        }
        _ => return format!("{error:#}"),
    };
    format!("{error:#}; {remedy}")
}

impl Report {
    fn finish(mut self) -> Result<()> {
        for (what, paths) in
            [("not filings by their names, and skipped", &self.skipped), ("not in the manifest", &self.unlisted)]
        {
            if let Some(example) = paths.iter().min() {
                tracing::warn!("files {what}: {}, such as {}", paths.len(), example.display());
            }
        }
        let mut out = io::stdout().lock();
        writeln!(out, "{self}")?;
        self.refused.sort();
        for (path, cause) in &self.refused {
            writeln!(out, "refused {}: {cause}", path.display())?;
        }
        let stored = self.new + self.updated + self.unchanged;
        ensure!(
            self.refused.is_empty(),
            "{} of {} files were refused",
            self.refused.len(),
            stored + self.refused.len()
        );
        ensure!(stored > 0, "no filings were found");
        Ok(())
    }
}
