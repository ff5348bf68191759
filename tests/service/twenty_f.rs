//! A foreign issuer's filings, beside a domestic one's.

use serde_json::json;

use crate::harness::{CLIMATE, Edgar, Filing, Sandbox, WATER, pluck};

/// The same filing in the words of Form 20-F, with `WATER` under that form's Item 7.
fn as_20f(text: &str) -> String {
    text.replace("Item 1. Business", "Item 4. Information on the Company").replace(
        "Management's Discussion and Analysis</b></p>",
        &format!("Major Shareholders and Related Party Transactions</b></p><p>{WATER}</p>"),
    )
}

fn as_shell_report(text: &str) -> String {
    text.replace("<p>For the fiscal", "<p>[X] SHELL COMPANY REPORT PURSUANT TO SECTION 13</p><p>For the fiscal")
}

#[test]
fn a_named_companys_20fs_are_synced_and_filtered_as_its_10k_is() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let foreign = |form, period_end| Filing { form, ..Filing::new(5, period_end) };
    let filings = [
        foreign("20-F", "2019-12-31"),
        foreign("20-F", "2020-12-31"),
        foreign("20-F/A", "2020-12-31").filed("2021-06-01").saying(&[CLIMATE, CLIMATE]),
        Filing::new(5, "2021-12-31"),
    ];
    edgar.publish(5, &filings);
    edgar.put(&Edgar::primary_path(5, &filings[0]), as_shell_report(&as_20f(&filings[0].html())));
    filings[1..3].iter().for_each(|filing| edgar.put(&Edgar::primary_path(5, filing), as_20f(&filing.html())));
    let server = edgar.serve(&sandbox, &[]);

    let listed = |forms| edgar.run(&sandbox, &["sync", "5", "--dry-run", "--forms", forms]).ok();
    assert!(listed("10-K").starts_with("1 listed") && listed("20-f").starts_with("2 listed"));
    let job = server.ended(&server.submit("/companies/5/sync?forms=20-F/A", ""));
    assert_eq!(job["progress"]["done"], 1);
    assert_eq!(edgar.run(&sandbox, &["sync", "5"]).ok(), "4 listed, 1 already stored, 3 to fetch\n3 done, 0 failed\n");
    assert!(edgar.run(&sandbox, &["sync", "5"]).ok().starts_with("4 listed, 4 already stored"));
    assert_eq!(pluck(&server.json("/companies/5/coverage")["years"], "/missing"), json!([0, 0]));

    let years = |query: &str, field| pluck(&server.json(&format!("/companies/5/trend?{query}"))["years"], field);
    assert_eq!(years("", "/filing/form"), json!(["20-F", "10-K"]));
    assert_eq!(years("", "/disclosures"), json!([2, 1]));
    for (query, expected) in [("section=business", [1, 1]), ("item=1", [1, 1]), ("item=7", [0, 0]), ("item=4", [0, 0])]
    {
        assert_eq!(years(query, "/disclosures"), json!(expected), "{query}");
    }
    let found = server.json("/companies/5/disclosures?section=business&to=2020");
    assert_eq!(pluck(&found["items"], "/section_label"), json!(["Item 4"]));
}

#[test]
fn a_shell_companys_report_is_no_annual_report_whatever_its_header_says() {
    let sandbox = Sandbox::new();
    let filing = as_20f(&Filing { form: "20-F", ..Filing::new(5, "2019-12-31") }.submission());
    sandbox.write("shell.txt", as_shell_report(&filing));
    sandbox.write("annual.txt", filing);
    sandbox.run(&["import", "shell.txt"]).assert_fails_with("Form 20-F shell company report, which is not an annual");
    assert!(sandbox.ok(&["import", "annual.txt"]).contains("1 new"));
}
