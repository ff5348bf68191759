use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;

/// Runs a peer's shell command with `arguments` after it, and reads the JSON lines that it prints.
pub fn run<T: DeserializeOwned>(command: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Vec<T>> {
    let mut peer = Command::new("sh");
    let output =
        peer.args(["-c", &format!("{command} \"$@\""), "peer"]).args(arguments).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the peer failed");
    let results: Vec<T> =
        String::from_utf8(output.stdout)?.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    ensure!(!results.is_empty(), "the peer printed no result");
    Ok(results)
}
