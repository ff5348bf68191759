//! The SEC's rules, and its faults.

use std::time::Duration;

use axum::http::StatusCode;
use serde_json::json;

use crate::harness::{Background, Edgar, Filing, Run, Sandbox, pluck};

#[test]
fn nothing_is_fetched_without_the_users_own_user_agent() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    edgar.publish(5, &Filing::series(5, 2000..=2000));
    let mut anonymous = edgar.command(&sandbox, &["sync", "5"]);
    Run::of(anonymous.env_remove("SDGLENS_USER_AGENT")).assert_fails_with("give your name and e-mail address");
    let server = sandbox.serve_with(&["--edgar-url", &edgar.url]);
    server.post("/companies/5/sync", "").assert_problem(503, "User-Agent setting");
    edgar.run(&sandbox, &["sync", "5", "--user-agent", "No Address"]).assert_fails_with("e-mail address");
    assert!(edgar.take_paths().is_empty());

    let refused = edgar.run(&sandbox, &["sync", "5", "--user-agent", "Other other@example.com"]);
    refused.assert_fails_with("undeclared automated tool");
    assert_eq!(edgar.take_paths().len(), 1);
}

#[test]
fn workers_share_one_rate_and_all_stop_for_a_throttle() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::rate_limited());
    (1..=8).for_each(|cik| edgar.publish(cik, &Filing::series(cik, 2000..=2002)));
    let throttled = Edgar::primary_path(3, &Filing::new(3, "2001-12-31"));
    edgar.throttle_once(&throttled);
    let server = edgar.serve(&sandbox, &[]);
    let _worker = Background::start(&mut edgar.command(&sandbox, &["worker"]), "is ready");

    let jobs: Vec<_> = (1..=8).map(|cik| server.submit(&format!("/companies/{cik}/sync"), "")).collect();
    jobs.iter().for_each(|job| assert_eq!(server.ended(job)["progress"]["done"], 3));
    let requests = edgar.take_requests();
    assert_eq!((requests.len(), edgar.violations()), (8 + 24 + 1, 0));
    // On a busy machine, another request can be on its way before the throttle is known.
    let after = &requests[requests.iter().position(|(_, path)| *path == throttled).unwrap()..];
    assert!(after.windows(2).take(3).any(|pair| pair[1].0 - pair[0].0 >= Duration::from_secs(1)));
}

#[test]
fn passing_faults_are_retried_and_what_is_missing_is_recorded_and_stops_nothing() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let filings = Filing::series(5, 2000..=2003);
    edgar.publish(5, &filings[..]);
    let mut front = Edgar::front(5, &filings[1..]);
    let page = "/submissions/CIK0000000005-submissions-001.json";
    front["filings"]["files"] = json!([{"name": "CIK0000000005-submissions-001.json"}]);
    edgar.put(&Edgar::list_path(5), front.to_string());
    edgar.remove(&Edgar::primary_path(5, &filings[1]));
    edgar.remove(&Edgar::submission_path(5, &filings[1]));
    // One more than a request is tried, so that the queue has to bring the filing round again.
    (0..4).for_each(|_| edgar.fail_once(&Edgar::primary_path(5, &filings[2]), StatusCode::SERVICE_UNAVAILABLE));
    edgar.fail_once(&Edgar::primary_path(5, &filings[3]), (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "1")]));
    let server = edgar.serve(&sandbox, &["--no-worker"]);

    let run = edgar.run(&sandbox, &["sync", "5"]);
    for words in ["2 done, 2 failed", "failed 0000000005-02-000301 of CIK 5: EDGAR has no", page] {
        run.assert_fails_with(words);
    }
    assert_eq!(pluck(&server.json("/jobs/1/failures")["items"], "/accession"), json!([filings[1].accession, null]));
    let coverage = || server.json("/companies/5/coverage")["years"].clone();
    assert_eq!((pluck(&coverage(), "/stored"), pluck(&coverage(), "/failed")), (json!([0, 1, 1]), json!([1, 0, 0])));

    edgar.put(page, Edgar::columns(&filings[..1]).to_string());
    edgar.put(&Edgar::primary_path(5, &filings[1]), filings[1].html());
    let _worker = Background::start(&mut edgar.command(&sandbox, &["worker"]), "is ready");
    let job = server.ended(&server.submit("/jobs/1/retry", ""));
    assert_eq!((&job["progress"], &job["failures"]), (&json!({"total": 4, "done": 4, "failed": 0}), &json!([])));
    assert_eq!(
        (pluck(&coverage(), "/scored"), pluck(&coverage(), "/failed")),
        (json!([1, 1, 1, 1]), json!([0, 0, 0, 0]))
    );
}

#[test]
fn no_name_in_a_list_and_no_redirect_leads_to_another_path_or_host() {
    let (sandbox, edgar, elsewhere) = (Sandbox::new(), Edgar::start(), Edgar::start());
    let filings = Filing::series(5, 2000..=2002);
    edgar.publish(5, &filings);
    let mut front = Edgar::front(5, &filings);
    let pages = [&format!("{}/a.json", elsewhere.url), "../a.json", "CIK0000000005-submissions-/../a.json"];
    front["filings"]["files"] = pages.map(|name| json!({"name": name})).into();
    front["filings"]["recent"]["primaryDocument"] = json!(["../../a.htm", "%2e%2e", "main.htm"]);
    edgar.put(&Edgar::list_path(5), front.to_string());
    edgar.fail_once(&Edgar::primary_path(5, &filings[0]), (StatusCode::FOUND, [("location", elsewhere.url.clone())]));

    edgar.run(&sandbox, &["sync", "5"]).assert_fails_with("3 done, 1 failed");
    let mut allowed: Vec<_> = filings.iter().map(|filing| Edgar::submission_path(5, filing)).collect();
    allowed.extend([Edgar::list_path(5), Edgar::primary_path(5, &filings[0])]);
    assert!(edgar.take_paths().iter().all(|path| allowed.contains(path)));
    assert!(elsewhere.take_paths().is_empty());
}
