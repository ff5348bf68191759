use std::fs::File;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use chrono::NaiveDate;
use futures_util::{StreamExt, stream};

use super::context::BulkSettings;
use super::follow::follow;
use super::progress::Progress;
use super::{Context, until_stopped};
use crate::domain::{Cik, Form};
use crate::edgar::{self, Client, CompanyList, ListingFilter, RandomSample};
use crate::jobs::{MissingYears, Plan, Worker, save_lists};
use crate::store::jobs::{JobId, NewJob, Request, Step, Subject};

const LISTS_IN_FLIGHT: usize = 4;

/// Fetch filings from EDGAR, and store and score them
#[derive(clap::Args)]
pub struct Args {
    /// Tickers, or CIKs, which delisted companies need
    #[arg(
        required_unless_present = "all",
        conflicts_with = "all",
        value_delimiter = ',',
        value_name = "TICKER_OR_CIK"
    )]
    companies: Vec<String>,

    /// Every company, from the SEC's submissions.zip
    #[arg(long)]
    all: bool,

    /// A copy of submissions.zip, in place of a download
    #[arg(long, value_name = "PATH")]
    submissions: Option<PathBuf>,

    /// Separated by commas [default: 10-K, 10-K405, 10-KT and their amendments; for named companies, 20-F and 20-F/A too]
    #[arg(long, value_delimiter = ',', value_name = "FORMS")]
    forms: Vec<Form>,

    /// The first filing date, or its year
    #[arg(long, value_name = "DATE", value_parser = edgar::first_day)]
    filed_from: Option<NaiveDate>,

    /// The last filing date, or its year
    #[arg(long, value_name = "DATE", value_parser = edgar::last_day)]
    filed_to: Option<NaiveDate>,

    /// Only this many of the filings, drawn at random
    #[arg(long, value_name = "N")]
    sample: Option<NonZero<usize>>,

    /// The same seed draws the same sample
    #[arg(long, requires = "sample", default_value_t = 0, value_name = "S")]
    seed: u64,

    /// The CIK of a company that the one named took over from. It is synced too, and the two count as one
    #[arg(long, conflicts_with = "all", value_name = "CIK")]
    predecessor: Option<Cik>,

    /// Only count what would be fetched
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    edgar: edgar::Settings,

    #[command(flatten)]
    bulk: BulkSettings,
}

pub async fn run(args: Args, context: &Context) -> Result<()> {
    match until_stopped(submit(args, context)).await? {
        Some((worker, job)) => follow(&worker, job, "done").await,
        None => Ok(()),
    }
}

/// `None` for a dry run.
async fn submit(args: Args, context: &Context) -> Result<Option<(Worker, JobId)>> {
    let ten_ks = || Form::ALL.into_iter().filter(|form| !form.is_20f()).collect();
    let forms = if args.all && args.forms.is_empty() { ten_ks() } else { args.forms };
    let selection = ListingFilter::new(forms, args.filed_from, args.filed_to)?;
    let sample = args.sample.map(|size| RandomSample { size: size.get(), seed: args.seed });
    let is_offline = args.all && args.dry_run && args.submissions.is_some();
    ensure!(is_offline || args.edgar.has_user_agent(), edgar::Error::NoUserAgent);
    let store = context.store().await?;
    let edgar = context.edgar(&args.edgar, &store)?;
    let client = || edgar.as_ref().context(edgar::Error::NoUserAgent);

    let mut companies = if args.all { Vec::new() } else { client()?.companies(&args.companies).await? };
    if let Some(predecessor) = args.predecessor {
        ensure!(companies.len() == 1, "--predecessor is that of one company, and {} are named", companies.len());
        if !args.dry_run {
            store.join_companies(predecessor, companies[0]).await??;
        }
        companies.push(predecessor);
    }
    companies.sort_unstable();
    companies.dedup();
    let mut unread = Vec::new();
    let mut lists = match args.submissions {
        Some(path) => {
            let read = async { read_archive(File::open(&path)?).await };
            read.await.with_context(|| format!("cannot read {}", path.display()))?
        }
        None if args.all => {
            tracing::info!("downloading submissions.zip, which is over a gigabyte");
            read_archive(client()?.bulk().await?).await.context("cannot read submissions.zip")?
        }
        None => fetch_lists(client()?, &companies, &selection, &mut unread).await?,
    };
    lists.retain(|list| args.all || companies.binary_search(&list.cik).is_ok());
    unread.extend(lists.iter().flat_map(|list| list.gaps.iter().map(|gap| (list.cik, gap.clone()))));
    for list in lists.iter().filter(|_| !args.all) {
        match MissingYears::of(list, selection.filed_from, &store).await? {
            Some(MissingYears::All(cause)) => {
                let flag = if list.succeeded_on.is_some() { " (--predecessor CIK)" } else { "" };
                unread.push((list.cik, cause + flag));
            }
            Some(MissingYears::Earlier(note)) => writeln!(io::stdout(), "note: {note} (--predecessor CIK)")?,
            None => {}
        }
    }
    unread.iter().for_each(|(cik, cause)| tracing::warn!("the list of CIK {cik}: {cause}"));

    let ingest = if args.dry_run { None } else { Some(context.bulk_ingest(store.clone(), args.bulk).await?) };
    let plan =
        Plan::new(&store, &lists, &selection, sample, ingest.as_ref().map(|ingest| &*ingest.model().model)).await?;
    let Plan { listed, stored, mut steps } = plan;
    writeln!(io::stdout(), "{listed} listed, {stored} already stored, {} to fetch", listed - stored)?;
    let Some(ingest) = ingest else { return Ok(None) };
    save_lists(&store, &lists).await?;
    // The job reads such a list again, and keeps the cause for a retry. A sample is drawn only once.
    if sample.is_none() {
        steps.extend(unread.into_iter().map(|(cik, _)| Step { company: cik.into(), subject: Subject::List }));
    }
    let request = Request::Sync { companies, selection, sample };
    let job = store.submit(NewJob { request, model: ingest.model(), by_server: false }, &steps).await?;
    tracing::info!("this is job {job}");
    Ok(Some((Worker { store, ingest, edgar }, job)))
}

async fn fetch_lists(
    edgar: &Client,
    companies: &[Cik],
    selection: &ListingFilter,
    unread: &mut Vec<(Cik, String)>,
) -> Result<Vec<CompanyList>> {
    let mut progress = Progress::new(companies.len() as u64)?;
    let fetch = |&cik| async move { (cik, edgar.list(cik, selection.filed_from).await) };
    let mut outcomes = stream::iter(companies).map(fetch).buffered(LISTS_IN_FLIGHT);
    let mut lists = Vec::new();
    while let Some((cik, outcome)) = outcomes.next().await {
        match outcome {
            // With no list read yet, a fault is more likely the network's than this list's.
            Err(error) if error.is_lasting() || error.is_passing() && !lists.is_empty() => {
                unread.push((cik, error.to_string()))
            }
            list => lists.push(list?),
        }
        progress.update((lists.len() + unread.len()) as u64, "reading lists".into());
    }
    Ok(lists)
}

/// On a thread that the runtime does not wait for when the command is interrupted.
async fn read_archive(file: File) -> Result<Vec<CompanyList>> {
    let mut progress = Progress::new(0)?;
    let show = move |done, total| {
        if done % 1000 == 0 {
            progress.set_total(total);
            progress.update(done, "reading lists".into());
        }
    };
    let (sender, lists) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || sender.send(edgar::read_bulk(file, show)));
    lists.await?
}
