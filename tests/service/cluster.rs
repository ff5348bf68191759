use std::os::unix::net::UnixStream;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::harness::{CLIMATE, Filing, Run, Sandbox, Seeder, Server, eventually};

#[test]
fn commands_share_the_cluster_and_the_last_one_out_stops_it() {
    let mut sandbox = Sandbox::new();
    if cfg!(target_os = "linux") {
        sandbox.data_dir = format!("my data/{}", "far too long for a socket ".repeat(6)).into();
    }
    let (mut first, mut second) = std::thread::scope(|scope| {
        let first = scope.spawn(|| sandbox.serve());
        let second = sandbox.serve();
        (first.join().unwrap(), second)
    });
    let pid = sandbox.postgres_pid().unwrap();

    assert!(first.stop(Signal::SIGINT).success());
    assert_eq!((second.get("/years").status, sandbox.postgres_pid()), (200, Some(pid)));
    assert!(second.stop(Signal::SIGTERM).success());
    assert_eq!(sandbox.postgres_pid(), None);
}

#[test]
fn nothing_is_lost_when_we_or_postgresql_are_killed() {
    let sandbox = Sandbox::new();
    let kill_postgres = || kill(Pid::from_raw(sandbox.postgres_pid().unwrap()), Signal::SIGKILL).unwrap();
    let mut server = sandbox.serve();
    Seeder::new(&sandbox).add(&Filing::new(1, "2020-12-31"), 2);
    let before = server.json("/companies/1/trend")["years"].clone();

    let pid = sandbox.postgres_pid();
    kill_postgres();
    eventually(|| sandbox.postgres_pid().is_some_and(|new| Some(new) != pid) && server.get("/years").status == 200);

    server.stop(Signal::SIGKILL);
    let mut server = sandbox.serve();
    assert_eq!(server.json("/companies/1/trend")["years"], before);

    server.stop(Signal::SIGKILL);
    let socket = sandbox.cluster().join(".s.PGSQL.5432");
    UnixStream::connect(&socket).unwrap();
    kill_postgres();
    // A signal takes a moment to arrive, and until then a new server would join the doomed cluster.
    eventually(|| UnixStream::connect(&socket).is_err());
    assert_eq!(sandbox.serve().json("/companies/1/trend")["years"], before);
    assert_eq!(sandbox.postgres_pid(), None);
}

#[test]
fn a_newer_schema_or_another_major_version_is_refused_untouched() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve();
    sandbox
        .sql("insert into _sqlx_migrations values (9999, 'from the future', now(), true, '', 0) returning description");
    sandbox.run(&["score"]).assert_fails_with("schema version 9999, from a newer sdglens");
    drop(server);

    let version = sandbox.cluster().join("data/PG_VERSION");
    std::fs::write(&version, "99\n").unwrap();
    sandbox.run(&["score"]).assert_fails_with("made by PostgreSQL 99");
    assert_eq!(std::fs::read_to_string(version).unwrap(), "99\n");
}

#[test]
fn with_database_url_down_only_classify_works_until_it_is_back() {
    let (host, guest) = (Sandbox::new(), Sandbox::new());
    let url = host.database_url().replace("sdglens@", "sdglens:hunter2@");
    let server = Server::start(guest.command(&["--load", "standard"]).env("DATABASE_URL", &url)).loaded();

    assert_eq!(server.post("/classify", CLIMATE).json()["summary"]["disclosures"], 1);
    assert_eq!(server.get("/healthz").status, 200);
    for path in ["/readyz", "/years", "/companies/1", "/filings/1"] {
        let reply = server.get(path);
        reply.assert_problem(503, "database is not available");
        assert_eq!(reply.headers["retry-after"], "5");
    }
    let filing = Filing::new(2, "2020-12-31").submission();
    server.post("/filings", &filing).assert_problem(503, "database is not available");
    assert!(server.get("/metrics").text.contains("\nsdglens_database_up 0\n"));

    let seeder = Seeder::new(&host);
    seeder.add(&Filing::new(1, "2020-12-31"), 2);
    assert_eq!(server.json("/companies/1")["filings"], 1);
    assert_eq!(server.ended(&server.submit("/filings", &filing))["status"], "done");
    Run::of(guest.command(&["score"]).env("DATABASE_URL", url.replace("/postgres?", "/nowhere?")))
        .assert_fails_with("check DATABASE_URL");
    drop(seeder);
    server.get("/companies/1").assert_problem(503, "database is not available");
    assert!(!guest.path("data").exists() && !server.log().contains("hunter2"));

    for (args, url) in [(["score"], &*url), (["score"], "postgres://me:hunter2/x@"), (["--help"], &url)] {
        let run = Run::of(guest.command(&args).env("DATABASE_URL", url));
        assert!(run.succeeded == (args == ["--help"]) && !(run.out + &run.log).contains("hunter2"));
    }
}
