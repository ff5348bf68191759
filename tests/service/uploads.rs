use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use reqwest::Method;
use serde_json::json;

use crate::harness::{Filing, Sandbox, pluck};

#[test]
fn an_acknowledged_upload_outlives_a_crash_and_its_copies_are_one_filing() {
    let (sandbox, filing) = (Sandbox::new(), Filing::new(5, "2020-12-31"));
    let mut server = sandbox.serve_with(&["--no-worker"]).loaded();
    let reply = server.post("/filings?cik=5&ticker=EXM&period_end=2019-12-31", filing.html());
    assert_eq!((reply.status, reply.headers["location"].to_str().unwrap()), (202, "/jobs/1"));
    assert!(reply.json()["warnings"][0].as_str().unwrap().contains("states the period end 2020-12-31"));
    assert_eq!(
        (&server.json("/jobs/1")["status"], &server.json("/filings/1")["pending"]),
        (&json!("queued"), &json!(1))
    );
    server.stop(Signal::SIGKILL);
    kill(Pid::from_raw(sandbox.postgres_pid().unwrap()), Signal::SIGKILL).unwrap();

    let server = sandbox.serve().loaded();
    assert_eq!(server.ended("/jobs/1")["status"], "done");
    assert_eq!(pluck(&server.json("/companies/EXM/trend")["years"], "/disclosures"), json!([1]));
    assert_eq!(server.post("/filings", filing.submission()).json()["filing"], 1);
    assert_eq!(server.ended(&server.submit("/filings/1/score", ""))["status"], "done");
    assert_eq!(server.json("/coverage")["years"][0]["listed"], json!(null));

    let path = format!("/filings/{}", filing.accession.unwrap());
    assert_eq!(server.send(Method::DELETE, &path, &[], "").status, 204);
    server.send(Method::DELETE, &path, &[], "").assert_problem(404, "no stored filing");
    server.get("/companies/5").assert_problem(404, "no stored company");
    assert!(sandbox.sql("select text from disclosures").is_empty());
}

#[test]
fn a_bad_upload_gets_its_error_at_once_and_leaves_nothing() {
    let (sandbox, filing) = (Sandbox::new(), Filing::new(5, "2020-12-31"));
    let server = sandbox.serve().loaded();
    for (query, body, status, cause) in [
        ("", filing.html(), 422, "add cik=N"),
        ("cik=5&form=10-K", "We recycle all of our waste.".into(), 422, "add period_end="),
        ("cik=EXM", filing.html(), 400, "cik: "),
        ("cik=5&filed=soon", filing.html(), 400, "filed: "),
        ("", Filing { form: "10-Q", ..filing.clone() }.submission(), 422, "Form 10-Q"),
        ("", filing.submission()[..600].into(), 422, "breaks off"),
        ("", String::new(), 422, "empty"),
        ("method=paper", filing.submission(), 503, "not among those that were loaded"),
    ] {
        server.post(&format!("/filings?{query}"), body).assert_problem(status, cause);
    }
    assert_eq!((&server.json("/jobs")["items"], &server.json("/companies")["items"]), (&json!([]), &json!([])));
    server.get("/jobs/1").assert_problem(404, "no job 1");
}
