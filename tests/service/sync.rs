//! What a sync fetches, and what comes of it.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::harness::{Edgar, Filing, Sandbox, WATER, pluck};

#[test]
fn a_ticker_gives_a_trend_and_a_second_run_fetches_only_what_is_new() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let mut filings = Filing::series(5, 2000..=2004);
    filings[0].form = "10-K405";
    filings.insert(2, Filing { form: "10-Q", ..Filing::new(5, "2002-03-31") });
    // Its cover calls it a 10-K.
    let amendment = Filing::new(5, "2003-12-31").filed("2004-04-30").saying(&[WATER, WATER]);
    filings.insert(5, Filing { form: "10-K/A", ..amendment.clone() });
    edgar.publish(5, &filings);
    edgar.put(&Edgar::primary_path(5, &amendment), amendment.html());
    let mut front = Edgar::front(5, &filings[3..6]);
    front["filings"]["files"] = json!([{"name": "CIK0000000005-submissions-001.json"}]);
    edgar.put(&Edgar::list_path(5), front.to_string());
    edgar.put("/submissions/CIK0000000005-submissions-001.json", Edgar::columns(&filings[..4]).to_string());
    edgar.put("/files/company_tickers.json", r#"{"0": {"cik_str": 5, "ticker": "EX-5", "title": "Example"}}"#);
    let server = sandbox.serve();

    let output = edgar.run(&sandbox, &["sync", "ex.5"]).ok();
    assert_eq!(output, "5 listed, 0 already stored, 5 to fetch\n5 done, 0 failed\n");
    let trend = server.json("/companies/EX-5/trend");
    assert_eq!((&trend["company"]["name"], &trend["company"]["sic"]), (&json!("Example 5 Corp"), &json!(2834)));
    assert_eq!(pluck(&trend["years"], "/year"), json!([2000, 2001, 2002, 2003]));
    assert_eq!(pluck(&trend["years"], "/disclosures"), json!([1, 1, 1, 1]));

    edgar.publish(5, &filings);
    edgar.take_paths();
    let output = edgar.run(&sandbox, &["sync", "0000000005"]).ok();
    assert_eq!(output, "6 listed, 5 already stored, 1 to fetch\n1 done, 0 failed\n");
    assert_eq!(edgar.take_paths(), [Edgar::list_path(5), Edgar::primary_path(5, &filings[6])]);
    edgar.run(&sandbox, &["sync", "GONE"]).assert_fails_with("name a delisted company by its CIK");
}

#[test]
fn the_full_submission_and_the_companys_facts_supply_what_a_primary_document_lacks() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let mut filings = Filing::series(5, 2010..=2014);
    filings[2] = Filing { refers: true, exhibit_13: Some(WATER), ..filings[2].clone() };
    filings[3].refers = true;
    filings[4].ciks = vec![6, 5];
    edgar.publish(5, &filings);
    edgar.publish(6, &filings[4..]);
    let mut front = Edgar::front(5, &filings);
    front["filings"]["recent"]["primaryDocument"][4] = json!("");
    edgar.put(&Edgar::list_path(5), front.to_string());
    edgar.remove(&Edgar::primary_path(5, &filings[1]));
    let fact = |at: usize, val| json!({"accn": filings[at].accession, "end": "2011-06-30", "val": val});
    let facts = json!({"facts": {"dei": {"EntityPublicFloat": {"units": {"USD": [fact(1, 7000), fact(0, 0)]}}}}});
    edgar.put("/api/xbrl/companyfacts/CIK0000000005.json", facts.to_string());
    let server = sandbox.serve().loaded();
    // An upload of the 10-K alone, which the sync completes.
    server.ended(&server.submit("/filings?cik=5", filings[2].html()));

    assert!(edgar.run(&sandbox, &["sync", "5", "6"]).ok().starts_with("5 listed, 0 already stored"));
    let years = &server.json("/companies/5/trend")["years"];
    assert_eq!(pluck(years, "/disclosures"), json!([1, 1, 2, 1, 1]));
    assert_eq!(pluck(years, "/filing/incomplete"), json!([false, false, false, true, false]));
    let stored = |at: usize| server.json(&format!("/filings/{}", filings[at].accession.as_ref().unwrap()));
    assert_eq!(json!([stored(0)["public_float"], stored(1)["public_float"]]), json!([null, 7000.0]));
    assert_eq!((&stored(2)["id"], pluck(&stored(4)["companies"], "/cik")), (&json!(1), json!([6, 5])));
    assert_eq!(edgar.take_paths().iter().filter(|path| path.contains("companyfacts")).count(), 1);

    let coverage = &server.json("/coverage?from=2013")["years"];
    let row = |year, incomplete| json!({"year": year, "listed": 1, "missing": 0, "stored": 1, "scored": 1, "incomplete": incomplete, "failed": 0});
    assert_eq!(coverage, &json!([row(2013, 1), row(2014, 0)]));
    assert!(edgar.run(&sandbox, &["sync", "5", "6"]).ok().starts_with("5 listed, 5 already stored"));
}

