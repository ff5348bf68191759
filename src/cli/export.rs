use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::pin::pin;

use anyhow::{Context as _, Result, ensure};
use futures_util::TryStreamExt;

use super::Context;
use super::context::{Question, derive_histories};
use super::progress::Progress;
use crate::export::{Dataset, Export, FileFormat};
use crate::output;
use crate::store::Store;

/// Write the firm-year panel, the disclosures, the targets, the changes or the figures as a research file
#[derive(clap::Args)]
pub struct Args {
    /// panel, disclosures, targets, changes or figures
    table: Dataset,

    /// The file to write [default: standard output]
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,

    /// csv, parquet or, for the panel, xlsx [default: by the file's extension, or else csv]
    #[arg(long)]
    format: Option<FileFormat>,

    #[command(flatten)]
    question: Question,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let output = args.output.filter(|path| path != Path::new("-"));
    let format = args.format.or_else(|| output.as_ref()?.extension()?.to_str()?.parse().ok()).unwrap_or_default();
    let is_readable = format == FileFormat::Csv || output.is_some() || !io::stdout().is_terminal();
    ensure!(is_readable, "{format} is not text; name a file with --output");
    let store = context.store().await?;
    let mut analysis = args.question.analysis(&store).await?;
    if args.table.reads_histories()
        && analysis.panel.companies().any(|one| one.waits_for_history(analysis.scope.method))
    {
        analysis.panel = derive_histories(&store, analysis.scope.method).await?;
    }
    let export = Export::new(analysis, args.table.into(), format)?;
    tracing::info!("exporting {} filings", export.filings());
    export.basis.notes().iter().for_each(|note| tracing::info!("{note}"));
    match output {
        Some(path) => {
            write_file(export, store, &path).await.with_context(|| format!("cannot write {}", path.display()))
        }
        None => write(export, store, io::stdout()).await,
    }
}

/// Under another name until it is whole, as a CSV file that was cut short looks like any other.
async fn write_file(export: Export, store: Store, path: &Path) -> Result<()> {
    // A pipe or a device must be written to, not replaced.
    if path.exists() && !path.is_file() {
        return write(export, store, std::fs::File::create(path)?).await;
    }
    let mut draft = output::draft_of(path)?;
    write(export, store, &mut draft).await?;
    draft.persist(path)?;
    Ok(())
}

async fn write(export: Export, store: Store, mut file: impl Write) -> Result<()> {
    let mut progress = Progress::new(export.filings() as u64)?;
    let mut pieces = pin!(export.stream(store)?);
    while let Some((bytes, done)) = pieces.try_next().await? {
        file.write_all(&bytes)?;
        progress.update(done as u64, format!("{done} filings"));
        // The panel never waits for anything, and a signal is noticed only between polls.
        tokio::task::yield_now().await;
    }
    Ok(file.flush()?)
}
