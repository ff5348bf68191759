//! Response times and export memory on a made-up database of 130,000 filings and 5 million disclosures.
//!
//!     cargo bench --bench scale -- FOLDER [--rounds N] [--exports]
//!
//! The first run builds the database in FOLDER, beside one of 500 filings. Later runs use them again.

mod made_up;
mod server;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;

use server::Server;

/// `{n}` stands for another company in each round.
const TREND: &str = "/companies/{n}/trend";
const ROUTES: [&str; 21] = [
    "/years",
    "/years?goal=13&kind=target&item=1A",
    "/years?balanced=true&from=2015&to=2018",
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

#[tokio::main]
async fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (small, large) = (database(&arguments.folder, 500).await?, database(&arguments.folder, 130_000).await?);
    if arguments.exports {
        return exports(&large).await;
    }
    println!("| Request | Median, ms | p95, ms |\n|---|---|---|");
    time(&Server::start(&small).await?, TREND, ", with 500 filings", arguments.rounds).await?;
    let server = Server::start(&large).await?;
    for route in [TREND].into_iter().chain(ROUTES) {
        time(&server, route, "", arguments.rounds).await?;
    }
    Ok(())
}

/// Built under another name, so that an interrupted run leaves none that is half made.
async fn database(folder: &Path, filings: u32) -> Result<PathBuf> {
    let path = std::path::absolute(folder)?.join(filings.to_string());
    if !path.exists() {
        eprintln!("building {}", path.display());
        let draft = path.with_extension("new");
        if draft.exists() {
            std::fs::remove_dir_all(&draft)?;
        }
        made_up::build(&draft, filings).await?;
        std::fs::rename(draft, &path)?;
    }
    Ok(path)
}

/// After one request that is not timed.
async fn time(server: &Server, route: &str, note: &str, rounds: u16) -> Result<()> {
    let mut times = Vec::new();
    for round in 0..=rounds {
        let (time, _) = server.get(&route.replace("{n}", &(1 + round % 62).to_string())).await?;
        times.extend((round > 0).then_some(time.as_secs_f64() * 1000.0));
    }
    times.sort_by(f64::total_cmp);
    let percentile = |rank: usize| times[(times.len() * rank).div_ceil(100) - 1];
    println!("| `{route}`{note} | {:.1} | {:.1} |", percentile(50), percentile(95));
    Ok(())
}

async fn exports(data_dir: &Path) -> Result<()> {
    println!("| Export | File, MB | Seconds | Server's peak before, MB | After, MB |\n|---|---|---|---|---|");
    for route in EXPORTS {
        let server = Server::start(data_dir).await?;
        let before = server.peak_megabytes()?;
        let (time, bytes) = server.get(route).await?;
        let (megabytes, after) = (bytes / 1_000_000, server.peak_megabytes()?);
        println!("| `{route}` | {megabytes} | {:.0} | {before} | {after} |", time.as_secs_f64());
    }
    Ok(())
}
