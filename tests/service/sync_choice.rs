//! Which of a filing's files a sync takes, when a list or a server gives it the wrong one.

use axum::http::StatusCode;
use serde_json::json;

use crate::harness::{Edgar, Filing, Sandbox, WATER, pluck};

const CONSENT: &str = "<html><body><p><b>Exhibit 23</b></p><p>We consent to the use of our report.</p></body></html>";
const OUTAGE: &str = "<html><body><p>We are down for maintenance. Please come back in an hour.</p></body></html>";

#[test]
fn a_primary_document_that_is_not_the_form_gives_way_to_the_full_submission() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let filings = Filing::series(5, 2000..=2005);
    edgar.publish(5, &filings);
    let wrapped = format!("<DOCUMENT>\n<TYPE>EX-23\n<TEXT>\n{CONSENT}\n</TEXT>\n</DOCUMENT>");
    let cover = filings[2].html().split("<p><b>Item 1.").next().unwrap().to_owned()
        + "<p>The registrant has filed all the reports that it had to.</p></body></html>";
    for (filing, file) in filings.iter().zip([CONSENT, &wrapped, &cover, OUTAGE, "", CONSENT]) {
        edgar.put(&Edgar::primary_path(5, filing), file);
    }
    edgar.remove(&Edgar::submission_path(5, &filings[5]));

    let run = edgar.run(&sandbox, &["sync", "5"]);
    for words in ["5 done, 1 failed", "is not a 10-K; nor can the full submission be used: EDGAR has no"] {
        run.assert_fails_with(words);
    }
    let years = &sandbox.serve().json("/companies/5/trend")["years"];
    assert_eq!(
        (pluck(years, "/sentences"), pluck(years, "/disclosures")),
        (json!([3; 5].to_vec()), json!([1; 5].to_vec()))
    );
}

#[test]
fn anything_else_in_place_of_a_full_submission_is_a_failure_and_a_later_sync_gets_exhibit_13() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let with_report = |filing| Filing { refers: true, exhibit_13: Some(WATER), ..filing };
    let filings: Vec<_> = Filing::series(5, 2000..=2005).into_iter().map(with_report).collect();
    edgar.publish(5, &filings);
    let path = |at: usize| Edgar::submission_path(5, &filings[at]);
    edgar.put(&path(0), "");
    edgar.put(&path(1), OUTAGE);
    edgar.put(&path(2), filings[2].submission().split("<TYPE>EX-13").next().unwrap());
    edgar.put(&path(3), filings[0].submission());
    (0..3).for_each(|_| edgar.fail_once(&path(4), (StatusCode::FOUND, [("location", "/sorry")])));
    // One that passes costs nothing.
    edgar.fail_once(&path(5), "");
    let server = sandbox.serve();
    let years = || server.json("/companies/5/trend")["years"].take();

    let run = edgar.run(&sandbox, &["sync", "5"]);
    for words in ["1 done, 5 failed", "is empty", "some other page", "breaks off", "is that of", "302 Found"] {
        run.assert_fails_with(words);
    }
    assert_eq!(pluck(&years(), "/filing/incomplete"), json!([true, true, true, true, true, false]));

    edgar.publish(5, &filings);
    edgar.clear_faults();
    assert_eq!(edgar.run(&sandbox, &["sync", "5"]).ok(), "6 listed, 1 already stored, 5 to fetch\n5 done, 0 failed\n");
    assert_eq!(pluck(&years(), "/disclosures"), json!([2; 6].to_vec()));
}

#[test]
fn an_error_page_in_place_of_company_facts_or_a_table_of_tickers_is_not_taken_for_their_absence() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let filings = Filing::series(5, 2012..=2012);
    edgar.publish(5, &filings);
    let (facts, table) = ("/api/xbrl/companyfacts/CIK0000000005.json", "/files/company_tickers_exchange.json");
    let floats = json!([{"accn": filings[0].accession, "end": "2012-06-30", "val": 7000}]);
    edgar.put(facts, json!({"facts": {"dei": {"EntityPublicFloat": {"units": {"USD": floats}}}}}).to_string());
    edgar.put("/files/company_tickers.json", "{}");
    edgar.put(table, json!({"fields": ["cik", "ticker"], "data": [[5, "EX-5"]]}).to_string());
    edgar.fail_once(facts, "");
    edgar.fail_once(table, OUTAGE);

    edgar.run(&sandbox, &["sync", "EX-5"]).ok();
    assert_eq!(sandbox.serve().json("/filings/1")["public_float"], 7000.0);
}
