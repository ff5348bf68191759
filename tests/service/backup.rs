use reqwest::Method;

use crate::harness::{Filing, Run, Sandbox, Seeder, Server};

const ANSWERS: [&str; 5] =
    ["/export/panel", "/export/disclosures", "/filings/1/sentences", "/search?q=emissions", "/events"];

#[test]
fn a_backup_of_a_running_server_restores_to_a_new_folder_and_to_another_database_server() {
    let (old, new, host) = (Sandbox::new(), Sandbox::new(), Sandbox::new());
    let file = old.path("sdglens.dump").display().to_string();
    Filing::series(1, 2020..=2021)
        .iter()
        .for_each(|filing| old.write(&format!("in/{}.txt", filing.period_end), filing.submission()));
    let server = old.serve_with(&["--no-worker"]).loaded();
    old.ok(&["import", "in/2020-12-31.txt"]);
    old.ok(&["import", "in"]);
    server.send(Method::PUT, "/market-values", &[], "company,date,value\n1,2020-12-31,5000000\n").json();
    let answers = |server: &Server| ANSWERS.map(|path| server.get(path).text);
    let expected = answers(&server);
    assert!(
        expected.iter().all(|answer| ["emissions", "5000000", "New 10-K"].iter().any(|part| answer.contains(part)))
    );
    let job = server.submit("/filings/1/score", "");
    old.ok(&["backup", &file]);

    let check = |restored: Server| {
        assert_eq!(answers(&restored), expected);
        assert_eq!(restored.ended(&job)["status"], "done");
        assert_eq!(restored.post("/filings", Filing::new(2, "2020-12-31").submission()).json()["filing"], 3);
    };
    new.ok(&["restore", &file]);
    check(new.serve().loaded());

    // As on a managed server: another user, who owns a database and no more.
    let _keeps_cluster = Seeder::new(&host);
    host.sql("create role tenant login");
    host.sql("create database lens owner tenant");
    let url = host.database_url().replace("sdglens@", "tenant:hunter2@").replace("/postgres?", "/lens?");
    let on_server = |args: &[&str]| {
        let mut command = new.command(args);
        command.env("DATABASE_URL", &url);
        command
    };
    Run::of(&mut on_server(&["restore", &file])).ok();
    check(Server::start(&mut on_server(&["--load", "standard"])).loaded());
    Run::of(&mut on_server(&["backup", "again.dump"])).ok();
}

#[test]
fn a_restore_overwrites_nothing_and_a_broken_one_leaves_nothing() {
    let (old, new) = (Sandbox::new(), Sandbox::new());
    let file = old.path("sdglens.dump").display().to_string();
    let (seeder, _keeps_cluster) = (Seeder::new(&old), Seeder::new(&new));
    seeder.add(&Filing::new(1, "2020-12-31"), 2);
    old.ok(&["backup", &file]);
    let backup = std::fs::read(&file).unwrap();

    old.run(&["restore", &file]).assert_fails_with("left untouched");
    new.run(&["backup", &file]).assert_fails_with("never used this database");
    new.write("cut.dump", &backup[..backup.len() - 100]);
    new.run(&["restore", "cut.dump"]).assert_fails_with("end of file");
    new.run(&["restore", "missing.dump"]).assert_fails_with("missing.dump");
    new.ok(&["restore", &file]);
    assert_eq!(new.sql("select count(*)::text from disclosures"), ["2"]);
}

#[test]
fn a_backup_replaces_only_an_earlier_one_of_the_same_database() {
    let (real, mistyped) = (Sandbox::new(), Sandbox::new());
    let file = real.path("sdglens.dump").display().to_string();
    let seeder = Seeder::new(&real);
    Filing::series(1, 2020..=2022).iter().for_each(|filing| _ = seeder.add(filing, 2));
    real.ok(&["backup", &file]);
    let backup = std::fs::read(&file).unwrap();

    mistyped.ok(&["export", "panel"]);
    mistyped.run(&["backup", &file]).assert_fails_with("a backup of 3 filings, of which this database lacks 3");
    let other = Seeder::new(&mistyped);
    Filing::series(2, 2018..=2022).iter().for_each(|filing| _ = other.add(filing, 2));
    mistyped.run(&["backup", &file]).assert_fails_with("--replace");
    assert_eq!(std::fs::read(&file).unwrap(), backup);
    real.write("notes.txt", "No backup.");
    real.run(&["backup", "notes.txt"]).assert_fails_with("cannot be read as a backup");

    crate::harness::block_on(seeder.0.delete(1)).unwrap();
    real.ok(&["backup", &file]);
    assert_ne!(std::fs::read(&file).unwrap(), backup);
    mistyped.ok(&["backup", &file, "--replace"]);
}
