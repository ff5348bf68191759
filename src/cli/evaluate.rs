use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use serde::Serialize;

use super::Context;
use crate::domain::{Goal, MethodName};
use crate::engine::{self, Priority, Scorer};
use crate::input::Table;
use crate::method::MethodInfo;
use crate::train::evaluate::{Evaluation, Figures};
use crate::train::labels::Labels;
use crate::train::passages::{self, PassageEvaluation};

/// Measure a method against labelled text
#[derive(clap::Args)]
pub struct Args {
    /// Sentences, in the columns text, goals and optionally kind, theme and weight; or passages, in text, label and optionally sdg
    #[arg(value_name = "LABELS.csv")]
    labels: PathBuf,

    /// For passages with no sdg column: a yes means that the passage has one of these goals
    #[arg(long, value_delimiter = ',')]
    goals: Vec<Goal>,

    /// standard or paper
    #[arg(long, env = "SDGLENS_METHOD", default_value_t)]
    method: MethodName,

    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,

    #[command(flatten)]
    engine: engine::Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Measured {
    Sentences(Evaluation),
    Passages(PassageEvaluation),
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    method: &'a MethodInfo,
    #[serde(flatten)]
    measured: Measured,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let table = Table::open(&args.labels, &["text"])?;
    let scorer = context.engine(args.engine, &[args.method])?.wait_for(args.method).await?;
    let measured = measure(&table, &args.goals, &scorer).await.with_context(|| args.labels.display().to_string())?;
    let report = Report { method: scorer.info(), measured };
    match args.format {
        Format::Json => writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?,
        Format::Table => print(&mut io::stdout(), &report)?,
    }
    Ok(())
}

async fn measure(table: &Table, goals: &[Goal], scorer: &Scorer) -> Result<Measured> {
    ensure!(table.rows().len() > 0, "it has no rows");
    if !table.has("goals") {
        ensure!(table.has("label"), "it has no column named goals or label");
        return passages::evaluate(table, goals, scorer).await.map(Measured::Passages);
    }
    let mut labels = Labels::default();
    labels.add(table)?;
    ensure!(labels.by_digest.is_empty(), "{} rows have no text", labels.by_digest.len());
    let rows = labels.with_text;
    let scores = scorer.score(rows.iter().map(|row| row.text.clone()).collect(), Priority::Bulk).await?;
    Ok(Measured::Sentences(Evaluation::new(rows.iter().map(|row| &row.label).zip(&scores))))
}

fn print(out: &mut impl Write, Report { method, measured }: &Report) -> io::Result<()> {
    write!(out, "{} {}", method.method, method.model)?;
    match measured {
        Measured::Sentences(evaluation) => {
            writeln!(out, " on {} sentences", evaluation.sentences)?;
            print_figures(out, "", &[("disclosure", evaluation.disclosure)].into())?;
            writeln!(out, "\nRight among the true disclosures found")?;
            let Evaluation { first_goal, class, kind, theme, .. } = *evaluation;
            for (name, right) in [("first goal", first_goal), ("class", class), ("kind", kind), ("theme", theme)] {
                writeln!(out, "{name:<10} {:>6}", share(right))?;
            }
            print_figures(out, "goal", &evaluation.by_goal)?;
            print_figures(out, "kind", &evaluation.by_kind)?;
            print_figures(out, "theme", &evaluation.by_theme)
        }
        Measured::Passages(evaluation) => {
            writeln!(out, " on {} passages", evaluation.passages)?;
            print_figures(out, "", &[("all", evaluation.all)].into())?;
            print_figures(out, "goal", &evaluation.by_goal)?;
            evaluation
                .mean_accuracy
                .iter()
                .try_for_each(|mean| writeln!(out, "\nMean of the goals' accuracies: {mean:.3}"))
        }
    }
}

fn print_figures(
    out: &mut impl Write,
    title: &str,
    rows: &BTreeMap<impl std::fmt::Display, Figures>,
) -> io::Result<()> {
    let width = rows.keys().map(|name| name.to_string().len()).fold(10, usize::max);
    if !rows.is_empty() {
        writeln!(out, "\n{title:<width$}      n  precision  recall     f1  accuracy")?;
    }
    for (name, Figures { n, precision, recall, f1, accuracy }) in rows {
        let [precision, recall, f1, accuracy] = [precision, recall, f1, accuracy].map(|value| share(*value));
        writeln!(out, "{name:<width$} {n:>6} {precision:>10} {recall:>7} {f1:>6} {accuracy:>9}")?;
    }
    Ok(())
}

fn share(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.3}"))
}
