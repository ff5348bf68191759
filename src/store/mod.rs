//! PostgreSQL, and the embedded cluster.

mod backup;
mod catalog;
mod cluster;
mod company;
mod connect;
mod counts;
mod coverage;
mod daily_index;
mod disclosures;
mod edition;
mod error;
pub mod events;
mod facts;
mod figure_sources;
mod filings;
mod history;
pub mod jobs;
mod listings;
mod market_values;
mod originals;
mod pace;
mod packed;
mod predecessors;
mod quotes;
mod records;
mod reserve;
mod retry;
mod revision;
mod scorings;
mod search;
mod texts;
mod vectors;
mod watchlists;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::TryFutureExt;
use sqlx::postgres::PgPoolOptions;
use sqlx::{Executor, PgPool};
use tokio::sync::OnceCell;

pub use backup::BackupError;
pub use cluster::ClusterError;
pub use company::{Scored, StoredCompany, StoredFiling};
pub use counts::{Cell, Counts, FunnelCounts, Length, Traits};
pub use coverage::CoverageYear;
pub use disclosures::{ByFiling, FilingDisclosures, HIGHLIGHT_MARKS, Hit, Quotation, StoredDisclosure};
pub use edition::{Content, Edition};
pub use error::{Error, Result};
pub use facts::{FactSources, Facts, Filer, SettledFacts};
pub use figure_sources::FigureSources;
pub use filings::FilingWrite;
pub use history::{FollowedTarget, History, PackedHistory, StoredChange, YearChanges};
pub use market_values::MarketValues;
pub use originals::Original;
pub use packed::{PackedScores, PackedText};
pub use predecessors::OwnPredecessor;
pub use quotes::Quotes;
pub use records::{Clues, Record};
pub use reserve::on_reserved_connections;
pub use retry::{repeat, retry_while_down};
pub use scorings::Scoring;
pub use texts::{FilingRef, StoredText};
pub use vectors::{Entry, FilingVectors};

use backup::Host;
use cluster::Cluster;
use reserve::Reserve;

const CONNECTIONS: u32 = 10;
/// How long a caller waits for a connection before the database counts as down.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A machine that vanished in the middle of a write would otherwise hold up all other writers until TCP gave it up.
const FREE_STUCK_LOCKS: &str = "set idle_in_transaction_session_timeout = '1min'";

pub type FilingId = i64;

/// Has no `Debug`, as the URL can hold a password.
#[derive(Clone, Default, clap::Args)]
#[group(id = "store")]
pub struct Settings {
    /// A PostgreSQL server to use in place of the embedded one
    #[arg(long, global = true, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database_url: Option<String>,

    /// The folder of PostgreSQL's programs, for the embedded database and backups [default: found, or else fetched]
    #[arg(long, global = true, env = "SDGLENS_POSTGRES_BIN", value_name = "DIR")]
    pub postgres_bin: Option<PathBuf>,

    /// Store new filings without their original files, which downloads and later readers need
    #[arg(long, global = true, env = "SDGLENS_NO_ORIGINALS", value_parser = clap::builder::BoolishValueParser::new())]
    pub no_originals: bool,
}

/// Cheap to clone. The last clone leaves the embedded cluster, which stops if no other process uses it.
#[derive(Clone)]
pub struct Store {
    pool: PgPool,
    reserve: Reserve,
    migrated: Arc<OnceCell<()>>,
    queue_migrated: Arc<OnceCell<()>>,
    host: Arc<Host>,
    keeps_originals: bool,
}

impl Store {
    /// Starts or joins the embedded cluster if there is no URL. Connects, and migrates, on first use.
    pub async fn open(settings: &Settings, data_dir: PathBuf) -> anyhow::Result<Self> {
        let programs = settings.postgres_bin.clone();
        let (options, host) = match settings.database_url.as_deref().filter(|url| !url.is_empty()) {
            Some(url) => (connect::server_options(url)?, Host::Server { url: url.into(), programs }),
            None => {
                let cluster = tokio::task::spawn_blocking(move || Cluster::join(&data_dir, programs)).await??;
                (cluster.connect_options(), Host::Embedded(cluster))
            }
        };
        let pool = PgPoolOptions::new().max_connections(CONNECTIONS).acquire_timeout(CONNECT_TIMEOUT);
        let pool = pool.after_connect(|connection, _| Box::pin(connection.execute(FREE_STUCK_LOCKS).map_ok(drop)));
        let pool = pool.connect_lazy_with(options.application_name("sdglens"));
        Ok(Self {
            reserve: Reserve::beside(&pool),
            pool,
            migrated: Arc::default(),
            queue_migrated: Arc::default(),
            host: host.into(),
            keeps_originals: !settings.no_originals,
        })
    }

    /// Whether the database answers, with the schema that this program knows.
    pub async fn check(&self) -> Result<()> {
        self.revision().await.map(drop)
    }

    async fn pool(&self) -> Result<&PgPool> {
        self.migrated.get_or_try_init(|| self.migrate()).await?;
        Ok(self.reserve.if_entitled().unwrap_or(&self.pool))
    }
}
