//! The settings that all commands share, and what is opened from them.

use std::path::PathBuf;

use anyhow::Result;

use crate::domain::MethodName;
use crate::engine::{self, Engine};

#[derive(clap::Args)]
#[command(next_help_heading = "Storage")]
pub struct Context {
    /// Holds the embedded database and trained models
    #[arg(long, global = true, env = "SDGLENS_DATA_DIR", value_name = "DIR", default_value_os_t = default_data_dir())]
    pub data_dir: PathBuf,
}

impl Context {
    pub fn models_dir(&self) -> PathBuf {
        self.data_dir.join("models")
    }

    pub fn engine(&self, settings: engine::Settings, methods: &[MethodName]) -> Result<Engine> {
        Engine::start(&engine::Settings { models_dir: self.models_dir(), ..settings }, methods)
    }
}

fn default_data_dir() -> PathBuf {
    let own = dirs::data_local_dir().filter(|_| !nix::unistd::geteuid().is_root());
    own.unwrap_or_else(|| "/var/lib".into()).join("sdglens")
}
