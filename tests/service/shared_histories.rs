//! How much of what is claimed of real companies' targets is right, by the labels in `labels/histories`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;

use sdglens::input::{Row, Table};
use sdglens::train::labels::sentence_digest;
use serde_json::Value;

use crate::harness::{Sandbox, Server};
use crate::shared::FILINGS;

const LABELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/labels/histories");

fn labels(name: &str) -> Table {
    Table::open(format!("{LABELS}/{name}.csv").as_ref(), &["file"]).unwrap()
}

fn cell<'a>(row: Row<'a>, column: &str) -> &'a str {
    row.text(column).unwrap_or_default()
}

/// One at a time, so that each one's id is its place in `documents`, from 1.
fn import(sandbox: &Sandbox, documents: &[Row]) {
    for archive in ["series", "recent", "older", "../reports/pdf"] {
        let archive = zstd::Decoder::new(File::open(format!("{FILINGS}/{archive}.tar.zst")).unwrap()).unwrap();
        for mut entry in tar::Archive::new(archive).entries().unwrap().map(Result::unwrap) {
            if let Some(&row) = documents.iter().find(|&&row| entry.path().unwrap().ends_with(cell(row, "file"))) {
                entry.unpack(sandbox.path(cell(row, "file"))).unwrap();
            }
        }
    }
    for &row in documents {
        let manifest = match cell(row, "document") {
            "annual" => format!("{FILINGS}/manifest.csv"),
            _ => format!("{LABELS}/documents.csv"),
        };
        assert!(sandbox.ok(&["import", cell(row, "file"), "--manifest", &manifest]).starts_with("1 new"));
    }
}

struct Judge<'a> {
    documents: Vec<Row<'a>>,
    pledges: Vec<Row<'a>>,
}

impl<'a> Judge<'a> {
    fn pledges_in(&self, filing: &Value) -> impl Iterator<Item = Row<'a>> {
        let file = cell(self.documents[filing.as_u64().unwrap() as usize - 1], "file");
        self.pledges.iter().copied().filter(move |&row| cell(row, "file") == file)
    }

    /// The labelled targets of the year's sentence that best fit its figure, and then its deadline.
    fn targets_of(&self, year: &Value) -> BTreeSet<&'a str> {
        let digest = year["sentence"]["text"].as_str().map(sentence_digest);
        let own =
            Vec::from_iter(self.pledges_in(&year["filing_id"]).filter(|row| row.text("digest") == digest.as_deref()));
        let fit = |row: Row| {
            [("value", &year["figure"]["value"]), ("deadline", &year["deadline"])]
                .map(|(column, found)| row.optional::<f64>(column).unwrap() == found.as_f64())
        };
        let best = own.iter().copied().map(fit).max().filter(|fit| fit.contains(&true) || own.len() == 1);
        own.into_iter().filter(|&row| Some(fit(row)) == best).map(|row| cell(row, "target")).collect()
    }

    /// Each claim on a target, and whether it is right. `filings` are the company's of that kind, the earliest first.
    fn verdicts(&self, target: &Value, filings: &[&Value]) -> Vec<(&'static str, bool)> {
        let (mut verdicts, mut before) = (Vec::new(), BTreeSet::new());
        for year in target["years"].as_array().unwrap() {
            let (filing, now) = (&year["filing_id"], self.targets_of(year));
            let lacks = |filing, target| self.pledges_in(filing).all(|row| cell(row, "target") != target);
            let earlier = Vec::from_iter(filings.iter().take_while(|&&one| one != filing));
            let followed = |row: &Row| [&before, &now].iter().all(|all| all.contains(cell(*row, "target")));
            let changes = Vec::from_iter(self.pledges_in(filing).filter(followed).filter_map(|row| row.text("change")));
            let claims = [
                ("new", year["new"] == true, {
                    now.iter().any(|&target| earlier.iter().all(|filing| lacks(filing, target)))
                }),
                ("changed", year["status"] == "changed", !changes.is_empty()),
                ("weaker", year["weakened"] == true, changes.contains(&"weaker")),
                ("no longer stated", year["retreat"] == "no_longer_stated", {
                    before.iter().any(|&target| lacks(filing, target))
                }),
            ];
            verdicts.extend(claims.into_iter().filter(|claim| claim.1).map(|(name, _, is_right)| (name, is_right)));
            if year["sentence"].is_object() {
                before = now;
            }
        }
        verdicts
    }

    /// For each claim, how many are right and how many are made.
    fn tally(&self, server: &Server, document: &str) -> BTreeMap<&'static str, (usize, usize)> {
        let mut tally = BTreeMap::<_, (usize, usize)>::new();
        for company in server.json("/companies?limit=1000")["items"].as_array().unwrap() {
            let id = company["id"].as_str().unwrap();
            let answer = server.json(&format!("/companies/{id}/targets?document={document}&limit=10000"));
            let filings = Vec::from_iter(answer["years"].as_array().unwrap().iter().map(|year| &year["filing"]["id"]));
            let targets = answer["items"].as_array().unwrap();
            for (claim, is_right) in targets.iter().flat_map(|target| self.verdicts(target, &filings)) {
                for name in [claim, "all"] {
                    let (right, made) = tally.entry(name).or_default();
                    (*right, *made) = (*right + usize::from(is_right), *made + 1);
                }
            }
        }
        tally
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_claims_on_held_out_companies_hold_their_figures() {
    let (sandbox, documents, pledges) = (Sandbox::new(), labels("documents"), labels("pledges"));
    let held_out = documents.rows().filter(|&row| cell(row, "split") == "held_out").collect();
    let (judge, server) = (Judge { documents: held_out, pledges: pledges.rows().collect() }, sandbox.serve());
    import(&sandbox, &judge.documents);
    for (document, least_made, least_share) in [("annual", 20, 0.75), ("report", 25, 0.5)] {
        let tally = judge.tally(&server, document);
        println!("{document}: {tally:?}");
        let (right, made) = tally["all"];
        assert!(made >= least_made && right as f64 >= least_share * made as f64, "{document}: {tally:?}");
    }
}
