use reqwest::Method;
use serde_json::json;

use crate::harness::{CLIMATE, Filing, Sandbox, pluck};

#[test]
fn any_fact_can_be_corrected_and_stays_so_when_the_file_comes_again() {
    let (sandbox, filing) = (Sandbox::new(), Filing { ciks: vec![5, 6], ..Filing::new(5, "2020-12-31") });
    let server = sandbox.serve().loaded();
    let path = server.upload("", filing.submission());
    let facts = json!({"cik": 7, "company": "Seven Seas Inc.", "ticker": ["sev.b"], "sic": 4400, "form": "10-k405",
                       "period_end": "2019-06-30", "filed": "2019-09-01", "accession": null, "public_float": 2.5e9});
    let corrected = server.patch(&path, facts).json();
    let company = &corrected["companies"];
    assert_eq!(
        company,
        &json!([{"id": "7", "cik": 7, "name": "Seven Seas Inc.", "tickers": ["SEV-B"], "sic": 4400, "division": "TCE"}])
    );
    assert_eq!(
        json!(["form", "fiscal_year", "filed", "accession", "public_float"].map(|fact| &corrected[fact])),
        json!(["10-K405", 2019, "2019-09-01", null, 2.5e9])
    );
    server.get("/companies/5").assert_type(404, "no-such-company");
    assert_eq!(pluck(&server.json("/companies/SEV.B/trend")["years"], "/disclosures"), json!([1]));

    assert_eq!(server.upload("", filing.submission()), path);
    assert_eq!(server.json(&path), corrected);
    let joint = server.send(Method::PATCH, &format!("{path}?cik=8,7"), &[], "").json();
    assert_eq!(pluck(&joint["companies"], "/name"), json!([null, "Seven Seas Inc."]));
}

#[test]
fn a_correction_moves_a_filing_between_kinds_and_companies() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let annual = server.upload("", Filing::new(5, "2020-12-31").submission());
    let report = server.upload("document=report&company=Exampel&year=2020", CLIMATE);
    let moved = server.patch(&report, json!({"company": "Example 5", "year": 2021})).json();
    assert_eq!((&moved["companies"][0]["id"], &moved["fiscal_year"]), (&json!("5"), &json!(2021)));
    server.get("/companies/co-exampel").assert_type(404, "no-such-company");

    server.patch(&annual, json!({"document": "other"})).json();
    assert_eq!(server.json("/companies/5/trend")["years"], json!([]));
    assert_eq!(server.patch(&annual, json!({"document": "annual"})).json()["form"], "10-K");
    assert_eq!(pluck(&server.json("/companies/5/trend")["years"], "/year"), json!([2020]));
    server.patch(&report, json!({"document": "annual"})).assert_type(422, "missing-period");
}

#[test]
fn a_bad_correction_changes_nothing() {
    let (sandbox, filings) = (Sandbox::new(), Filing::series(5, 2020..=2021));
    let server = sandbox.serve().loaded();
    server.upload("", filings[0].submission());
    let path = server.upload("cik=5", filings[1].html());
    let before = server.json(&path);
    for (facts, status, code) in [
        (json!({"accession": filings[0].accession}), 409, "contradiction"),
        (json!({"period_end": "2020-12-31"}), 409, "contradiction"),
        (json!({"period_end": "2020-06-30"}), 409, "contradiction"),
        (json!({"year": 2013}), 400, "bad-request"),
        (json!({"period_start": "2022-01-01"}), 400, "bad-request"),
        (json!({"period_end": null}), 422, "missing-period"),
        (json!({"form": "10-Q"}), 422, "not-annual"),
        (json!({"cik": "co-example"}), 422, "missing-cik"),
        (json!({"cik": null}), 400, "bad-request"),
        (json!({"filed": "soon"}), 400, "bad-request"),
        (json!({"periodend": "2021-06-30"}), 400, "bad-request"),
        (json!({}), 400, "bad-request"),
    ] {
        server.patch(&path, facts).assert_type(status, code);
    }
    server.patch("/filings/9", json!({"sic": 100})).assert_type(404, "no-such-filing");
    assert_eq!(server.json(&path), before);
}

#[test]
fn importing_again_still_corrects_what_a_correction_left_alone() {
    let (sandbox, file) = (Sandbox::new(), Filing::new(5, "2020-12-31").html());
    let server = sandbox.serve().loaded();
    let path = server.upload("cik=5", &file);
    server.patch(&path, json!({"cik": 6, "ticker": "SIX"})).json();
    for sic in [3571, 4400] {
        server.upload(&format!("cik=6&sic={sic}&ticker=OTHER"), &file);
        let company = server.json("/companies/6");
        assert_eq!((&company["sic"], &company["tickers"]), (&json!(sic), &json!(["SIX"])));
    }
}
