//! Filings a second for one and for two workers of one core each: list, download, read, score and store.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::harness::{Background, Edgar, Filing, Sandbox, process};

const COMPANIES: i64 = 96;
/// All different, and all of them pass the gate, so that a filing costs about what a real one does.
const SENTENCES: usize = 500;

pub fn run() {
    let edgar = Edgar::start();
    for cik in 1..=COMPANIES {
        let sentence =
            |plant| format!("We cut the greenhouse gas emissions and water use of plant {cik}-{plant} by a tenth.");
        edgar.publish(
            cik,
            &[Filing { business: (0..SENTENCES).map(sentence).collect(), ..Filing::new(cik, "2005-12-31") }],
        );
    }
    let [one, two] = [1, 2].map(|workers| filings_a_second(&edgar, workers));
    println!("one worker: {one:.2} filings a second; two workers: {two:.2}; ratio: {:.2}", two / one);
}

fn filings_a_second(edgar: &Edgar, workers: usize) -> f64 {
    let sandbox = Sandbox::new();
    let server = edgar.serve(&sandbox, &["--no-worker"]);
    let start_worker = |core: &usize| {
        let worker = Background::start(&mut edgar.command(&sandbox, &["worker", "--threads", "1"]), "is ready");
        let mut pin = Command::new("taskset");
        pin.args(["--all-tasks", "--cpu-list", "--pid", &core.to_string(), &worker.pid().to_string()]);
        assert!(pin.stdout(Stdio::null()).status().expect("taskset, from util-linux").success());
        worker
    };
    let _workers: Vec<_> = allowed_cores()[..workers].iter().map(start_worker).collect();

    let start = Instant::now();
    let jobs: Vec<_> = (1..=COMPANIES).map(|cik| server.submit(&format!("/companies/{cik}/sync"), "")).collect();
    for job in &jobs {
        while server.json(job)["finished_at"].is_null() {
            std::thread::sleep(Duration::from_millis(100));
        }
    }
    let elapsed = start.elapsed();
    assert_eq!(server.json("/coverage")["years"][0]["scored"], COMPANIES);
    COMPANIES as f64 / elapsed.as_secs_f64()
}

/// In a container they need not start at 0.
fn allowed_cores() -> Vec<usize> {
    let list = process::status_field(std::process::id(), "Cpus_allowed_list").unwrap();
    let cores = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        first.parse().unwrap()..=last.parse().unwrap()
    };
    list.split(',').flat_map(cores).collect()
}
