//! The command line: one file a subcommand.

mod advice;
mod backup;
mod classify;
mod classify_table;
mod context;
mod documents;
mod downloads;
mod evaluate;
mod export;
mod extract;
mod follow;
mod import;
mod logging;
mod process;
mod progress;
mod report;
mod restore;
mod score;
mod serve;
mod sync;
mod terminal;
mod train;
mod worker;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use context::Context;
use logging::{Log, LogFormat};
use process::until_stopped;

/// Finds the sentences of SEC Form 10-K and 20-F filings that bear on the UN Sustainable Development Goals.
#[derive(Parser)]
#[command(name = "sdglens", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Of the lines on standard error. SDGLENS_LOG chooses which are written
    #[arg(long, global = true, env = "SDGLENS_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: LogFormat,

    #[command(flatten)]
    context: Context,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Args),
    Classify(classify::Args),
    Extract(extract::Args),
    Import(import::Args),
    Sync(sync::Args),
    Worker(worker::Args),
    Score(score::Args),
    Export(export::Args),
    Report(report::Args),
    Backup(backup::Args),
    Restore(restore::Args),
    Train(train::Args),
    Evaluate(evaluate::Args),
}

impl Command {
    async fn run(self, context: &Context) -> Result<()> {
        tokio::spawn(downloads::show());
        match self {
            Self::Serve(args) => serve::run(args, context).await,
            Self::Classify(args) => classify::run(args, context).await,
            Self::Extract(args) => extract::run(args).await,
            Self::Import(args) => until_stopped(import::run(args, context)).await,
            Self::Sync(args) => sync::run(args, context).await,
            Self::Worker(args) => worker::run(args, context).await,
            Self::Score(args) => score::run(args, context).await,
            Self::Export(args) => until_stopped(export::run(args, context)).await,
            Self::Report(args) => until_stopped(report::run(args, context)).await,
            Self::Backup(args) => until_stopped(backup::run(args, context)).await,
            Self::Restore(args) => until_stopped(restore::run(args, context)).await,
            Self::Train(args) => train::run(args, context).await,
            Self::Evaluate(args) => evaluate::run(args, context).await,
        }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse_from(with_default_command(std::env::args_os().collect()));
    let log = Log::start(cli.log_format, matches!(cli.command, Command::Serve(_) | Command::Worker(_)));
    let run = || tokio::runtime::Runtime::new()?.block_on(cli.command.run(&cli.context));
    let Err(error) = run() else { return ExitCode::SUCCESS };
    if terminal::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    log.end_with(&error);
    ExitCode::FAILURE
}

/// Flags alone, or nothing at all, mean `serve`.
fn with_default_command(mut args: Vec<OsString>) -> Vec<OsString> {
    let words: Vec<_> = args.iter().skip(1).map(|arg| arg.to_string_lossy()).collect();
    let is_command = |word: &str| Command::has_subcommand(word) || ["--help", "-h", "--version", "-V"].contains(&word);
    if words.first().is_none_or(|word| word.starts_with('-')) && !words.iter().any(|word| is_command(word)) {
        args.insert(args.len().min(1), "serve".into());
    }
    args
}
