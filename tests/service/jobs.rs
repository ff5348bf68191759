use serde_json::json;

use crate::harness::{Background, CLIMATE, Edgar, Filing, Sandbox, Seeder, Server, eventually, pluck};

#[test]
fn a_job_waits_for_its_own_model_and_can_be_cancelled_and_retried() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    edgar.publish(5, &Filing::series(5, 2000..=2001));
    let server = edgar.serve(&sandbox, &["--no-worker"]);
    let job = server.submit("/companies/5/sync", "");
    assert_eq!(server.submit("/companies/5/sync", ""), job);

    // A server that starts with another model takes the job over, and a retry takes it back.
    let other = edgar.serve(&sandbox, &["--no-worker", "--precision", "f32"]);
    eventually(|| server.json(&job)["model"] == other.json("/methods")["items"][0]["model"]);
    server.submit(&format!("{job}/retry"), "");
    // The other model's worker passes over it, and does a later job.
    let _other_worker = Background::start(&mut edgar.command(&sandbox, &["worker", "--precision", "f32"]), "is ready");
    edgar.publish(6, &Filing::series(6, 2000..=2000));
    assert_eq!(other.ended(&other.submit("/companies/6/sync", ""))["status"], "done");
    assert_eq!(pluck(&server.json("/jobs?status=queued")["items"], "/id"), json!([1]));

    assert_eq!(server.post(&format!("{job}/cancel"), "").json()["status"], "cancelled");
    eventually(|| sandbox.sql("select id::text from graphile_worker.jobs").is_empty());
    let _worker = Background::start(&mut edgar.command(&sandbox, &["worker"]), "is ready");
    server.get("/companies/5").assert_problem(404, "no stored company");

    assert_eq!(server.ended(&server.submit(&format!("{job}/retry"), ""))["progress"]["done"], 2);
    server.post(&format!("{job}/retry"), "").assert_problem(409, "nothing left");
    server.post(&format!("{job}/cancel"), "").assert_problem(409, "has ended");
    let first = server.json("/jobs?limit=1");
    let second = server.json(&format!("/jobs?limit=1&cursor={}", first["next"].as_str().unwrap()));
    assert_eq!(json!([first["items"][0]["id"], second["items"][0]["id"], second["next"]]), json!([2, 1, null]));
}

#[test]
fn a_server_with_a_new_model_scores_again_and_sets_aside_what_fails_every_time() {
    let sandbox = Sandbox::new();
    let seeder = Seeder::new(&sandbox);
    for filing in Filing::series(5, 2000..=2002) {
        seeder.add(&filing.saying(&[CLIMATE]), 2);
    }
    sandbox.sql("with bare as (delete from scorings where filing_id = 1) update filings set text = 'x' where id = 1 returning ''");
    let mut command = sandbox.command(&["serve", "--load", "standard", "--no-worker"]);
    let server = Server::start(command.env_remove("SDGLENS_NO_RESCORE"));
    eventually(|| server.get("/jobs/1").status == 200);
    let state = || {
        let trend = server.json("/companies/5/trend");
        json!([trend["pending"], pluck(&trend["years"], "/disclosures")])
    };
    assert_eq!(state(), json!([3, [2, 2]]));

    sandbox.sql("update job_steps set interruptions = 8 where subject = '2' returning ''");
    let _worker = Background::start(&mut sandbox.command(&["worker", "--load", "standard"]), "is ready");
    let job = server.ended("/jobs/1");
    assert_eq!((&job["progress"], state()), (&json!({"total": 3, "done": 1, "failed": 2}), json!([2, [2, 3]])));
    assert_eq!(pluck(&job["failures"], "/filing"), json!([2, 1]));
    assert!(job["cause"].as_str().unwrap().contains("died each of 8 times"));
    assert!(job["failures"][1]["cause"].as_str().unwrap().contains("cannot be read"));
}
