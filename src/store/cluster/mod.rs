//! A private PostgreSQL cluster in the data folder, shared by the commands that run side by side.
//!
//! File locks tell who is alive, as the system drops them however a process ends. Each command shares the lock on
//! `postgres.users`; the server's processes hold `postgres.running`; `postgres.control` is held to start or stop it.

mod error;
mod folder;
mod programs;
mod server;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

pub use error::ClusterError;
use folder::Folder;
use server::Server;

const USER: &str = "sdglens";
const DATABASE: &str = "postgres";
/// Only a part of the socket's name.
const PORT: u16 = 5432;
const WATCH_INTERVAL: Duration = Duration::from_millis(500);

pub struct Cluster {
    server: Arc<Server>,
    users: File,
    watcher: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Cluster {
    /// Creates and starts the cluster as needed, and restarts it whenever it dies. Blocks.
    pub fn join(data_dir: &Path, programs: Option<PathBuf>) -> Result<Self> {
        let folder = Folder::open(data_dir).with_context(|| ClusterError::DataFolder(data_dir.into()))?;
        let server = Arc::new(Server::new(folder, programs));
        let users = server.folder.file("users")?;
        let mut cluster = Self { server: server.clone(), users, watcher: None };
        let control = server.folder.lock("control")?;
        cluster.users.lock_shared()?;
        server.ensure_ready(&control)?;
        drop(control);

        let (leave, left) = mpsc::channel();
        cluster.watcher = Some((leave, std::thread::spawn(move || watch(&server, &left))));
        Ok(cluster)
    }

    /// Sets all that the `PG*` variables could otherwise send elsewhere.
    pub fn connect_options(&self) -> PgConnectOptions {
        let options = PgConnectOptions::new_without_pgpass().socket(self.server.folder.shortcut()).port(PORT);
        options.username(USER).database(DATABASE).ssl_mode(PgSslMode::Disable)
    }

    /// The path of one of PostgreSQL's programs, of the cluster's version.
    pub fn program(&self, name: &str) -> Result<PathBuf> {
        Ok(self.server.programs()?.join(name))
    }

    /// One of PostgreSQL's client programs, of the cluster's version and connected to it.
    pub fn client(&self, program: &str) -> Result<Command> {
        let mut command = Command::new(self.program(program)?);
        command.env_clear().envs(programs::environment()).env("PGHOST", self.server.folder.shortcut());
        command.env("PGPORT", PORT.to_string()).args(["--username", USER, "--dbname", DATABASE]);
        Ok(command)
    }

    fn leave(&mut self) -> Result<()> {
        if let Some((leave, watcher)) = self.watcher.take() {
            drop(leave);
            let _ = watcher.join();
        }
        let _control = self.server.folder.lock("control")?;
        self.users.unlock()?;
        if self.users.try_lock().is_ok() {
            self.users.unlock()?;
            self.server.stop()?;
        }
        Ok(())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if let Err(error) = self.leave() {
            tracing::warn!("cannot stop the embedded database: {error:#}");
        }
    }
}

fn watch(server: &Server, left: &mpsc::Receiver<()>) {
    let revive = || {
        if !server.is_running()? {
            tracing::warn!("the embedded database has stopped; starting it again");
            server.ensure_ready(&server.folder.lock("control")?)?;
        }
        anyhow::Ok(())
    };
    let mut pause = WATCH_INTERVAL;
    while left.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let outcome = revive().inspect_err(|error| tracing::error!("{error:#}"));
        pause = if outcome.is_ok() { WATCH_INTERVAL } else { 20 * WATCH_INTERVAL };
    }
}
