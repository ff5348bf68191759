//! Staying current.

use chrono::{Datelike, NaiveDate, Utc};
use serde_json::{Value, json};

use crate::harness::{Edgar, Filing, Sandbox, Server, eventually, pluck};

/// The latest first.
fn business_days() -> Vec<NaiveDate> {
    let days = std::iter::successors(Some(Utc::now().date_naive()), NaiveDate::pred_opt);
    days.filter(|day| day.weekday().number_from_monday() < 6).take(20).collect()
}

fn publish_index(edgar: &Edgar, day: NaiveDate, filings: &[(i64, &str)]) {
    let stamp = day.format("%Y%m%d");
    let row = |(cik, form): &(i64, &str)| format!("{cik}|EXAMPLE {cik} CORP|{form}|{stamp}|edgar/data/{cik}/a.txt\n");
    let rows: String = filings.iter().map(row).collect();
    let path = format!("/Archives/edgar/daily-index/{}/QTR{}/master.{stamp}.idx", day.year(), day.quarter());
    edgar.put(&path, format!("CIK|Company Name|Form Type|Date Filed|File Name\n--------\n{rows}"));
}

fn years(server: &Server, cik: i64) -> Value {
    pluck(&server.json(&format!("/companies/{cik}/trend"))["years"], "/year")
}

fn lists_asked_for(edgar: &Edgar) -> Vec<String> {
    edgar.take_paths().into_iter().filter(|path| path.starts_with("/submissions/")).collect()
}

/// Until a refresh that begins after now has ended.
fn wait_for_refresh(server: &Server) {
    let latest = server.json("/jobs")["items"][0]["id"].as_i64().unwrap();
    let next = format!("/jobs/{}", latest + 2);
    eventually(|| server.get(&next).status == 200);
    server.ended(&next);
}

#[test]
fn with_no_daily_index_new_filings_still_come_but_not_those_left_out_before() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    edgar.publish(5, &Filing::series(5, 2000..=2002));
    let server = edgar.serve(&sandbox, &["--refresh", "1s"]);
    let job = server.ended(&server.submit("/companies/5/sync?filed_from=2002", ""));
    assert_eq!((&job["status"], &job["progress"]), (&json!("done"), &json!({"total": 2, "done": 2, "failed": 0})));

    edgar.publish(5, &Filing::series(5, 2000..=2003));
    eventually(|| pluck(&server.json("/companies/5/trend")["years"], "/year") == json!([2001, 2002, 2003]));
    let coverage = &server.json("/companies/ex-5/coverage")["years"];
    assert_eq!(pluck(coverage, "/missing"), json!([1, 0, 0, 0]));
}

#[test]
fn only_the_lists_of_those_who_filed_are_read_also_for_days_that_were_missed() {
    let (sandbox, edgar, days) = (Sandbox::new(), Edgar::start(), business_days());
    (5..=8).for_each(|cik| edgar.publish(cik, &Filing::series(cik, 2000..=2000)));
    edgar.run(&sandbox, &["sync", "5", "6", "7"]).ok();
    publish_index(&edgar, days[3], &[]);
    let server = edgar.serve(&sandbox, &["--refresh", "1s"]);
    wait_for_refresh(&server);
    edgar.take_paths();
    wait_for_refresh(&server);
    assert_eq!(lists_asked_for(&edgar), [""; 0]);

    // The server is away for three weeks. A holiday has no index, and company 8 is not stored.
    drop(server);
    let idle = sandbox.serve();
    sandbox.sql("update edgar_index_days set day = day - 21 returning ''");
    drop(idle);
    (5..=8).for_each(|cik| edgar.publish(cik, &Filing::series(cik, 2000..=2001)));
    days[1..].iter().filter(|&&day| day != days[9]).for_each(|&day| publish_index(&edgar, day, &[(7, "10-Q")]));
    publish_index(&edgar, days[1], &[(6, "10-K"), (8, "10-K")]);
    publish_index(&edgar, days[12], &[(5, "10-K")]);
    let server = edgar.serve(&sandbox, &["--refresh", "1s"]);
    wait_for_refresh(&server);
    assert_eq!([5, 6, 7].map(|cik| years(&server, cik)), [json!([2000, 2001]), json!([2000, 2001]), json!([2000])]);
    let mut lists = lists_asked_for(&edgar);
    lists.sort();
    assert_eq!(lists, [Edgar::list_path(5), Edgar::list_path(6)]);
}

#[test]
fn an_index_that_comes_after_the_next_days_is_still_read() {
    let (sandbox, edgar, days) = (Sandbox::new(), Edgar::start(), business_days());
    edgar.publish(5, &Filing::series(5, 2000..=2000));
    edgar.run(&sandbox, &["sync", "5"]).ok();
    publish_index(&edgar, days[1], &[]);
    let server = edgar.serve(&sandbox, &["--refresh", "1s"]);
    wait_for_refresh(&server);
    edgar.publish(5, &Filing::series(5, 2000..=2001));
    publish_index(&edgar, days[2], &[(5, "10-K")]);
    wait_for_refresh(&server);
    assert_eq!(years(&server, 5), json!([2000, 2001]));
}

#[test]
fn a_filing_that_failed_is_fetched_by_a_later_refresh() {
    let (sandbox, edgar, filings) = (Sandbox::new(), Edgar::start(), Filing::series(5, 2000..=2001));
    edgar.publish(5, &filings);
    publish_index(&edgar, business_days()[1], &[]);
    edgar.remove(&Edgar::primary_path(5, &filings[1]));
    edgar.remove(&Edgar::submission_path(5, &filings[1]));
    edgar.run(&sandbox, &["sync", "5"]).assert_fails_with("1 failed");
    let server = edgar.serve(&sandbox, &["--refresh", "1s"]);
    wait_for_refresh(&server);
    assert_eq!(years(&server, 5), json!([2000]));
    edgar.publish(5, &filings);
    wait_for_refresh(&server);
    assert_eq!(years(&server, 5), json!([2000, 2001]));
}
