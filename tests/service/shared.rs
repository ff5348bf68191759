//! Real filings, which are not part of the repository.

use serde_json::json;

use crate::harness::{Sandbox, pluck};

pub const FILINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/filings");

fn import(sandbox: &Sandbox, archive: &str) -> crate::harness::Run {
    sandbox.run(&["import", &format!("{FILINGS}/{archive}"), "--manifest", &format!("{FILINGS}/manifest.csv")])
}

#[test]
#[ignore = "needs ../shared"]
fn the_series_gives_apple_a_trend_from_1994_to_2025() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve();
    assert_eq!(import(&sandbox, "series.tar.zst").ok(), "183 new, 0 updated, 0 already stored, 0 refused\n");

    let trend = server.json("/companies/AAPL/trend");
    let years: Vec<_> = (1994..=2025).filter(|year| ![1998, 2001, 2006].contains(year)).collect();
    assert_eq!((&trend["company"]["cik"], pluck(&trend["years"], "/year")), (&json!(320193), json!(years)));
}

#[test]
#[ignore = "needs ../shared"]
fn other_forms_are_refused_by_name_and_amendments_are_not_counted() {
    let sandbox = Sandbox::new();
    let run = import(&sandbox, "other.tar.zst");
    for expected in ["4 new, 0 updated, 0 already stored, 4 refused", "Form 10-Q", "Form 8-K"] {
        run.assert_fails_with(expected);
    }
    assert_eq!(sandbox.serve().json("/years")["items"].as_array().unwrap().len(), 1, "that of the 20-F");
}
