//! Creating, starting and stopping the server. Callers hold the control lock.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{Folder, PORT, USER, programs};

/// Recovery after a crash replays up to a gigabyte of log.
const PATIENCE: Duration = Duration::from_secs(300);
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const SETTINGS: [&str; 5] =
    ["listen_addresses=", "max_connections=200", "shared_buffers=256MB", "jit=off", "log_checkpoints=off"];

pub struct Server {
    pub folder: Folder,
    programs: Option<PathBuf>,
}

impl Server {
    pub fn new(folder: Folder, programs: Option<PathBuf>) -> Self {
        Self { folder, programs }
    }

    /// Whether any process of the server is alive.
    pub fn is_running(&self) -> Result<bool> {
        Ok(self.folder.file("running")?.try_lock_shared().is_err())
    }

    pub fn ensure_ready(&self, control: &File) -> Result<()> {
        let mut started = false;
        let outcome = wait_until(|| {
            if self.is_ready() {
                return Ok(true);
            }
            if !self.is_running()? {
                ensure!(!started, "it stopped at once: {}", self.end_of_log());
                self.start(control)?;
                started = true;
            }
            Ok(false)
        });
        outcome.with_context(|| format!("cannot start the embedded database in {}", self.folder.path.display()))
    }

    pub fn stop(&self) -> Result<()> {
        if let Some(pid) = self.status_line(0).and_then(|pid| pid.parse().ok()).filter(|&pid| pid > 1)
            && self.is_running()?
        {
            // PostgreSQL's "fast" shutdown. It fails only if the server has just died.
            let _ = kill(Pid::from_raw(pid), Signal::SIGINT);
        }
        wait_until(|| Ok(!self.is_running()?))
    }

    fn data(&self) -> PathBuf {
        self.folder.shortcut().join("data")
    }

    fn socket(&self, suffix: &str) -> PathBuf {
        self.folder.shortcut().join(format!(".s.PGSQL.{PORT}{suffix}"))
    }

    /// A line of postmaster.pid, whose first is the process id and whose eighth is the state.
    fn status_line(&self, line: usize) -> Option<String> {
        Some(fs::read_to_string(self.data().join("postmaster.pid")).ok()?.lines().nth(line)?.trim().to_owned())
    }

    fn is_ready(&self) -> bool {
        self.status_line(7).is_some_and(|state| state == "ready") && UnixStream::connect(self.socket("")).is_ok()
    }

    /// The folder of the programs that can open the cluster, or make it.
    pub fn programs(&self) -> Result<PathBuf> {
        let version = self.data().exists().then(|| fs::read_to_string(self.data().join("PG_VERSION"))).transpose();
        let major = version.context("cannot read data/PG_VERSION")?.map(|text| text.trim().parse()).transpose()?;
        programs::find(self.programs.as_deref(), &self.folder.beside("programs"), major)
    }

    fn start(&self, control: &File) -> Result<()> {
        let programs = self.programs()?;
        if !self.data().exists() {
            self.create(&programs, control)?;
        }

        let mut running = self.folder.lock("running")?;
        // Our last server is dead, as the lock was free, but its number may live on in a zombie or another process.
        if self.status_line(0) == fs::read_to_string(self.folder.beside("running")).ok() {
            let _ = fs::remove_file(self.data().join("postmaster.pid"));
            let _ = fs::remove_file(self.socket(".lock"));
        }
        let program = programs.join("postgres");
        let mut command = self.folder.command(&program);
        command.arg("-D").arg(self.data()).arg("-k").arg(self.folder.shortcut()).arg(format!("--port={PORT}"));
        command.args(SETTINGS.map(|setting| format!("--{setting}")));
        // Every process of the server inherits its standard input, and with that the lock.
        command.stdin(running.try_clone()?).stdout(self.folder.file("log")?).stderr(self.folder.file("log")?);
        let mut child = command.spawn().map_err(|error| self.folder.explain_spawn(&program, error))?;
        let pid = child.id();
        std::thread::spawn(move || child.wait());
        running.set_len(0)?;
        Ok(write!(running, "{pid}")?)
    }

    /// Under another name until it is whole, so that a kill leaves no half-made cluster.
    fn create(&self, programs: &Path, control: &File) -> Result<()> {
        tracing::info!("creating the embedded database in {}", self.folder.path.display());
        let draft = self.data().with_extension("new");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        let program = programs.join("initdb");
        let mut command = self.folder.command(&program);
        command.arg(&draft).args(["--username", USER, "--auth=trust", "--encoding=UTF8", "--locale=C"]);
        // If we are killed, initdb keeps the control lock until it ends.
        let output = command.stdin(control.try_clone()?).output();
        let output = output.map_err(|error| self.folder.explain_spawn(&program, error))?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(fs::rename(draft, self.data())?)
    }

    fn end_of_log(&self) -> String {
        let log = fs::read_to_string(self.folder.beside("log")).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(4)..].join("\n")
    }
}

fn wait_until(mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
    let deadline = Instant::now() + PATIENCE;
    while !is_done()? {
        ensure!(Instant::now() < deadline, "it did not respond within {} seconds", PATIENCE.as_secs());
        std::thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}
