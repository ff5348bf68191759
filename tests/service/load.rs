//! What heavy reads and slow readers may cost the others.

use sqlx::{Connection, Executor, PgConnection};

use crate::harness::{CLIMATE, Filing, Sandbox, Seeder, Server, block_on, eventually};

const ANALYSES: &str = r#"sdglens_queue_depth{queue="analyses"}"#;
const LISTS: &str = r#"sdglens_queue_depth{queue="lists"}"#;
const ANSWER_MEMORY: &str = "sdglens_answer_memory_bytes";
const CHEAP_READS: [&str; 7] = [
    "/companies?q=example",
    "/companies/1",
    "/companies/1/trend?format=csv",
    "/companies/1/filings?limit=10000",
    "/filings/1",
    "/jobs",
    "/readyz",
];

/// Until it is dropped, each query of disclosures waits, and keeps its connection and its turn.
fn lock_disclosures(sandbox: &Sandbox) -> PgConnection {
    let mut connection = block_on(PgConnection::connect(&sandbox.database_url())).unwrap();
    block_on(connection.execute("begin; lock table disclosures")).unwrap();
    connection
}

fn waiting_queries(sandbox: &Sandbox) -> usize {
    sandbox.sql("select pid::text from pg_locks where not granted").len()
}

#[track_caller]
fn assert_answered(server: &Server, paths: &[&str]) {
    for path in paths {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
}

#[test]
fn no_read_goes_to_the_threads_that_score() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve_with(&["--no-worker"]).loaded());
    Filing::series(1, 2019..=2020).iter().for_each(|filing| _ = seeder.add(filing, 3));
    let document = server.json("/openapi.json");
    let reads = document["paths"].as_object().unwrap().iter().filter(|(_, methods)| methods.get("get").is_some());
    let values = [("{cik}", "1"), ("{id}", "2"), ("{year}", "2020"), ("/search", "/search?q=emissions")];
    let paths = reads.map(|(route, _)| values.iter().fold(route.clone(), |path, (name, to)| path.replace(name, to)));
    assert!(paths.filter(|path| server.get(path).status == 200).count() >= 30);
    assert_eq!(server.metric("sdglens_engine_tasks_total"), 0.0);

    server.submit("/filings", Filing::new(2, "2020-12-31").submission());
    assert!(server.metric("sdglens_engine_tasks_total") > 0.0);
}

#[test]
fn a_flood_of_one_route_holds_up_no_other_and_its_clients_free_their_turns_by_leaving() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve_with(&["--threads", "1"]).loaded());
    seeder.add(&Filing::new(1, "2020-12-31"), 3);
    let _lock = lock_disclosures(&sandbox);
    let clients = ["GET /search?q=emissions", "GET /search?q=emissions&limit=5000"].repeat(40);
    let clients: Vec<_> = clients.into_iter().map(|request| server.begin(request, 0)).collect();
    eventually(|| (server.metric(ANALYSES), server.metric(LISTS), waiting_queries(&sandbox)) == (40.0, 40.0, 4));

    assert_answered(&server, &CHEAP_READS);
    assert_answered(&server, &["/years", "/years?format=csv", "/companies/1/targets", "/filings/1/sentences"]);
    assert_eq!((server.metric(ANALYSES), server.metric(LISTS)), (40.0, 40.0));
    drop(clients);
    eventually(|| server.metric(ANALYSES) + server.metric(LISTS) == 0.0);
}

#[test]
fn cheap_reads_are_answered_and_current_while_heavy_ones_hold_every_turn_and_connection() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve_with(&["--threads", "2"]).loaded());
    seeder.add(&Filing::new(1, "2020-12-31"), 3);
    server.json("/companies/1");
    seeder.add(&Filing::new(1, "2021-12-31"), 3);
    let _lock = lock_disclosures(&sandbox);
    let routes = ["/search?q=emissions", "/disclosures", "/companies/1/disclosures", "/companies/1/map"];
    let _clients: Vec<_> = routes.repeat(10).iter().map(|route| server.begin(&format!("GET {route}"), 0)).collect();
    eventually(|| waiting_queries(&sandbox) == 10);

    assert_answered(&server, &CHEAP_READS);
    assert_eq!(server.json("/companies/1/trend")["years"][1]["year"], 2021);
}

#[test]
fn slow_readers_of_large_answers_stay_within_their_memory_and_leave_room_for_the_rest() {
    const LARGE: &str = "/disclosures?limit=10000&context=10";
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve_with(&["--answer-memory", "32"]).loaded());
    seeder.add(&Filing::new(1, "2020-12-31").saying(&[CLIMATE]), 7000);
    // Larger than the system's buffers, and between a third and a half of the memory.
    let size = server.get(LARGE).text.len() as f64;
    assert!((11.2e6..16.7e6).contains(&size), "{size}");

    eventually(|| server.metric(ANSWER_MEMORY) == 0.0);
    let readers = [(); 6].map(|()| server.begin(&format!("GET {LARGE}"), 0));
    eventually(|| server.metric(r#"sdglens_queue_refusals_total{queue="answers"}"#) >= 4.0);
    assert_eq!(server.metric(ANSWER_MEMORY), 2.0 * size);
    assert_answered(&server, &CHEAP_READS);
    let smaller = server.send(reqwest::Method::GET, "/disclosures?limit=2000", &[("accept-encoding", "identity")], "");
    assert!(smaller.status == 200 && smaller.text.len() > 1 << 20);

    let (whole, refused): (Vec<_>, Vec<_>) =
        readers.map(|reader| reader.answer()).into_iter().partition(|answer| answer.len() as f64 > size);
    assert_eq!(whole.len(), 2);
    assert!(refused.iter().all(|answer| answer.starts_with("HTTP/1.1 503 ") && answer.contains("retry-after: 5")));
    eventually(|| server.metric(ANSWER_MEMORY) == 0.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it reads /proc")]
fn comparing_two_filings_of_50_000_reworded_sentences_takes_little_memory() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve().loaded());
    seeder.add(&Filing::new(1, "2023-12-31").saying(&["We aim to reduce our water use at each plant."]), 50_000);
    seeder.add(&Filing::new(1, "2024-12-31").saying(&["We aim to reduce our fresh water use at each plant."]), 50_000);
    let before = server.peak_megabytes();
    let summary = server.json("/companies/1/changes")["summary"].clone();
    assert!(summary["reworded"].as_u64().unwrap() >= 50_000, "{summary}");
    assert!(server.peak_megabytes() < before + 150.0, "from {before} to {} MB", server.peak_megabytes());
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_score_or_analyse_give_way_to_those_that_answer_cheap_reads() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve_with(&["--threads", "3"]).loaded());
    seeder.add(&Filing::new(1, "2020-12-31"), 3);
    let niceness = |folder: std::path::PathBuf| -> Option<i32> {
        let stat = std::fs::read_to_string(folder.join("stat")).ok()?;
        stat.rsplit_once(") ")?.1.split(' ').nth(16)?.parse().ok()
    };
    let nicer_threads = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.pid())).unwrap().flatten();
        threads.filter(|thread| niceness(thread.path()) >= Some(5)).count()
    };
    // Under `nice`, all threads start out beyond that.
    if niceness("/proc/self".into()) >= Some(5) {
        return;
    }
    eventually(|| nicer_threads() == 3);
    let _lock = lock_disclosures(&sandbox);
    let _client = server.begin("GET /disclosures", 0);
    eventually(|| nicer_threads() == 4);
}
