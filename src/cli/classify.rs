use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream};

use super::terminal::read_input;
use super::{Context, progress};
use crate::api::{Classification, ScoredSentence};
use crate::document;
use crate::domain::MethodName;
use crate::engine::{self, Engine, Priority};
use crate::export::Table;

/// Score text or filings, with no database
#[derive(clap::Args)]
pub struct Args {
    /// Filings, PDF reports or text files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// standard or paper
    #[arg(long, env = "SDGLENS_METHOD", default_value_t)]
    method: MethodName,

    /// List the sentences that are not disclosures too
    #[arg(long)]
    all: bool,

    /// json is the body of POST /classify, a line a file
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,

    #[command(flatten)]
    engine: engine::Settings,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
}

/// A file's name, its model, and one of its sentences.
type CsvRow<'a> = (&'a str, &'a str, &'a ScoredSentence);

fn csv_table<'a>(method: MethodName) -> Table<'a, CsvRow<'a>> {
    Table::<CsvRow>::new()
        .column("file", |(file, ..)| file)
        .column("model", |(_, model, _)| model)
        .and(|(.., sentence)| sentence, ScoredSentence::table(method))
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let engine = context.engine(args.engine, &[args.method])?;
    // Spawned, so that the next files are read and scored while this one is printed.
    let mut results = stream::iter(&args.files)
        .map(|path| tokio::spawn(classify(engine.clone(), path.clone(), args.method, args.all)))
        .buffered(engine.threads() + 2)
        .zip(stream::iter(&args.files));

    let mut out = io::BufWriter::new(io::stdout());
    if args.format == Format::Csv {
        out.write_all(&csv_table(args.method).csv([])?)?;
    }
    let mut failed = 0;
    while let Some((result, path)) = progress::during(results.next()).await? {
        match result? {
            Ok(result) => {
                print(&mut out, args.format, path, &result)?;
                result.notes.warnings().iter().for_each(|warning| tracing::warn!("{}: {warning}", path.display()));
            }
            Err(error) if error.is::<engine::Unavailable>() => return Err(error),
            Err(error) => {
                eprintln!("{}: {error:#}", path.display());
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} files could not be scored", args.files.len());
    Ok(())
}

async fn classify(engine: Engine, path: PathBuf, method: MethodName, all: bool) -> Result<Classification> {
    let document = engine.run(Priority::Bulk, move || anyhow::Ok(document::read(&read_input(&path)?)?)).await??;
    let scorer = engine.wait_for(method).await?;
    Classification::of(document, &scorer, Priority::Bulk, all).await
}

fn print(out: &mut impl Write, format: Format, path: &Path, result: &Classification) -> Result<()> {
    let file = &path.to_string_lossy();
    match format {
        Format::Json => writeln!(out, "{}", serde_json::to_string(result)?)?,
        Format::Csv => {
            let rows = result.sentences.iter().map(|sentence| (&**file, result.model.as_str(), sentence));
            out.write_all(&csv_table(result.method).csv_lines(rows)?)?;
        }
        Format::Table => print_table(out, file, result)?,
    }
    Ok(out.flush()?)
}

fn print_table(out: &mut impl Write, file: &str, result: &Classification) -> io::Result<()> {
    let Classification { method, model, summary, .. } = result;
    write!(
        out,
        "{file}: {} of {} sentences are disclosures ({method} {model}",
        summary.disclosures, summary.sentences
    )?;
    if let Some(classifier) = &result.classifier {
        write!(out, ", {} classifier on {}", classifier.kind, classifier.base)?;
    }
    writeln!(out, ")")?;
    let has_pages = result.sentences.iter().any(|sentence| sentence.place.page.is_some());
    if !result.sentences.is_empty() {
        writeln!(
            out,
            "index  {}item  score  class  kind        goals     text",
            if has_pages { "page  " } else { "" }
        )?;
    }
    for sentence in &result.sentences {
        let goals: Vec<_> = sentence.goals.iter().map(|goal| goal.goal.to_string()).collect();
        writeln!(
            out,
            "{:>5}  {}{:<4}  {:>5.2}  {:<5}  {:<10}  {:<8}  {}",
            sentence.index,
            sentence.place.page.map_or_else(String::new, |page| format!("{page:>4}  ")),
            sentence.place.item.map_or("-", |item| item.as_str()),
            sentence.score.unwrap_or_default(),
            sentence.class.map_or("-", |class| class.as_str()),
            sentence.kind.map_or("-", |kind| kind.as_str()),
            goals.join(","),
            sentence.text,
        )?;
    }
    writeln!(out)
}
