//! Data of each released format opens whole. A commit's folder holds the backup that it wrote of made-up filings,
//! some of those files, and its answers. None of it may be made again by a later commit.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use crate::harness::{Sandbox, Server, pluck};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/service/upgrade/00d0869");

fn restored(dump: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&["restore", dump]);
    sandbox
}

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_keeps_columns(server: &Server, path: &str, released: &str) {
    let (old, new) = (rows(&fs::read_to_string(released).unwrap()), rows(&server.get(path).text));
    assert!(!old.is_empty() && old.len() == new.len(), "{path}: {} rows, and now {}", old.len(), new.len());
    for (old, mut new) in old.into_iter().zip(new) {
        new.retain(|column, _| old.contains_key(column));
        assert_eq!(old, new, "{path}");
    }
}

/// `new` without the fields that `old` lacks.
fn known_part(new: &Value, old: &Value) -> Value {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().filter_map(|(name, old)| Some((name.clone(), known_part(new.get(name)?, old)))).collect()
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).map(|(new, old)| known_part(new, old)).collect()
        }
        _ => new.clone(),
    }
}

#[test]
fn a_released_backup_gives_the_released_answers() {
    let sandbox = restored(&format!("{RELEASED}/sdglens.dump"));
    // With the other method alone, and so no model of its own for `pending` or the waiting job to depend on.
    let server =
        Server::start(&mut sandbox.command(&["serve", "--load", "paper", "--paper-encoder", "/none", "--no-worker"]));
    for (path, file) in [
        ("/export/panel", "panel.csv"),
        ("/export/panel?method=paper", "panel-paper.csv"),
        ("/export/disclosures", "disclosures.csv"),
    ] {
        assert_keeps_columns(&server, path, &format!("{RELEASED}/answers/{file}"));
    }
    for (path, file) in [
        ("/filings/0000007001-23-000001/sentences", "sentences.json"),
        ("/filings/0000007002-23-000001/sentences?method=paper", "sentences-paper.json"),
        ("/companies/ALDG/filings", "filings.json"),
        ("/companies/ALDG/changes", "changes.json"),
        ("/jobs", "jobs.json"),
    ] {
        let old: Value = serde_json::from_slice(&fs::read(format!("{RELEASED}/answers/{file}")).unwrap()).unwrap();
        assert_eq!(known_part(&server.json(path), &old), old, "{path}");
    }
    assert_eq!(sandbox.sql("select company from market_values order by 1"), ["7001", "7999"]);
    assert_eq!(server.json("/search?q=furnaces")["items"][0]["company"]["id"], "7002");
}

#[test]
fn released_scores_have_their_targets_before_they_are_scored_again() {
    let sandbox = restored(&format!("{RELEASED}/sdglens.dump"));
    let server = sandbox.serve_with(&["--no-worker"]).loaded();
    let old: Value = serde_json::from_slice(&fs::read(format!("{RELEASED}/answers/targets.json")).unwrap()).unwrap();
    assert_eq!(known_part(&server.json("/companies/ALDG/targets"), &old)["items"], old["items"]);
}

#[test]
fn released_jobs_go_on_and_released_filings_are_known_again() {
    let sandbox = restored(&format!("{RELEASED}/sdglens.dump"));
    sandbox.write("earlier.dump", fs::read(format!("{RELEASED}/sdglens.dump")).unwrap());
    let server = sandbox.serve().loaded();
    assert_eq!(server.ended("/jobs/2")["status"], "done");
    assert_eq!(pluck(&server.json("/companies/7006/trend")["years"], "/year"), json!([2023]));

    let original = "/filings/0000007001-22-000001/original";
    server.get(original).assert_type(404, "no-original");
    let (folder, manifest) = (format!("{RELEASED}/filings"), format!("{RELEASED}/filings/manifest.csv"));
    let report = sandbox.ok(&["import", &folder, "--manifest", &manifest]);
    assert_eq!(report, "0 new, 5 updated, 0 already stored, 0 refused\n");
    assert_eq!(server.get(original).text, fs::read_to_string(format!("{folder}/alder-2021.txt")).unwrap());
    assert_eq!(server.json("/companies/7005/trend")["years"][0]["filing"]["form"], "10-K");
    assert_eq!(server.json("/companies/ALDG/trend?method=paper")["years"].as_array().unwrap().len(), 2);
    sandbox.ok(&["backup", "earlier.dump"]);
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_released_backup_gives_its_panels() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/released/00d0869");
    let sandbox = restored(&format!("{released}.dump"));
    let server = sandbox.serve_with(&["--no-worker"]);
    assert_keeps_columns(&server, "/export/panel", &format!("{released}-panel.csv"));
    assert_keeps_columns(&server, "/export/panel?method=paper", &format!("{released}-panel-paper.csv"));
}
