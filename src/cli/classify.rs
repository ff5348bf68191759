use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream};

use super::advice::explain;
use super::classify_table::{self, TableArgs};
use super::terminal::read_input;
use super::{Context, progress};
use crate::api::{Classification, Classified, ScoredSentence};
use crate::document;
use crate::domain::MethodName;
use crate::engine::{self, Engine, Priority};
use crate::export::Table;
use crate::history::PrintedFigure;

/// Score text, filings or tables of texts, with no database
#[derive(clap::Args)]
pub struct Args {
    /// Filings, PDF reports, text files or CSV tables; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// standard or paper
    #[arg(long, env = "SDGLENS_METHOD", default_value_t)]
    method: MethodName,

    /// List the sentences that are not disclosures too
    #[arg(long)]
    all: bool,

    /// json is the body of POST /classify, a line a file [default: table, or csv for a table of texts]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    table: TableArgs,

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
        .and(|(.., sentence)| sentence, crate::export::tables::sentence(method))
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let engine = context.engine(args.engine, &[args.method])?;
    // Spawned, so that the next files are read and scored while this one is printed.
    let mut results = stream::iter(&args.files)
        .map(|path| tokio::spawn(classify(engine.clone(), path.clone(), args.table.clone(), args.method, args.all)))
        .buffered(engine.threads() + 2)
        .zip(stream::iter(&args.files));

    let mut printer = Printer { format: args.format, header: None, all: args.all, is_one_file: args.files.len() == 1 };
    let mut failed = 0;
    while let Some((result, path)) = progress::during(results.next()).await? {
        match result?.and_then(|result| printer.text(&path.to_string_lossy(), &result)) {
            Ok(text) => io::stdout().write_all(&text)?,
            Err(error) if error.is::<engine::Unavailable>() => return Err(error),
            Err(error) => {
                eprintln!("{}: {}", path.display(), explain(&error));
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} files could not be scored", args.files.len());
    Ok(())
}

async fn classify(
    engine: Engine,
    path: PathBuf,
    table: TableArgs,
    method: MethodName,
    all: bool,
) -> Result<Classified> {
    let read = move || read_input(&path).and_then(|bytes| Ok((table.read(&path, &bytes)?, bytes)));
    let (table, bytes) = engine.run(Priority::Bulk, read).await??;
    if let Some(table) = table {
        return table.score(&engine.wait_for(method).await?, Priority::Bulk, all).await.map(Classified::Table);
    }
    let document = engine.run(Priority::Bulk, move || document::read(&bytes)).await??;
    let scorer = engine.wait_for(method).await?;
    Classification::of(document, &scorer, Priority::Bulk, all).await.map(Classified::Text)
}

struct Printer {
    /// Unless the user chose one, the first result does.
    format: Option<Format>,
    /// That of the CSV printed so far.
    header: Option<Vec<u8>>,
    all: bool,
    is_one_file: bool,
}

impl Printer {
    fn text(&mut self, file: &str, result: &Classified) -> Result<Vec<u8>> {
        let usual = if matches!(result, Classified::Table(_)) { Format::Csv } else { Format::Table };
        let warnings = match result {
            Classified::Text(result) => result.notes.warnings(),
            Classified::Table(table) => classify_table::unread_rows(table).into_iter().collect(),
        };
        warnings.iter().for_each(|warning| tracing::warn!("{file}: {warning}"));
        let mut out = Vec::new();
        match (*self.format.get_or_insert(usual), result) {
            (Format::Json, _) => writeln!(out, "{}", serde_json::to_string(result)?)?,
            (Format::Table, Classified::Text(result)) => print_table(&mut out, file, result)?,
            (Format::Table, Classified::Table(table)) => classify_table::print_rows(&mut out, file, table, self.all)?,
            (Format::Csv, Classified::Text(result)) => {
                let rows = result.sentences.iter().map(|sentence| (file, result.model.as_str(), sentence));
                out = self.csv(csv_table(result.method), rows)?;
            }
            (Format::Csv, Classified::Table(table)) => {
                out = self.csv(table.table((!self.is_one_file).then_some(file)), &table.rows)?;
            }
        }
        Ok(out)
    }

    fn csv<'a, Row: Copy + 'a>(
        &mut self,
        table: Table<'a, Row>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Result<Vec<u8>> {
        let header = table.csv([])?;
        let Some(printed) = &self.header else {
            self.header = Some(header);
            return table.csv(rows);
        };
        ensure!(
            header == *printed,
            "its columns are not those of the first file; score it apart, or add --format json"
        );
        table.csv_lines(rows)
    }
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
    if !result.figures.is_empty() {
        writeln!(out, "\nyear  {:<31}  value", "figure")?;
    }
    for PrintedFigure { metric, basis, value, unit, year, page, .. } in &result.figures {
        let name = basis.map_or_else(|| metric.to_string(), |basis| format!("{metric}, {basis}"));
        let (year, page) = (year.map_or("-".into(), |year| year.to_string()), page.map(|page| format!(" (p. {page})")));
        writeln!(out, "{year:<4}  {name:<31}  {value} {unit}{}", page.unwrap_or_default())?;
    }
    writeln!(out)
}
