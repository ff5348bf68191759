//! Response times and export memory on a made-up database of 130,000 filings and 5 million disclosures.
//!
//!     cargo bench --bench scale -- FOLDER [--rounds N] [--exports]
//!
//! The first run builds the database in FOLDER, beside one of 500 filings. Later runs use them again.

#[allow(dead_code, unused_imports)]
#[path = "../../tests/service/harness/mod.rs"]
mod harness;
mod made_up;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use reqwest::Client;

use harness::{Sandbox, Server, block_on};

/// `{n}` stands for another company in each round.
const TREND: &str = "/companies/{n}/trend";
const ROUTES: [&str; 30] = [
    "/years",
    "/years?goal=13&kind=target&item=1A",
    "/years?balanced=true&from=2015&to=2018",
    "/years?theme=privacy",
    "/years/2016",
    "/industries",
    "/industries/MF/trend",
    "/size/trend",
    "/size/trend?groups=yearly",
    "/size/correlation?year=2016",
    "/companies/{n}/peers",
    "/companies/{n}/disclosures",
    "/companies/{n}/map",
    "/compare?companies={n},63,64",
    "/screen?year=2016&sort=per_1000_sentences_change",
    "/screen",
    "/disclosures?goal=13",
    "/targets",
    "/targets?retreat=true&year=2016",
    "/changes",
    "/changes?status=removed&theme=diversity&year=2016",
    "/changes?retreat=true",
    "/companies/{n}/figures",
    "/figures",
    "/figures?metric=scope_1&year=2016",
    "/search?q=emissions",
    "/search?q=%22climate+change%22",
    "/search?q=site{n}",
    "/search?q=water&goal=6&kind=target&industry=MF",
    "/search?q=%22water+employees%22",
];
const EXPORTS: [&str; 5] = [
    "/export/panel?format=csv",
    "/export/panel?format=parquet",
    "/export/panel?format=xlsx",
    "/export/disclosures?format=csv",
    "/export/disclosures?format=parquet",
];

#[derive(Parser)]
struct Arguments {
    folder: PathBuf,
    /// Requests a route, one at a time
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Measure the full exports in place of the routes
    #[arg(long)]
    exports: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let (arguments, sandbox) = (Arguments::parse(), Sandbox::new());
    let (small, large) = (database(&arguments.folder, 500)?, database(&arguments.folder, 130_000)?);
    let client = Client::builder().no_proxy().no_gzip().build()?;
    if arguments.exports {
        return exports(&client, || serve(&sandbox, &large));
    }
    println!("| Request | Median, ms | p95, ms |\n|---|---|---|");
    time(&client, &serve(&sandbox, &small), TREND, ", with 500 filings", arguments.rounds)?;
    let server = serve(&sandbox, &large);
    [TREND].into_iter().chain(ROUTES).try_for_each(|route| time(&client, &server, route, "", arguments.rounds))
}

/// Returns once the model and the counts have loaded.
fn serve(sandbox: &Sandbox, data_dir: &Path) -> Server {
    let mut command = sandbox.command(&["serve", "--load", "standard", "--no-worker", "--data-dir"]);
    let server = Server::start(command.arg(data_dir).env("SDGLENS_LOG", "warn,sdglens::cli=info")).loaded();
    server.json("/companies/1");
    server
}

/// The time to the last byte, and the number of bytes. None is kept, as an export can have gigabytes.
async fn download(client: &Client, server: &Server, path: &str) -> Result<(Duration, usize)> {
    let (start, mut bytes) = (Instant::now(), 0);
    let mut response = client.get(format!("{}{path}", server.url)).send().await?;
    ensure!(response.status().is_success(), "{path}: {}", response.text().await?);
    while let Some(chunk) = response.chunk().await? {
        bytes += chunk.len();
    }
    Ok((start.elapsed(), bytes))
}

/// Built under another name, so that an interrupted run leaves none that is half made.
fn database(folder: &Path, filings: u32) -> Result<PathBuf> {
    let path = std::path::absolute(folder)?.join(filings.to_string());
    if !path.exists() {
        eprintln!("building {}", path.display());
        let draft = path.with_extension("new");
        if draft.exists() {
            std::fs::remove_dir_all(&draft)?;
        }
        block_on(made_up::build(&draft, filings))?;
        std::fs::rename(draft, &path)?;
    }
    Ok(path)
}

/// After one request that is not timed.
fn time(client: &Client, server: &Server, route: &str, note: &str, rounds: u16) -> Result<()> {
    let mut times = Vec::new();
    for round in 0..=rounds {
        let (time, _) = block_on(download(client, server, &route.replace("{n}", &(1 + round % 62).to_string())))?;
        times.extend((round > 0).then_some(time.as_secs_f64() * 1000.0));
    }
    times.sort_by(f64::total_cmp);
    let percentile = |rank: usize| times[(times.len() * rank).div_ceil(100) - 1];
    println!("| `{route}`{note} | {:.1} | {:.1} |", percentile(50), percentile(95));
    Ok(())
}

fn exports(client: &Client, serve: impl Fn() -> Server) -> Result<()> {
    println!("| Export | File, MB | Seconds | Server's peak before, MB | After, MB |\n|---|---|---|---|---|");
    for route in EXPORTS {
        let server = serve();
        let before = server.peak_megabytes();
        let (time, bytes) = block_on(download(client, &server, route))?;
        let (megabytes, after) = (bytes / 1_000_000, server.peak_megabytes());
        println!("| `{route}` | {megabytes} | {:.0} | {before:.0} | {after:.0} |", time.as_secs_f64());
    }
    Ok(())
}
