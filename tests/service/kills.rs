//! `kill -9` of workers and of PostgreSQL, at random moments of a sync.

use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::harness::{Background, CLIMATE, Edgar, Filing, Sandbox, Seeder, WATER, eventually};

/// Every row that a sync leaves, less the ids, which follow the order of arrival, and the time of the sync.
const ROWS: &str = "
    select concat_ws(' ', accession, to_jsonb(f) - 'id' - 'batch',
        (select jsonb_agg(to_jsonb(r) - 'filing_id' order by position) from registrants r where filing_id = f.id),
        (select jsonb_agg(to_jsonb(s) - 'filing_id' - 'serial') from scorings s where filing_id = f.id),
        (select jsonb_agg(to_jsonb(d) - 'filing_id' order by index) from disclosures d where filing_id = f.id))
    from filings f
    union all select l::text from listings l
    union all select concat_ws(' ', status, total, done, failed) from jobs
    order by 1";

#[test]
fn kills_leave_the_rows_of_an_undisturbed_run() {
    compare_runs(24, 2);
}

#[test]
#[ignore = "takes minutes"]
fn twenty_kills_in_200_filings_leave_the_rows_of_an_undisturbed_run() {
    compare_runs(200, 20);
}

fn compare_runs(filings: usize, kills: usize) {
    let edgar = Edgar::start();
    let ciks: Vec<_> = (1..=filings as i64 / 4).collect();
    for &cik in &ciks {
        let own = |filing: Filing| {
            let own = format!("We cut emissions at plant {cik} by a tenth in {}.", filing.period_end.format("%Y"));
            Filing { refers: cik % 3 == 0, exhibit_13: Some(WATER), ..filing.saying(&[CLIMATE, &own]) }
        };
        edgar.publish(cik, &Filing::series(cik, 2001..=2004).into_iter().map(own).collect::<Vec<_>>());
    }
    let ciks = ciks.iter().map(i64::to_string).collect::<Vec<_>>().join(",");

    let calm = Sandbox::new();
    let _keeps_cluster = Seeder::new(&calm);
    edgar.run(&calm, &["sync", &ciks]).ok();
    let expected = calm.sql(ROWS);
    assert_eq!(expected.len(), 2 * filings + 1);

    let sandbox = Sandbox::new();
    let server = edgar.serve(&sandbox, &["--no-worker"]);
    // Slow enough that every kill falls inside the run.
    let start = |args: &[&str], words| {
        Background::start(edgar.command(&sandbox, args).env("SDGLENS_EDGAR_RATE", "8").args(["--threads", "1"]), words)
    };
    let mut workers = [start(&["worker"], "is ready"), start(&["sync", &ciks], "this is job")];
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for round in 0..kills {
        let due = (round * filings / (kills + 2)) as u64;
        let job = || Some(server.get("/jobs/1")).filter(|reply| reply.status == 200).map(|reply| reply.json());
        eventually(|| job().is_some_and(|job| job["progress"]["done"].as_u64() > Some(due)));
        std::thread::sleep(Duration::from_millis(random.random_range(0..250)));
        assert_eq!(job().unwrap()["status"], "running", "the run ended before kill {round}");
        if round % 2 == 0 {
            let victim = random.random_range(0..workers.len());
            workers[victim].stop(Signal::SIGKILL);
            workers[victim] = start(&["worker"], "is ready");
        } else {
            let pid = sandbox.postgres_pid();
            kill(Pid::from_raw(pid.unwrap()), Signal::SIGKILL).unwrap();
            eventually(|| sandbox.postgres_pid().is_some_and(|new| Some(new) != pid) && job().is_some());
        }
    }
    server.ended("/jobs/1");
    assert_eq!(sandbox.sql(ROWS), expected);
}
