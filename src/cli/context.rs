//! The settings that all commands share, and what is opened from them.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::analytics::{Analysis, CompanyFilter, Filter, Panel, Panels, Scope};
use crate::domain::MethodName;
use crate::edgar;
use crate::engine::{self, Engine};
use crate::history::Historian;
use crate::ingest::Ingest;
use crate::niceness;
use crate::store::{self, Store};

#[derive(clap::Args)]
#[command(next_help_heading = "Storage")]
pub struct Context {
    /// Holds the embedded database and trained models
    #[arg(long, global = true, env = "SDGLENS_DATA_DIR", value_name = "DIR", default_value_os_t = default_data_dir())]
    pub data_dir: PathBuf,

    #[command(flatten)]
    store: store::Settings,
}

/// For commands that score many stored filings.
#[derive(clap::Args)]
pub struct BulkSettings {
    /// standard or paper
    #[arg(long, env = "SDGLENS_METHOD", default_value_t)]
    method: MethodName,

    #[command(flatten)]
    engine: engine::Settings,
}

/// For commands that analyse stored filings.
#[derive(clap::Args)]
pub struct Question {
    #[command(flatten)]
    scope: Scope,

    #[command(flatten)]
    filter: Filter,

    #[command(flatten)]
    company_filter: CompanyFilter,
}

impl Question {
    /// With no model loaded, the only filings known to wait are those with no scores at all.
    pub async fn analysis(self, store: &Store) -> Result<Analysis> {
        let panel = Panels::new(store.clone()).current().await?;
        let holdings = self.company_filter.holdings(store).await?;
        Ok(Analysis::new(panel, self.scope, self.filter, self.company_filter, holdings, None)?)
    }
}

impl Context {
    pub fn models_dir(&self) -> PathBuf {
        self.data_dir.join("models")
    }

    pub fn engine(&self, settings: engine::Settings, methods: &[MethodName]) -> Result<Engine> {
        Engine::start(&engine::Settings { models_dir: self.models_dir(), ..settings }, methods)
    }

    /// Nothing has been asked of it yet, so its schema is untouched.
    pub async fn store_as_it_is(&self) -> Result<Store> {
        Store::open(&self.store, self.data_dir.clone()).await
    }

    /// A store that answers. Run the command under `process::until_stopped`, so that a signal closes it.
    pub async fn store(&self) -> Result<Store> {
        let store = self.store_as_it_is().await?;
        store.check().await?;
        Ok(store)
    }

    /// A store whose server may be down for now.
    pub async fn store_or_wait(&self) -> Result<Store> {
        let store = self.store_as_it_is().await?;
        match store.check().await {
            Err(error) if error.is_unavailable() => tracing::warn!("{error}; all that needs it waits until it is"),
            checked => checked?,
        }
        Ok(store)
    }

    /// `None` with no User-Agent.
    pub fn edgar(&self, settings: &edgar::Settings, store: &Store) -> Result<Option<edgar::Client>> {
        settings.has_user_agent().then(|| edgar::Client::new(settings, store.clone())).transpose()
    }

    /// The store is opened first so that its cluster keeps its priority: a server may come to share it.
    pub async fn bulk_ingest(&self, store: Store, settings: BulkSettings) -> Result<Ingest> {
        niceness::mark_bulk_work();
        let engine = self.engine(settings.engine, &[settings.method])?;
        let scorer = engine.wait_for(settings.method).await?;
        Ok(Ingest::new(engine, scorer, store))
    }
}

/// The targets and changes of each company whose filings have changed. Gives the panel that has them.
pub async fn derive_histories(store: &Store, method: MethodName) -> Result<Arc<Panel>> {
    let (panels, cores) = (Panels::new(store.clone()), std::thread::available_parallelism()?.get());
    Historian::new(store.clone(), panels.clone()).catch_up(method, cores + 1).await?;
    Ok(panels.current().await?)
}

fn default_data_dir() -> PathBuf {
    let own = dirs::data_local_dir().filter(|_| !nix::unistd::geteuid().is_root());
    own.unwrap_or_else(|| "/var/lib".into()).join("sdglens")
}
