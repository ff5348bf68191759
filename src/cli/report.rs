use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use super::Context;
use super::context::Question;
use crate::report::{Report, Settings};

/// Write the article's tables and figures as one HTML file, with CSV files beside it
#[derive(clap::Args)]
#[command(
    mut_arg("method", |arg| arg.default_value_if("replicate", "true", "paper")),
    mut_arg("year_basis", |arg| arg.default_value_if("replicate", "true", "aligned"))
)]
pub struct Args {
    /// A folder, or the HTML file itself
    #[arg(long, short, visible_alias = "out", default_value = "report", value_name = "PATH")]
    output: PathBuf,

    /// Count as the article does, by default with the method `paper`, and put its figures beside ours
    #[arg(long, conflicts_with = "year_basis")]
    replicate: bool,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    question: Question,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let store = context.store().await?;
    let mut analysis = args.question.analysis(&store).await?.for_counts()?;
    analysis.as_article = args.replicate;
    let report = Report::new(&store, &analysis, &args.settings).await?;

    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let page = if extension == "html" || extension == "htm" { args.output } else { args.output.join("report.html") };
    write(&report, &page).with_context(|| format!("cannot write {}", page.display()))?;
    report.stamp.iter().for_each(|line| tracing::info!("{line}"));
    Ok(writeln!(io::stdout(), "{}", page.display())?)
}

fn write(report: &Report, page: &Path) -> Result<()> {
    page.parent().map(fs::create_dir_all).transpose()?;
    let prefix = format!("{}-", page.file_stem().unwrap_or_default().to_string_lossy());
    for (name, csv) in report.tables() {
        fs::write(page.with_file_name(format!("{prefix}{name}.csv")), csv?)?;
    }
    Ok(fs::write(page, report.html(&prefix)?)?)
}
