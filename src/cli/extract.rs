use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};

use super::progress;
use super::terminal::read_input;
use crate::document::{self, Document, Place, ReadingNotes, Table};

/// Print a filing's facts and sentences, with no model and no database
#[derive(clap::Args)]
pub struct Args {
    /// A filing, a PDF report or any text; `-` is standard input
    file: PathBuf,

    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct Extract<'a> {
    #[serde(flatten)]
    facts: Value,
    #[serde(flatten)]
    notes: &'a ReadingNotes,
    sentences: Vec<Sentence<'a>>,
    tables: &'a [Table],
}

#[derive(Serialize)]
struct Sentence<'a> {
    index: usize,
    text: &'a str,
    #[serde(flatten)]
    place: Place,
}

pub async fn run(args: Args) -> Result<()> {
    let name = args.file.display().to_string();
    let read = tokio::task::spawn_blocking(move || anyhow::Ok(document::read(&read_input(&args.file)?)?));
    let document = progress::during(read).await??.with_context(|| format!("cannot read {name}"))?;
    let mut out = BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Text => write_text(&mut out, &document)?,
        Format::Json => write_json(&mut out, &document)?,
    }
    out.flush()?;
    document.notes.warnings().iter().for_each(|warning| tracing::warn!("{name}: {warning}"));
    Ok(())
}

fn facts(document: &Document) -> Value {
    let cover = &document.cover;
    let first = cover.registrants.first().cloned().unwrap_or_default();
    json!({
        "cik": first.cik,
        "company": first.name,
        "tickers": first.tickers,
        "sic": first.sic,
        "co_registrants": cover.registrants.iter().skip(1).filter_map(|other| other.cik).collect::<Vec<_>>(),
        "form": cover.form,
        "period_end": cover.period_end,
        "filed": cover.filed,
        "accession": cover.accession,
        "public_float": cover.public_float,
        "incomplete": document.refers_to_annual_report && !document.has_annual_report,
    })
}

fn write_json(out: &mut impl Write, document: &Document) -> io::Result<()> {
    let sentences = document.sentences.iter().enumerate();
    let sentences =
        sentences.map(|(index, sentence)| Sentence { index, text: &sentence.text, place: sentence.place() });
    let Document { notes, tables, .. } = document;
    serde_json::to_writer(
        &mut *out,
        &Extract { facts: facts(document), notes, sentences: sentences.collect(), tables },
    )?;
    writeln!(out)
}

fn write_text(out: &mut impl Write, document: &Document) -> io::Result<()> {
    let ReadingNotes { truncated, proposal, .. } = &document.notes;
    let notes = json!({"truncated": truncated, "proposed_company": proposal.company, "proposed_year": proposal.year});
    for (name, value) in [facts(document), notes].iter().filter_map(Value::as_object).flatten() {
        let value = crate::export::plain(value);
        if !value.is_empty() {
            writeln!(out, "{name}: {value}")?;
        }
    }
    writeln!(out)?;
    for (index, sentence) in document.sentences.iter().enumerate() {
        let page = sentence.page.map_or_else(String::new, |page| format!("p. {page}\t"));
        writeln!(out, "{index}\t{}\t{page}{}", sentence.item.map_or("-", |item| item.as_str()), sentence.text)?;
    }
    Ok(())
}
