//! PDFs, by every way in.

#[path = "../../src/document/tests/pdf/file.rs"]
mod file;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{CLIMATE, Reply, Sandbox, Server, WATER, eventually, pluck, process};
use file::{Pdf, SCAN, raw, text};

fn report(year: u16) -> Vec<u8> {
    let cover = raw(50, 200, &format!("/Bold 30 Tf (Larch Report {year}) Tj"));
    let prose = format!("At Larch, we make jars. Larch has had three plants since {year}.");
    let small = |sentence: &str| raw(20, 300, &format!("/Plain 7 Tf ({sentence}) Tj"));
    Pdf::of([cover, text(50, 100, &prose) + &small(CLIMATE), SCAN.into(), small(WATER)])
}

fn post(server: &Server, path: &str, file: Vec<u8>) -> Reply {
    server.send(Method::POST, path, &[("content-type", "application/pdf")], file)
}

/// Each form places the one before it ten times.
fn endless() -> Vec<u8> {
    let mut pdf = Pdf::new();
    let first = pdf.form("");
    let last = (0..15).fold(first, |inner, _| pdf.form(&format!("/X{inner} Do ").repeat(10)));
    pdf.page(&format!("/X{last} Do"));
    pdf.bytes()
}

/// A few kilobytes, which unpack to over 600 MB.
fn bomb() -> Vec<u8> {
    let pack = |part: &[u8], times| {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        (0..times).for_each(|_| packer.write_all(part).unwrap());
        packer.finish().unwrap()
    };
    let mut pdf = Pdf::new();
    let content = pdf.stream("/Filter[/FlateDecode/FlateDecode]", &pack(&pack(&[b' '; 1 << 20], 600), 1));
    pdf.page_with(&format!("/Contents {content} 0 R"));
    pdf.bytes()
}

#[test]
fn every_result_has_the_pages_and_what_was_not_read() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    sandbox.write("larch.pdf", report(2021));
    let command = |name| serde_json::from_str::<Value>(&sandbox.ok(&[name, "larch.pdf", "--format", "json"])).unwrap();
    let classified = post(&server, "/classify", report(2021)).json();
    assert_eq!(pluck(&classified["sentences"], "/page"), json!([2, 4]));
    assert_eq!(command("classify"), classified);

    let proposal = json!({"company": "Larch", "year": 2021});
    for (query, code) in [
        ("", "unknown-kind"),
        ("document=report", "missing-company"),
        ("document=report&company=Birch", "missing-year"),
    ] {
        let reply = post(&server, &format!("/filings?{query}"), report(2021));
        reply.assert_type(422, code);
        assert_eq!(serde_json::from_str::<Value>(&reply.text).unwrap()["proposal"], proposal);
    }
    let accepted = post(&server, "/filings?document=report&company=Birch&year=2019", report(2021)).json();
    server.ended(&format!("/jobs/{}", accepted["job"]));
    let stored = server.json(&format!("/filings/{}", accepted["filing"]));
    assert_eq!((&stored["companies"][0]["id"], &stored["fiscal_year"]), (&json!("co-birch"), &json!(2019)));
    for result in [classified, command("extract"), accepted, stored] {
        let notes = json!([result["unread_pages"], result["truncated"], result["proposal"]]);
        assert_eq!(notes, json!([[{"page": 3, "cause": "picture"}], false, proposal]));
    }
    assert_eq!(pluck(&server.json("/search?q=water")["items"], "/page"), json!([4]));
}

#[test]
fn what_may_stand_on_unread_pages_is_not_called_removed() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let scanned = Pdf::of([raw(20, 300, &format!("/Plain 7 Tf ({WATER}) Tj")), SCAN.into(), SCAN.into(), SCAN.into()]);
    for (year, file) in [(2021, report(2021)), (2022, scanned)] {
        let accepted = post(&server, &format!("/filings?document=report&company=Larch&year={year}"), file).json();
        server.ended(&format!("/jobs/{}", accepted["job"]));
    }
    let of = |route: &str| server.json(&format!("/companies/co-larch/{route}?document=report"));
    let years = &of("trend")["years"];
    assert_eq!(
        [pluck(years, "/filing/pages_unread"), pluck(years, "/filing/incomplete")],
        [json!([1, 3]), json!([false, true])]
    );
    let (changes, targets) = (of("changes"), of("targets"));
    assert!(changes["against"].is_null() && changes["reason"].as_str().unwrap().contains("could not be read"));
    assert_eq!(
        [pluck(&targets["left_out"], "/year"), pluck(&targets["items"][0]["years"], "/status")],
        [json!([2022]), json!(["stated"])]
    );
}

