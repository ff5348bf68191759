//! When EDGAR refuses requests: what waits, what stops, and what the user is told.

use axum::http::StatusCode;
use chrono::{DateTime, Utc};
use serde_json::{Value, json};

use crate::harness::{Background, Edgar, Filing, Run, Sandbox, THROTTLED, eventually};

const BOTH: &str = "<title>SEC.gov | Request Rate Threshold Exceeded</title>\
                    <h1>Your Request Originates from an Undeclared Automated Tool</h1>";
const FIREWALL: &str = "<title>Access Denied</title>You don't have permission to access this server.";
const REFUSED_AGENT: &str = "Some Bot bot@example.com";

fn documents(edgar: &Edgar) -> usize {
    edgar.take_paths().iter().filter(|path| path.starts_with("/Archives/")).count()
}

/// When the job will next try, once it waits for that reason.
fn waits_until(job: impl Fn() -> Value, reason: &str) -> DateTime<Utc> {
    let mut waiting = Value::Null;
    eventually(|| {
        waiting = job()["waiting"].take();
        waiting["reason"].as_str().is_some_and(|text| text.contains(reason))
    });
    waiting["until"].as_str().unwrap().parse().unwrap()
}

#[test]
fn a_user_agent_that_gets_the_throttles_page_is_named_after_three_pauses_or_at_once() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    edgar.publish(5, &Filing::series(5, 2000..=2000));
    edgar.refuse_strangers_with(THROTTLED);
    let run = edgar.run(&sandbox, &["sync", "5", "--user-agent", REFUSED_AGENT]);
    for words in ["waiting until", "after 3 pauses", "refuses the User-Agent setting", "hint: check --user-agent"] {
        run.assert_fails_with(words);
    }
    assert_eq!(edgar.take_paths().len(), 4);

    edgar.refuse_strangers_with(BOTH);
    edgar.run(&sandbox, &["sync", "5", "--user-agent", "Other bot@example.com"]).assert_fails_with("undeclared");
    assert_eq!(edgar.take_paths().len(), 1);

    // For a User-Agent that has been served, that same page is a throttle.
    assert!(edgar.run(&sandbox, &["sync", "5"]).ok().ends_with("1 done, 0 failed\n"));
    (0..3).for_each(|_| edgar.fail_once(&Edgar::list_path(5), (StatusCode::FORBIDDEN, BOTH)));
    edgar.run(&sandbox, &["sync", "5"]).ok();
    (0..3).for_each(|_| edgar.throttle_once(&Edgar::list_path(5)));
    edgar.run(&sandbox, &["sync", "5"]).ok();
}

#[test]
fn a_waiting_job_says_why_and_until_when_and_a_corrected_user_agent_does_not_wait() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    edgar.publish(5, &Filing::series(5, 2000..=2000));
    edgar.refuse_strangers_with(THROTTLED);
    let server = edgar.serve(&sandbox, &["--no-worker"]);
    let job = server.submit("/companies/5/sync", "");
    let worker = |args: &[&str]| {
        Background::start(edgar.command(&sandbox, &["worker", "--throttle-wait", "50m"]).args(args), "is ready")
    };
    let refused = worker(&["--user-agent", REFUSED_AGENT]);
    let until = waits_until(|| server.json(&job), "a User-Agent that it refuses");
    assert!((40..50).contains(&(until - Utc::now()).num_minutes()));
    drop(refused);

    let _corrected = worker(&[]);
    let ended = server.ended(&job);
    assert_eq!((&ended["status"], &ended["waiting"]), (&json!("done"), &Value::Null));

    edgar.throttle_once(&Edgar::list_path(5));
    server.submit("/companies/5/sync", "");
    waits_until(|| server.json("/jobs")["items"][0].take(), "throttling");
}

#[test]
fn a_job_that_backs_off_after_a_fault_says_so() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    (0..12).for_each(|_| edgar.fail_once(&Edgar::list_path(5), StatusCode::BAD_GATEWAY));
    let server = edgar.serve(&sandbox, &[]);
    let job = server.submit("/companies/5/sync", "");
    waits_until(|| server.json(&job), "502 Bad Gateway");
}

#[test]
fn lists_that_are_served_do_not_keep_a_job_going_whose_documents_are_all_refused() {
    for (page, cause, most) in [(THROTTLED, "after 3 pauses", 20), (FIREWALL, "10 requests in a row", 30)] {
        let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
        let ciks: Vec<_> = (1..=40).map(|cik| cik.to_string()).collect();
        (1..=40).for_each(|cik| edgar.publish(cik, &Filing::series(cik, 2000..=2002)));
        edgar.forbid_documents(Some(page));
        let sync = || {
            Run::of(edgar.command(&sandbox, &["sync", "--threads", "1"]).args(&ciks).env("SDGLENS_EDGAR_RATE", "20"))
        };
        let run = sync();
        for words in ["0 done, 120 failed", cause] {
            run.assert_fails_with(words);
        }
        assert!(documents(&edgar) <= most && run.out.lines().count() < 15, "{}", run.out);

        edgar.forbid_documents(None);
        assert!(edgar.run(&sandbox, &["sync", "1"]).ok().ends_with("3 done, 0 failed\n"));
    }
}
