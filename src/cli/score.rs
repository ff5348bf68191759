use std::io::{self, Write};

use anyhow::Result;

use super::context::BulkSettings;
use super::follow::follow;
use super::{Context, until_stopped};
use crate::jobs::{Worker, submit_unscored};

/// Score the stored filings that the current model has not
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    bulk: BulkSettings,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let submit = async {
        let store = context.store().await?;
        let ingest = context.bulk_ingest(store.clone(), args.bulk).await?;
        let job = submit_unscored(&store, ingest.model(), false).await?;
        Ok((Worker { store, ingest, edgar: None }, job))
    };
    match until_stopped(submit).await? {
        (worker, Some(job)) => follow(&worker, job, "scored").await,
        (_, None) => Ok(writeln!(io::stdout(), "0 scored, 0 failed")?),
    }
}