#[test]
fn reports_are_imported_from_folders_and_archives_under_a_manifests_facts() {
    let sandbox = Sandbox::new();
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("b.PDF", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&report(2022)).unwrap();
    sandbox.write("in/more.zip", archive.finish().unwrap().into_inner());
    sandbox.write("in/a.pdf", report(2021));
    sandbox.write("in/undated.pdf", report(2023));
    sandbox.write(
        "manifest.csv",
        "file,document,company,year\na.pdf,report,Larch,2021\nb.PDF,report,Larch,2022\nundated.pdf,report,Larch,\n",
    );
    let run = sandbox.run(&["import", "in", "--manifest", "manifest.csv"]);
    run.assert_fails_with("2 new, 0 updated, 0 already stored, 1 refused");
    run.assert_fails_with(r#"a year that you give (it seems to be of "Larch", for 2023)"#);
    run.assert_fails_with("a.pdf: pages not read, as they are pictures with no text: 3");
}

#[test]
fn each_cause_of_a_refusal_has_its_own_type() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let upload = "/filings?document=report&company=Larch&year=2021";
    for path in ["/classify", upload] {
        for (file, code) in [
            (file::locked(), "locked"),
            (Pdf::of([SCAN]), "scan"),
            (Pdf::of([file::garbled()]), "garbled"),
            (Pdf::of([file::german()]), "other-language"),
            (b"Wir wollen unsere Emissionen bis 2030 halbieren.".into(), "other-language"),
            (b"%PDF-1.7\n1 0 obj".into(), "damaged"),
        ] {
            post(&server, path, file).assert_type(422, code);
        }
    }
    let whole = report(2021);
    let cut = || whole[..whole.len() - 30].to_vec();
    assert_eq!(post(&server, "/classify", cut()).json()["truncated"], true);
    post(&server, upload, cut()).assert_type(422, "truncated");
}

#[test]
fn a_report_that_reprints_part_of_a_10k_is_stored_only_as_a_report() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let front = file::paragraphs(&["At Larch, we make jars from used glass."]);
    let item = file::paragraphs(&["Item 1. Business", "We sell our jars to the makers of"]);
    let pages = [front, file::form_cover(), item];
    let as_report = "/filings?document=report&company=Larch&year=2021";
    post(&server, "/filings?cik=7", Pdf::of(&pages)).assert_type(422, "truncated");
    post(&server, as_report, Pdf::of(&pages[1..])).assert_type(422, "truncated");
    let id = post(&server, as_report, Pdf::of(&pages)).json()["filing"].clone();
    let stored = server.send(Method::GET, &format!("/filings/{id}"), &[], Vec::new()).json();
    assert_eq!((&stored["document"], &stored["fiscal_year"]), (&json!("report"), &json!(2021)));
}

#[test]
fn a_hostile_file_ends_at_a_limit_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let before = server.peak_megabytes();
    post(&server, "/classify", bomb()).assert_problem(422, "512 MB of memory");
    post(&server, "/classify", endless()).assert_problem(422, "5 seconds");
    let mut nested = Pdf::new();
    nested.page_with(&format!("/Contents {}", "[".repeat(1_000_000)));
    post(&server, "/classify", nested.bytes()).assert_problem(422, "");
    assert!(server.peak_megabytes() < before + 100.0);
    post(&server, "/classify", report(2021)).json();
}

#[test]
fn the_reader_ends_when_its_client_leaves() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let is_reader = |pid: &u32| {
        process::status_field(*pid, "PPid") == Some(server.pid().to_string())
            && std::fs::read_to_string(format!("/proc/{pid}/cmdline")).is_ok_and(|line| line.contains("--read-pdf"))
    };
    let reader = || {
        std::fs::read_dir("/proc")
            .unwrap()
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
            .find(is_reader)
    };
    let client = server.begin("POST /classify", endless().len()).send(endless());
    eventually(|| reader().is_some());
    let pid = reader().unwrap();
    // Stopped, it never reaches its limit on time, so only the server can end it.
    kill(Pid::from_raw(pid as i32), Signal::SIGSTOP).unwrap();
    drop(client);
    eventually(|| process::status_field(pid, "State").is_none());
}
