use std::path::PathBuf;

use anyhow::{Context as _, Result};

use super::Context;

/// Load a backup into a new data folder or an empty database
#[derive(clap::Args)]
pub struct Args {
    /// A file that `backup` wrote
    file: PathBuf,
}

pub async fn run(Args { file }: Args, context: &Context) -> Result<()> {
    let store = context.store_as_it_is().await?;
    store.restore(&file).await.with_context(|| format!("cannot restore {}", file.display()))?;
    tracing::info!("restored {}", file.display());
    Ok(())
}
