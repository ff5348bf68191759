use std::time::Duration;

use anyhow::{Context as _, Result};
use futures_util::FutureExt;
use tokio::net::{TcpListener, lookup_host};

use super::{Context, process};
use crate::analytics::Panels;
use crate::api::{self, Access, AccessSettings, App};
use crate::domain::MethodName;
use crate::engine::{self, Engine};

/// How long requests under way get to finish after a signal.
const GRACE: Duration = Duration::from_secs(20);

/// Serve the API; also what a bare `sdglens` does
#[derive(clap::Args)]
pub struct Args {
    /// The address and port
    #[arg(long, env = "SDGLENS_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    listen: String,

    /// The methods to load, separated by commas
    #[arg(long, env = "SDGLENS_LOAD", value_delimiter = ',', default_values_t = MethodName::ALL, value_name = "METHODS")]
    load: Vec<MethodName>,

    #[command(flatten)]
    access: AccessSettings,

    #[command(flatten)]
    engine: engine::Settings,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let stop = process::stop_signal()?.shared();
    let cannot_listen =
        || format!("cannot listen on {}; --listen takes an address such as 127.0.0.1:8080", args.listen);
    let address = lookup_host(&args.listen).await.with_context(cannot_listen)?.next().with_context(cannot_listen)?;
    let access = Access::new(args.access, address)?;
    let listener = TcpListener::bind(address).await.with_context(cannot_listen)?;

    let engine = context.engine(args.engine, &args.load)?;
    let store = context.lazy_store().await?;
    match store.check().await {
        Err(error) if error.is_unavailable() => tracing::warn!("{error}; only /classify works until it is"),
        checked => checked?,
    }
    let panels = Panels::new(store.clone());
    let main_method = args.load.iter().copied().min().unwrap_or_default();
    let app = App { engine: engine.clone(), store, panels: panels.clone(), main_method };
    // Ahead of the first request, which would report any failure.
    tokio::spawn(async move { drop(panels.current().await) });
    tokio::spawn(log_loading(engine, args.load));

    tracing::info!("listening on http://{}", listener.local_addr()?);
    tokio::select! {
        served = axum::serve(listener, api::router(app, access)).with_graceful_shutdown(stop.clone()) => served?,
        () = stop.then(|()| tokio::time::sleep(GRACE)) => tracing::warn!("stopping with requests unfinished"),
    }
    Ok(())
}

async fn log_loading(engine: Engine, mut methods: Vec<MethodName>) {
    methods.sort();
    for method in methods {
        match engine.wait_for(method).await {
            Ok(scorer) => tracing::info!("the method `{method}` is ready, with model {}", scorer.info().model),
            Err(error) => tracing::error!("{error}"),
        }
    }
}
