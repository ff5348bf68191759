//! A company that goes on under a new CIK.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Edgar, Filing, Sandbox, Seeder, Server, pluck};

/// Company 6 took the ticker `EX-6` over from company 5 in July 2015.
fn publish_succession(edgar: &Edgar, later: &[Filing]) {
    edgar.publish(5, &Filing::series(5, 2013..=2014));
    let notice = Filing { form: "8-K12B", ..Filing::new(6, "2015-07-01").filed("2015-07-01") };
    edgar.publish(6, &[&[notice], later].concat());
    edgar.put("/files/company_tickers.json", json!({"0": {"cik_str": 6, "ticker": "EX-6"}}).to_string());
}

fn years(server: &Server, company: &str) -> Value {
    pluck(&server.json(&format!("/companies/{company}/trend"))["years"], "/year")
}

fn link(server: &Server, method: Method, successor: i64, predecessor: i64) -> u16 {
    server.send(method, &format!("/companies/{successor}/predecessors/{predecessor}"), &[], "").status
}

#[test]
fn a_successor_with_no_annual_report_says_where_its_years_are_and_has_them_once_joined() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    publish_succession(&edgar, &[]);
    edgar.run(&sandbox, &["sync", "EX-6"]).assert_fails_with("took another company's place on 2015-07-01");

    let joined = edgar.run(&sandbox, &["sync", "EX-6", "--predecessor", "5"]).ok();
    assert_eq!(joined, "2 listed, 0 already stored, 2 to fetch\n2 done, 0 failed\n");
    let server = edgar.serve(&sandbox, &[]);
    let company = server.json("/companies/EX-6");
    assert_eq!([&company["id"], &company["name"]], ["6", "Example 6 Corp"]);
    assert_eq!([years(&server, "EX-6"), years(&server, "5")], [json!([2013, 2014]), json!([2013, 2014])]);
    assert!(server.json("/filings/1")["url"].as_str().unwrap().contains("/data/5/"));

    publish_succession(&edgar, &Filing::series(6, 2015..=2015));
    let job = server.ended(&server.submit("/companies/EX-6/sync", ""));
    assert_eq!([&job["status"], &job["notes"]], [&json!("done"), &json!([])]);
    assert_eq!(years(&server, "EX-6"), json!([2013, 2014, 2015]));
}

#[test]
fn a_successor_with_years_of_its_own_gets_a_note_and_a_company_with_no_annual_report_fails() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    publish_succession(&edgar, &Filing::series(6, 2015..=2015));
    edgar.publish(7, &[Filing { form: "N-CSR", ..Filing::new(7, "2015-12-31") }]);
    assert!(edgar.run(&sandbox, &["sync", "6"]).ok().contains("under that predecessor's CIK"));
    edgar.run(&sandbox, &["sync", "7"]).assert_fails_with("EDGAR lists no annual report of Example 7 Corp");

    let server = edgar.serve(&sandbox, &[]);
    let job = server.ended(&server.submit("/companies/6/sync", ""));
    assert!(job["notes"][0].as_str().unwrap().contains("2015-07-01"), "{job}");
    server.ended(&server.submit("/companies/6/sync?predecessor=5", ""));
    assert_eq!(years(&server, "6"), json!([2013, 2014, 2015]));
}

#[test]
fn each_year_counts_once_along_a_chain_and_a_join_can_be_undone() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    for filing in
        [Filing::series(1, 2010..=2011), Filing::series(2, 2012..=2015), Filing::series(3, 2014..=2015)].concat()
    {
        seeder.add(&filing, 1);
    }
    assert_eq!([link(&server, Method::PUT, 2, 1), link(&server, Method::PUT, 3, 2)], [204; 2]);
    assert_eq!(years(&server, "3"), json!([2010, 2011, 2012, 2013, 2014, 2015]));
    assert_eq!(years(&server, "2"), json!([2014, 2015]), "it went on filing as a subsidiary");
    assert_eq!(server.json("/companies/3")["predecessors"], json!(["2", "1"]));
    assert_eq!(server.json("/filings/3")["companies"][0]["id"], "3");
    assert_eq!(server.json("/filings/3/changes")["against"]["year"], 2011);
    assert_eq!([link(&server, Method::PUT, 3, 3), link(&server, Method::PUT, 2, 3)], [400; 2]);
    assert_eq!(link(&server, Method::PUT, 3, 99), 404);

    seeder.add(&Filing::new(1, "2009-12-31"), 1);
    assert_eq!(years(&server, "3")[0], 2009);
    assert_eq!([link(&server, Method::DELETE, 3, 2), link(&server, Method::DELETE, 3, 2)], [204, 404]);
    assert_eq!(years(&server, "2"), json!([2012, 2013, 2014, 2015]));
}
