//! Search by meaning: how often it is right on real filings, and how it scales.
//!
//!     cargo bench --bench search -- DATA_DIR QUERIES.csv... [--scale FOLDER/130000]
//!
//! DATA_DIR has real filings. `--scale` names the database of the `scale` benchmark, whose vectors it replaces.

#[allow(dead_code, unused_imports)]
#[path = "../../tests/service/harness/mod.rs"]
mod harness;
mod quality;
mod scale;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use regex::{Regex, RegexBuilder};
use sdglens::input::Table;

use harness::{Sandbox, Server, eventually};

#[derive(Parser)]
struct Arguments {
    data_dir: PathBuf,
    /// With the columns query and pattern. A query with no pattern should find nothing
    #[arg(required = true)]
    queries: Vec<PathBuf>,
    /// Measure time, memory and recall on this made-up database, in place of precision
    #[arg(long, value_name = "DATA_DIR")]
    scale: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Query {
    text: String,
    pattern: Option<Regex>,
}

impl Query {
    fn read(path: &Path) -> Result<Vec<Self>> {
        let table = Table::open(path, &["query", "pattern"])?;
        let pattern = |text| RegexBuilder::new(text).case_insensitive(true).build();
        table
            .rows()
            .map(|row| Ok(Self { text: row.required("query")?, pattern: row.read("pattern", pattern)? }))
            .collect()
    }

    fn path(&self) -> String {
        let text = percent_encoding::utf8_percent_encode(&self.text, percent_encoding::NON_ALPHANUMERIC);
        format!("/search?match=meaning&q={text}")
    }
}

fn main() -> Result<()> {
    let (arguments, sandbox) = (Arguments::parse(), Sandbox::new());
    let data_dir = std::path::absolute(&arguments.data_dir)?;
    let sets = arguments.queries.iter().map(|path| Ok((path.as_path(), Query::read(path)?)));
    let sets = sets.collect::<Result<Vec<_>>>()?;
    let server = serve(&sandbox, &data_dir);
    eventually(|| server.json("/search?match=meaning&q=water&limit=1")["without_vectors"] == 0);
    let Some(made_up) = arguments.scale else { return quality::measure(&server, &data_dir, &sets) };
    drop(server);
    let queries = sets.into_iter().flat_map(|(_, queries)| queries).filter(|query| query.pattern.is_some());
    scale::measure(&sandbox, [&data_dir, &std::path::absolute(made_up)?], &Vec::from_iter(queries))
}

fn serve(sandbox: &Sandbox, data_dir: &Path) -> Server {
    let mut command = sandbox.command(&["serve", "--load", "standard", "--no-worker", "--data-dir"]);
    command.arg(data_dir).env_remove("SDGLENS_NO_VECTORS").env("SDGLENS_LOG", "warn,sdglens::cli=info");
    Server::start(&mut command).loaded()
}
