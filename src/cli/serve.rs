use std::time::Duration;

use anyhow::{Result, ensure};
use backon::{ConstantBuilder, Retryable};
use clap::builder::BoolishValueParser;
use futures_util::future::{join, join_all};

use super::worker::{self, WorkerSettings};
use super::{Context, process};
use crate::analytics::Panels;
use crate::api::{self, AccessSettings, App, Limits, Metrics};
use crate::domain::MethodName;
use crate::search::Vectors;
use crate::{edgar, engine, jobs, store};

/// Serve the API and take jobs; also what a bare `sdglens` does
#[derive(clap::Args)]
pub struct Args {
    /// The address and port
    #[arg(long, env = "SDGLENS_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    listen: String,

    /// Leave jobs to `sdglens worker`
    #[arg(long, env = "SDGLENS_NO_WORKER", value_parser = BoolishValueParser::new())]
    no_worker: bool,

    #[command(flatten)]
    upkeep: Upkeep,

    #[command(flatten)]
    worker: WorkerSettings,

    #[command(flatten)]
    access: AccessSettings,

    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
struct Upkeep {
    /// Fetch the stored companies' new filings this often, such as 24h
    #[arg(long, env = "SDGLENS_REFRESH", value_name = "TIME", value_parser = parse_interval)]
    refresh: Option<Duration>,

    /// Do not score stored filings again when the standard model has changed
    #[arg(long, env = "SDGLENS_NO_RESCORE", value_parser = BoolishValueParser::new())]
    no_rescore: bool,

    /// Make no vectors for search by meaning, which then finds only the filings that have them
    #[arg(long, env = "SDGLENS_NO_VECTORS", value_parser = BoolishValueParser::new())]
    no_vectors: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let WorkerSettings { load, edgar, engine } = args.worker;
    if args.upkeep.refresh.is_some() && !edgar.has_user_agent() {
        return Err(anyhow::Error::from(edgar::Error::NoUserAgent).context("--refresh cannot work"));
    }
    let stop = process::stop_token()?;
    let (connections, access) = api::listen(&args.listen, args.access).await?;

    let engine = context.engine(engine::Settings { keeps_trying: true, ..engine }, &load)?;
    let store = context.store_or_wait().await?;
    let metrics = Metrics::start(store.clone())?;
    let edgar = context.edgar(&edgar, &store)?;
    let panels = Panels::new(store.clone());
    let main_method = load.iter().copied().min().unwrap_or_default();
    let vectors = Vectors::new(store.clone(), engine.clone());
    let app = App { engine, store, panels: panels.clone(), vectors, metrics, edgar, main_method };
    // Ahead of the first request, which would report any failure.
    tokio::spawn(async move { drop(panels.current().await) });

    let router = api::router(app.clone(), access, &args.limits);
    tracing::info!("listening on http://{}", connections.address()?);
    let serving = connections.serve(router, args.limits.client_timeout, &stop);
    let working = async {
        if !args.no_worker {
            worker::work(&app.engine, &app.store, &app.edgar, &stop).await;
        }
    };
    let upkeep = stop.run_until_cancelled(join_all(MethodName::ALL.map(|method| args.upkeep.run(&app, method))));
    let historian = app.historian();
    let deriving = stop.run_until_cancelled(join(historian.keep_current(), args.upkeep.make_vectors(&app)));
    let all =
        async { tokio::join!(serving, working, upkeep, deriving, worker::log_loading(&app.engine, &load, &stop)) };
    worker::unless_refused(&app.store, process::with_grace(all, &stop)).await
}

impl Upkeep {
    /// Waits for the method, whose loading fetches the backbone.
    async fn make_vectors(&self, app: &App) {
        if !self.no_vectors && app.engine.wait_for(app.main_method).await.is_ok() {
            app.vectors.keep_current(&app.panels).await;
        }
    }

    async fn run(&self, app: &App, method: MethodName) {
        let Ok(scorer) = app.engine.wait_for(method).await else { return };
        let (store, model) = (&app.store, scorer.info());
        let catch_up = || async {
            jobs::adopt_jobs(store, model).await?;
            // `paper` loads by default too, and costs too much to run on everything unasked.
            if method == MethodName::default()
                && !self.no_rescore
                && let Some(job) = jobs::submit_unscored(store, model, true).await?
            {
                tracing::info!("job {job} scores the stored filings that model {} has not", model.model);
            }
            store::Result::Ok(())
        };
        let until_back = ConstantBuilder::new().without_max_times();
        if let Err(error) = catch_up.retry(until_back).when(store::Error::is_unavailable).await {
            tracing::error!("{error}");
        }
        if let Some((interval, edgar)) = self.refresh.zip(app.edgar.as_ref()).filter(|_| method == app.main_method) {
            jobs::keep_current(store, edgar, model, interval).await;
        }
    }
}

fn parse_interval(text: &str) -> Result<Duration> {
    let interval = humantime::parse_duration(text)?;
    ensure!(interval >= Duration::from_secs(1), "it must be a second or more");
    Ok(interval)
}
