//! The program, serving one data folder.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

pub struct Server {
    process: Child,
    client: reqwest::Client,
    url: String,
}

impl Server {
    /// Returns once the model and the counts have loaded.
    pub async fn start(data_dir: &Path) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sdglens"));
        command.args(["serve", "--load", "standard", "--listen", "127.0.0.1:0", "--data-dir"]).arg(data_dir);
        // The made-up scores must not be replaced by the real model's.
        command.args(["--no-rescore", "--no-worker"]);
        let mut process = command.env_remove("DATABASE_URL").stderr(Stdio::piped()).spawn()?;
        let mut log = BufReader::new(process.stderr.take().context("no log")?).lines().map_while(Result::ok);
        let url = log.find_map(|line| Some(line.split_once("listening on ")?.1.to_owned()));
        let client = reqwest::Client::builder().no_proxy().no_gzip().build()?;
        let server = Self { process, client, url: url.context("the server did not start")? };
        log.find(|line| line.contains("the method `standard`"));
        std::thread::spawn(move || log.for_each(|line| eprintln!("{line}")));
        server.get("/companies/1").await?;
        Ok(server)
    }

    /// The time to the last byte, and the number of bytes.
    pub async fn get(&self, path: &str) -> Result<(Duration, usize)> {
        let (start, mut bytes) = (Instant::now(), 0);
        let mut response = self.client.get(format!("{}{path}", self.url)).send().await?;
        ensure!(response.status().is_success(), "{path}: {}", response.text().await?);
        while let Some(chunk) = response.chunk().await? {
            bytes += chunk.len();
        }
        Ok((start.elapsed(), bytes))
    }

    /// The most resident memory so far. Linux only.
    pub fn peak_megabytes(&self) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        Ok(peak.trim_end_matches("kB").trim().parse::<u64>()? * 1024 / 1_000_000)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = kill(Pid::from_raw(self.process.id() as i32), Signal::SIGTERM);
        let _ = self.process.wait();
    }
}