#[test]
fn all_of_edgar_is_counted_and_sampled_from_the_archive() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    // Written as a stream, so that no entry's header has its size.
    let mut archive = zip::ZipWriter::new_stream(Cursor::new(Vec::new()));
    let mut add = |name: String, json: serde_json::Value| {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(json.to_string().as_bytes()).unwrap();
    };
    for cik in 1..=4 {
        let mut filings = Filing::series(cik, 2000..=2004);
        filings[3].form = "10-KT";
        edgar.publish(cik, &filings);
        add(format!("CIK{cik:010}-submissions-001.json"), Edgar::columns(&filings[..2]));
        add(format!("CIK{cik:010}.json"), Edgar::front(cik, &filings[2..]));
    }
    add("CIK0000000008.json".into(), Edgar::front(8, &[Filing { form: "20-F", ..Filing::new(8, "2003-12-31") }]));
    add("CIK0000000009.json".into(), Edgar::front(9, &[Filing { form: "4", ..Filing::new(9, "2003-12-31") }]));
    let archive = archive.finish().unwrap().into_inner().into_inner();
    sandbox.write("submissions.zip", &archive);
    sandbox.write("cut.zip", &archive[..archive.len() / 2]);
    edgar.put("/Archives/edgar/daily-index/bulkdata/submissions.zip", archive);
    let _server = sandbox.serve();

    let count = |more: &[&str]| sandbox.run(&[&["sync", "--all", "--dry-run", "--submissions"], more].concat());
    assert_eq!(count(&["submissions.zip"]).ok(), "20 listed, 0 already stored, 20 to fetch\n");
    let narrowed = ["submissions.zip", "--forms", "10-k", "--filed-from", "2002", "--filed-to", "2005-02-28"];
    assert_eq!(count(&narrowed).ok(), "8 listed, 0 already stored, 8 to fetch\n");
    assert_eq!(count(&["submissions.zip", "--forms", "20-F"]).ok(), "1 listed, 0 already stored, 1 to fetch\n");
    count(&["cut.zip"]).assert_fails_with("not a whole zip archive");

    let sample = |size, seed| edgar.run(&sandbox, &["sync", "--all", "--sample", size, "--seed", seed]).ok();
    assert_eq!(sample("4", "1"), "4 listed, 0 already stored, 4 to fetch\n4 done, 0 failed\n");
    assert_eq!(sample("6", "1"), "6 listed, 4 already stored, 2 to fetch\n2 done, 0 failed\n");
    assert!(!count(&["submissions.zip", "--sample", "6", "--seed", "2"]).ok().contains("6 already"));
    assert!(edgar.take_paths().iter().all(|path| path.starts_with("/Archives/")));
}
