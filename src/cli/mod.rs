//! The command line: one file a subcommand.

mod classify;
mod context;
mod evaluate;
mod extract;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use context::Context;

/// Finds the sentences of SEC Form 10-K filings that bear on the UN Sustainable Development Goals.
#[derive(Parser)]
#[command(name = "sdglens", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    Classify(classify::Args),
    Extract(extract::Args),
    Evaluate(evaluate::Args),
}

impl Command {
    async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Classify(args) => classify::run(args, context).await,
            Self::Extract(args) => extract::run(args),
            Self::Evaluate(args) => evaluate::run(args, context).await,
        }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    terminal::start_logging();
    let run = || tokio::runtime::Runtime::new()?.block_on(cli.command.run(&cli.context));
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
