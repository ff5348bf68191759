use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use serde::Serialize;

use super::train::Stages;
use super::{Context, documents, process};
use crate::domain::{Goal, MethodName, Pillar};
use crate::engine::{self, Priority, Scorer};
use crate::history::read_figures;
use crate::input::Table;
use crate::method::MethodInfo;
use crate::store::FilingRef;
use crate::train::evaluate::{Evaluation, Figures};
use crate::train::figures::evaluate::{DocumentLabels, FigureEvaluation};
use crate::train::labels::{Label, Labelled, Labels, sentence_digest};
use crate::train::passages::{self, PassageEvaluation, Yes};
use crate::train::pledges::evaluate::{self as pledges, PledgeEvaluation};

/// Measure a method against labelled text
#[derive(clap::Args)]
pub struct Args {
    /// Sentences, in the columns goals and text (or accession and digest), and optionally kind, theme and weight;
    /// passages, in text, label and optionally sdg; pledges, in text and either pledges or value, deadline and baseline;
    /// or figures, in file, metric and value
    #[arg(value_name = "LABELS.csv")]
    labels: PathBuf,

    /// For figures: the files that the labels name, or folders or archives that hold them
    #[arg(long, num_args = 1.., value_name = "PATH")]
    filings: Vec<PathBuf>,

    /// For passages with no sdg column: a yes means that the passage has one of these goals
    #[arg(long, value_delimiter = ',')]
    goals: Vec<Goal>,

    /// For such passages: a yes also means that the passage has a disclosure of this pillar
    #[arg(long)]
    pillar: Option<Pillar>,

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
    Pledges { by_source: BTreeMap<String, PledgeEvaluation> },
    OnePledgeEach { pledges: Figures },
    Figures { by_format: BTreeMap<&'static str, FigureEvaluation> },
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    method: &'a MethodInfo,
    #[serde(flatten)]
    measured: Measured,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    let open = |column| Table::open(&args.labels, &[column]);
    let table = open("text").or_else(|error| open("digest").or_else(|_| open("metric")).or(Err(error)))?;
    let scorer = context.engine(args.engine, &[args.method])?.wait_for(args.method).await?;
    let yes = Yes { goals: &args.goals, pillar: args.pillar };
    let measured = match table.has("metric") {
        true => measure_figures(&table, &args.filings, &scorer).await,
        false => measure(&table, yes, &scorer, context).await,
    };
    let measured = measured.with_context(|| args.labels.display().to_string())?;
    let report = Report { method: scorer.info(), measured };
    match args.format {
        Format::Json => writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?,
        Format::Table => print(&mut io::stdout(), &report)?,
    }
    Ok(())
}

async fn measure(table: &Table, yes: Yes<'_>, scorer: &Scorer, context: &Context) -> Result<Measured> {
    ensure!(table.rows().len() > 0, "it has no rows");
    if table.has("goals") {
        measure_sentences(table, scorer, context).await
    } else if table.has("pledges") {
        Ok(Measured::Pledges { by_source: pledges::of_sentences(table, scorer).await? })
    } else if table.has("value") && table.has("deadline") {
        Ok(Measured::OnePledgeEach { pledges: pledges::of_texts(table, scorer).await? })
    } else {
        ensure!(table.has("label"), "it has no column named goals, label or pledges");
        passages::evaluate(table, yes, scorer).await.map(Measured::Passages)
    }
}

async fn measure_figures(table: &Table, paths: &[PathBuf], scorer: &Scorer) -> Result<Measured> {
    let labels = DocumentLabels::read(table)?;
    let documents = tokio::task::block_in_place(|| {
        documents::try_each(paths, |path| labels.of(path).is_some(), &Stages::default())
    });
    ensure!(
        documents.len() == labels.files(),
        "--filings has {} of the {} files that it names",
        documents.len(),
        labels.files()
    );
    let mut by_format = BTreeMap::<_, Vec<_>>::new();
    for (name, document) in documents {
        // One that cannot be read gives no figures, and its labelled ones are missed.
        let document = document.inspect_err(|error| tracing::warn!("{name}: {error:#}")).unwrap_or_default();
        let found = read_figures(&document, scorer, Priority::Bulk).await?.into_iter().map(|(figure, _)| figure);
        let format = if name.to_lowercase().ends_with(".pdf") { "pdf" } else { "filings" };
        by_format.entry(format).or_default().push((labels.of(name.as_ref()).unwrap_or_default(), found.collect()));
    }
    Ok(Measured::Figures {
        by_format: by_format.into_iter().map(|(format, own)| (format, FigureEvaluation::new(&own))).collect(),
    })
}

async fn measure_sentences(table: &Table, scorer: &Scorer, context: &Context) -> Result<Measured> {
    let mut labels = Labels::default();
    labels.add(table)?;
    let (mut rows, by_digest) = (labels.with_text, labels.by_digest);
    if !by_digest.is_empty() {
        ensure!(table.has("accession"), "{} rows have no text", by_digest.len());
        rows.extend(process::until_stopped(stored_sentences(by_digest, context)).await?);
    }
    let scores = scorer.score(rows.iter().map(|row| row.text.clone()).collect(), Priority::Bulk).await?;
    Ok(Measured::Sentences(Evaluation::new(rows.iter().map(|row| &row.label).zip(&scores))))
}

/// The labels whose sentence is in the stored filing that they name.
async fn stored_sentences(labels: Vec<(String, Label)>, context: &Context) -> Result<Vec<Labelled>> {
    let (store, mut texts) = (context.store().await?, HashMap::new());
    for accession in BTreeSet::from_iter(labels.iter().filter_map(|(_, label)| label.accession.clone())) {
        let Some((id, _)) = store.locate(&FilingRef::Accession(accession.clone())).await? else { continue };
        let Some(stored) = store.text(id, MethodName::default()).await? else { continue };
        let sentences = stored.text.unpack()?.into_iter();
        texts.extend(sentences.map(|one| ((accession.clone(), sentence_digest(&one.text)), one.text)));
    }
    let count = labels.len();
    let find = |(digest, label): (String, Label)| {
        Some(Labelled { text: texts.get(&(label.accession.clone()?, digest))?.clone(), label })
    };
    let found: Vec<_> = labels.into_iter().filter_map(find).collect();
    ensure!(!found.is_empty(), "none of the filings that it names by accession is stored; sync or import them first");
    if found.len() < count {
        tracing::warn!(
            "{} of {count} labels are left out: no stored filing has their accession and digest",
            count - found.len()
        );
    }
    Ok(found)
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
        Measured::Pledges { by_source } => {
            writeln!(out)?;
            print_figures(out, "source", &by_source.iter().map(|(source, one)| (source, one.pledges)).collect())?;
            writeln!(out, "\nRight among the right pledges")?;
            by_source.iter().try_for_each(|(source, one)| {
                let [baseline, topic, standing] = [one.baseline, one.topic, one.standing].map(share);
                writeln!(out, "{source:<10} baseline {baseline}  topic {topic}  standing {standing}")
            })
        }
        Measured::Figures { by_format } => {
            writeln!(out)?;
            print_figures(out, "", &by_format.iter().map(|(format, one)| (format, one.all)).collect())?;
            by_format.iter().try_for_each(|(format, one)| print_figures(out, format, &one.by_metric))
        }
        Measured::OnePledgeEach { pledges } => {
            writeln!(
                out,
                " on {} pledges\nFigure, deadline and baseline all right: {}",
                pledges.n,
                share(pledges.recall)
            )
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
