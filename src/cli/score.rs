use std::io::{self, Write};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream};

use super::Context;
use super::context::BulkSettings;
use super::progress::Progress;
use crate::ingest;

/// Score the stored filings that the current model has not
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    bulk: BulkSettings,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let ingest = &context.bulk_ingest(args.bulk).await?;
    let ids = ingest.unscored().await?;
    let mut progress = Progress::new(ids.len() as u64)?;
    let mut outcomes = stream::iter(ids)
        .map(|id| async move { (id, ingest.ensure_scored(id).await) })
        .buffer_unordered(ingest.concurrency());
    let (mut scored, mut failed) = (0, 0);
    while let Some((id, outcome)) = outcomes.next().await {
        match outcome {
            Ok(()) => scored += 1,
            Err(error) if ingest::is_fatal(&error) => return Err(error),
            Err(error) => {
                progress.warn(format_args!("filing {id}: {error:#}"));
                failed += 1;
            }
        }
        progress.update(scored + failed, format!("{scored} scored"));
    }
    drop(progress);
    writeln!(io::stdout(), "{scored} scored, {failed} failed")?;
    ensure!(failed == 0, "{failed} filings could not be scored");
    Ok(())
}
