mod comparisons;
mod events;
mod evidence;
mod exports;
mod market_values;
mod meaning;
mod news;
mod properties;
mod report;
mod search;
mod size;
mod themes;
mod trends;

use sdglens::domain::MethodName;
use sdglens::method::Score;
use serde_json::Value;

use crate::harness::{Filing, Reply, Sandbox, Seeder, Server, model};

/// A server over seeded filings. The fields are in the order in which they must end.
struct Market {
    server: Server,
    seeder: Seeder,
    sandbox: Sandbox,
}

impl Market {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
        Self { server, seeder, sandbox }
    }

    /// With that many disclosures, and one sentence more.
    fn add(&self, filing: Filing, disclosures: usize) {
        self.seeder.add(&filing, disclosures);
    }

    fn add_scored(&self, filing: Filing, scored: Vec<(&'static str, Score)>) {
        self.seeder.add_scored(&filing, model(MethodName::Standard, "seeded"), scored);
    }

    #[track_caller]
    fn json(&self, path: &str) -> Value {
        self.server.json(path)
    }

    /// Those fields of each item on all the pages of a list.
    #[track_caller]
    fn items(&self, path: &str, fields: &[&str]) -> Value {
        let (mut rows, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.json(&format!("{path}{cursor}"));
            rows.extend(page["items"].as_array().unwrap().iter().map(|item| fields_of(item, fields)));
            let Some(next) = page["next"].as_str() else { return rows.into() };
            cursor = format!("&cursor={next}");
        }
    }

    fn put_values(&self, csv: &str) -> Reply {
        self.server.send(reqwest::Method::PUT, "/market-values", &[], csv.to_owned())
    }
}

fn filing(cik: i64, year: i32) -> Filing {
    Filing::new(cik, &format!("{year}-12-31"))
}

fn plain(item: &'static str) -> (&'static str, Score) {
    (item, Score { score: 0.0, ..Score::default() })
}

/// The values at those paths; null where there is none.
fn fields_of(value: &Value, fields: &[&str]) -> Value {
    fields.iter().map(|field| value.pointer(&format!("/{field}")).cloned().unwrap_or_default()).collect()
}

#[track_caller]
fn rows_of(list: &Value, fields: &[&str]) -> Value {
    list.as_array().unwrap().iter().map(|row| fields_of(row, fields)).collect()
}

fn csv_rows(text: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}
