use std::path::PathBuf;

use anyhow::{Context as _, Result};

use super::Context;

/// Write the whole database to one file, while other commands go on
#[derive(clap::Args)]
pub struct Args {
    /// An earlier backup of this database is replaced, once the new one is whole
    file: PathBuf,

    /// Replace the file whatever it holds
    #[arg(long)]
    replace: bool,
}

pub async fn run(Args { file, replace }: Args, context: &Context) -> Result<()> {
    let store = context.store_as_it_is().await?;
    store.back_up(&file, replace).await.with_context(|| format!("cannot back up to {}", file.display()))?;
    tracing::info!("wrote {}", file.display());
    Ok(())
}
