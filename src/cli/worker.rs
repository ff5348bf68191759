use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::join_all;
use tokio_util::sync::CancellationToken;

use super::advice::explain;
use super::{Context, process};
use crate::api::{self, AccessSettings, Metrics};
use crate::domain::MethodName;
use crate::edgar::{self, Client};
use crate::engine::{self, Engine};
use crate::ingest::Ingest;
use crate::jobs::Worker;
use crate::niceness;
use crate::store::Store;

const SCRAPER_TIMEOUT: Duration = Duration::from_secs(30);

/// Take jobs from a shared database
#[derive(clap::Args)]
pub struct Args {
    /// Serve /metrics and /healthz on this address and port
    #[arg(long, env = "SDGLENS_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,

    #[command(flatten)]
    settings: WorkerSettings,

    #[command(flatten)]
    access: AccessSettings,
}

/// For the commands that stay and take jobs.
#[derive(clap::Args)]
pub struct WorkerSettings {
    /// The methods to load, separated by commas
    #[arg(long, env = "SDGLENS_LOAD", value_delimiter = ',', default_values_t = MethodName::ALL, value_name = "METHODS")]
    pub load: Vec<MethodName>,

    #[command(flatten)]
    pub edgar: edgar::Settings,

    #[command(flatten)]
    pub engine: engine::Settings,
}

pub async fn run(Args { metrics_listen, settings, access }: Args, context: &Context) -> Result<()> {
    let stop = process::stop_token()?;
    let store = context.store_or_wait().await?;
    if let Some(address) = metrics_listen {
        let (connections, access) = api::listen(&address, access).await?;
        let (router, stop) = (api::worker_router(Metrics::start(store.clone())?, access), stop.clone());
        tracing::info!("listening on http://{}", connections.address()?);
        tokio::spawn(async move { connections.serve(router, SCRAPER_TIMEOUT, &stop).await });
    }
    let edgar = context.edgar(&settings.edgar, &store)?;
    if edgar.is_none() {
        tracing::warn!("with no --user-agent, this worker leaves jobs that fetch from EDGAR to others");
    }
    niceness::mark_bulk_work();
    let engine = context.engine(engine::Settings { keeps_trying: true, ..settings.engine }, &settings.load)?;
    let all = async { tokio::join!(log_loading(&engine, &settings.load, &stop), work(&engine, &store, &edgar, &stop)) };
    unless_refused(&store, process::with_grace(all, &stop)).await?;
    ensure!(stop.is_cancelled(), "no method could be loaded");
    Ok(())
}

/// A database that was down at the start can refuse the program once it is up, and no wait would change that.
pub async fn unless_refused(store: &Store, work: impl Future<Output = Result<()>>) -> Result<()> {
    tokio::select! {
        outcome = work => outcome,
        Err(refusal) = store.first_answer() => Err(refusal.into()),
    }
}

/// Takes each method's jobs from when it has loaded until `stop`.
pub async fn work(engine: &Engine, store: &Store, edgar: &Option<Client>, stop: &CancellationToken) {
    let work = |method| async move {
        if let Some(Ok(scorer)) = stop.run_until_cancelled(engine.wait_for(method)).await {
            let ingest = Ingest::new(engine.clone(), scorer, store.clone());
            Worker { store: store.clone(), ingest, edgar: edgar.clone() }.run(stop).await;
        }
    };
    join_all(MethodName::ALL.map(work)).await;
}

pub async fn log_loading(engine: &Engine, methods: &[MethodName], stop: &CancellationToken) {
    let log = |method| async move {
        match stop.run_until_cancelled(engine.wait_for(method)).await {
            Some(Ok(scorer)) => tracing::info!("the method `{method}` is ready, with model {}", scorer.info().model),
            Some(Err(error)) => tracing::error!("{}", explain(&error.into())),
            None => {}
        }
    };
    join_all(MethodName::ALL.into_iter().filter(|method| methods.contains(method)).map(log)).await;
}
