use std::path::PathBuf;

use anyhow::{Context as _, Result};

use super::Context;

/// Write the whole database to one file, while other commands go on
#[derive(clap::Args)]
pub struct Args {
    /// It is replaced only once the backup is whole
    file: PathBuf,
}

pub async fn run(Args { file }: Args, context: &Context) -> Result<()> {
    let store = context.store_as_it_is().await?;
    store.back_up(&file).await.with_context(|| format!("cannot back up to {}", file.display()))?;
    tracing::info!("wrote {}", file.display());
    Ok(())
}
