use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::harness::{CLIMATE, Filing, Run, Sandbox, eventually};

/// Every sentence is new, so it takes a while to score and does not compress to nothing.
fn long_filing(cik: i64, sentences: usize) -> String {
    let sentence = |plant| format!("We cut emissions at plant {} by a tenth.", (plant * 7919 + 13) * cik as usize);
    Filing { business: (0..sentences).map(sentence).collect(), ..Filing::new(cik, "2020-12-31") }.submission()
}

#[test]
fn sigterm_finishes_requests_hands_jobs_back_and_stops_the_cluster() {
    let sandbox = Sandbox::new();
    let mut server = sandbox.serve_with(&["--threads", "1"]).loaded();
    let request = server.begin("POST /classify", CLIMATE.len()).send(&CLIMATE[..10]);
    let job = server.submit("/filings", long_filing(1, 20_000));
    eventually(|| server.metric(r#"sdglens_tokens_total{method="standard"}"#) > 0.0);
    let _idle = server.connect();

    kill(Pid::from_raw(server.pid() as i32), Signal::SIGTERM).unwrap();
    eventually(|| TcpStream::connect(server.url.trim_start_matches("http://")).is_err());
    request.send(&CLIMATE[10..]).assert_status(200);
    assert!(server.wait().success() && !server.log().contains("unfinished"));
    assert_eq!(sandbox.postgres_pid(), None);

    let server = sandbox.serve_with(&["--no-worker"]);
    assert_eq!(server.json(&job)["progress"], json!({"total": 1, "done": 0, "failed": 0}));
    assert_eq!(sandbox.sql("select (locked_by is null and run_at <= now())::text from graphile_worker.jobs"), ["true"]);
}

#[test]
fn an_upload_whose_job_cannot_be_queued_is_not_stored() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--no-worker"]).loaded();
    sandbox.sql("alter table job_steps add check (false)");
    assert_eq!(server.post("/filings", Filing::new(1, "2020-12-31").submission()).status, 500);
    assert!(sandbox.sql("select accession from filings").is_empty());
}

#[test]
fn a_writer_that_vanishes_loses_its_locks_after_a_minute() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve_with(&["--no-worker"]).loaded();
    sandbox.sql("alter table jobs add patience text default current_setting('idle_in_transaction_session_timeout')");
    server.submit("/filings", Filing::new(1, "2020-12-31").submission());
    assert_eq!(sandbox.sql("select patience from jobs"), ["1min"]);
}

struct SmallDisk(PathBuf);

impl SmallDisk {
    fn mount(path: PathBuf) -> Self {
        std::fs::create_dir(&path).unwrap();
        Run::of(Command::new("mount").args(["-t", "tmpfs", "-o", "size=160m", "tmpfs"]).arg(&path)).ok();
        Self(path)
    }

    /// Leaves that many bytes free.
    fn fill(&self, left: u64) {
        let mut filler = std::fs::File::create(self.0.join("filler")).unwrap();
        std::io::copy(&mut std::io::repeat(1), &mut filler).unwrap_err();
        filler.set_len(filler.metadata().unwrap().len() - left).unwrap();
    }

    fn free(&self) {
        std::fs::remove_file(self.0.join("filler")).unwrap();
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        Run::of(Command::new("umount").arg("--lazy").arg(&self.0));
    }
}

#[test]
#[ignore = "needs root on Linux, to mount a small disk"]
fn a_full_disk_refuses_uploads_and_loses_none_that_it_acknowledged() {
    let sandbox = Sandbox::new();
    let disk = SmallDisk::mount(sandbox.path("data"));
    let server = sandbox.serve().loaded();
    let (mut ciks, mut jobs) = (1.., Vec::new());
    // The second time the database also dies, and has to start on the full disk.
    for dies in [false, true] {
        disk.fill(400_000);
        let refusal = loop {
            let reply = server.post("/filings", long_filing(ciks.next().unwrap(), 40));
            if reply.status != 202 {
                break reply;
            }
            jobs.push(reply.json());
        };
        refusal.assert_problem(503, "not available");
        if dies {
            kill(Pid::from_raw(sandbox.postgres_pid().unwrap()), Signal::SIGKILL).unwrap();
            eventually(|| server.log().contains("starting it again"));
        }
        assert_eq!(server.post("/classify", CLIMATE).status, 200);
        disk.free();
        eventually(|| server.get("/readyz").status == 200);
    }
    assert!(jobs.len() > 2);
    for accepted in jobs {
        assert_eq!(server.ended(&format!("/jobs/{}", accepted["job"]))["status"], "done");
        assert_eq!(server.json(&format!("/filings/{}", accepted["filing"]))["pending"], 0);
    }
}
