//! How much of what is claimed of companies' targets is right, by the labels in `labels/histories`.

mod judge;

use std::fs::File;

use judge::Judge;
use sdglens::input::{Row, Table};

use crate::harness::{Filing, Sandbox, Server};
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

#[track_caller]
fn assert_holds(judge: &Judge, server: &Server, document: &str, (least_made, least_share): (usize, f64)) {
    let tally = judge.tally(server, document);
    println!("{document}: {tally:?}");
    let (right, made) = tally["all"];
    assert!(made >= least_made && right as f64 >= least_share * made as f64, "{document}: {tally:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn the_claims_on_held_out_shared_companies_hold_their_figures() {
    let (sandbox, documents, pledges) = (Sandbox::new(), labels("documents"), labels("pledges"));
    let held_out = Vec::from_iter(documents.rows().filter(|&row| cell(row, "split") == "held_out"));
    let files = held_out.iter().map(|&row| cell(row, "file")).collect();
    let (judge, server) = (Judge { files, pledges: pledges.rows().collect() }, sandbox.serve());
    import(&sandbox, &held_out);
    assert_holds(&judge, &server, "annual", (20, 0.8));
    assert_holds(&judge, &server, "report", (10, 0.6));
}

#[test]
fn the_claims_on_held_out_written_companies_hold_their_figures() {
    let (sandbox, written) = (Sandbox::new(), labels("written"));
    let pledges = Vec::from_iter(written.rows().filter(|&row| cell(row, "split") == "held_out"));
    let (server, mut files) = (sandbox.serve(), Vec::new());
    for rows in pledges.chunk_by(|&a, &b| cell(a, "file") == cell(b, "file")) {
        let (cik, year) = cell(rows[0], "file").split_once('-').unwrap();
        let mut sentences = Vec::from_iter(rows.iter().map(|&row| cell(row, "text")));
        sentences.dedup();
        server.upload("", Filing::new(cik.parse().unwrap(), &format!("{year}-12-31")).saying(&sentences).submission());
        files.push(cell(rows[0], "file"));
    }
    assert_holds(&Judge { files, pledges }, &server, "annual", (55, 0.85));
}
