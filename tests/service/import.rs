use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::harness::{CLIMATE, Filing, PLAIN, Run, SAMPLE, Sandbox, Seeder, WATER, pluck};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn tar_zst(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, *bytes).unwrap();
    }
    zstd::encode_all(&builder.into_inner().unwrap()[..], 1).unwrap()
}

#[test]
fn the_sample_goes_in_and_its_trend_comes_out() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    assert_eq!(sandbox.ok(&["import", SAMPLE]), "1 new, 0 updated, 0 already stored, 0 refused\n");
    assert_eq!(sandbox.ok(&["import", SAMPLE]), "0 new, 0 updated, 1 already stored, 0 refused\n");

    let trend = server.json("/companies/exmpl/trend");
    let classified = server.post("/classify?all=true", std::fs::read_to_string(SAMPLE).unwrap()).json();
    assert_eq!((&trend["models"], &trend["pending"]), (&json!([classified["model"]]), &json!(0)));
    assert_eq!(pluck(&trend["years"], "/year"), json!([2024]));
    assert_eq!(trend["years"][0]["by_goal"], classified["summary"]["by_goal"]);
    assert_eq!(trend["years"][0]["by_item"]["1A"], 1);
    assert_eq!(server.json("/filings/1/sentences")["items"], classified["sentences"]);
}

#[test]
fn folders_and_archives_are_read_and_bad_files_are_listed_with_their_causes() {
    let sandbox = Sandbox::new();
    let good = |year| Filing::new(5, &format!("{year}-12-31")).submission().into_bytes();
    let quarterly = Filing { form: "10-Q", ..Filing::new(5, "2020-03-31") }.submission();
    let packed = gzip(&good(2001));
    sandbox.write("in/a.txt.gz", &packed);
    sandbox.write(
        "in/b.ZIP",
        zip(&[("x/b.txt", &good(2002)), ("__MACOSX/x/._b.txt", b"\0"), ("c.txt.gz", &gzip(&good(2003)))]),
    );
    sandbox
        .write("in/d.tar.zst", tar_zst(&[("q.txt", quarterly.as_bytes()), ("logo.png", b""), ("d.txt", &good(2004))]));
    sandbox.write("in/bomb.txt.gz", gzip(&vec![b' '; 1 << 20]).repeat(129));
    sandbox.write("in/cut.txt", &good(2005)[..600]);
    sandbox.write("in/cut.txt.gz", &packed[..packed.len() / 2]);
    sandbox.write("in/empty.htm", "");
    sandbox.write("in/nobody.htm", Filing::new(5, "2006-12-31").html());
    sandbox.write("in/notes.csv", "not a filing");

    let run = sandbox.run(&["import", "in", "missing.htm"]);
    assert!(run.out.starts_with("4 new, 0 updated, 0 already stored, 7 refused\n"), "{}", run.out);
    for refusal in [
        "in/d.tar.zst/q.txt: it is a Form 10-Q",
        "in/bomb.txt.gz: the file is larger than the limit of 128 MB",
        "in/cut.txt: it breaks off",
        "in/cut.txt.gz: ",
        "in/empty.htm: the file is empty",
        "in/nobody.htm: it does not state its company's CIK; give it with --cik",
        "missing.htm: No such file",
        "skipped: 2",
    ] {
        run.assert_fails_with(refusal);
    }
    sandbox.run(&["import", "in", "--period-end", "2020-12-31"]).assert_fails_with("describe one filing");
    sandbox.write("manifest.csv", "file,filed\nnobody.htm,03/02/2007\n");
    sandbox
        .run(&["import", "in", "--manifest", "manifest.csv"])
        .assert_fails_with("line 2, filed: \"03/02/2007\" is ambiguous");
}

#[test]
fn an_archive_bomb_is_given_up_and_what_came_before_it_is_kept() {
    let sandbox = Sandbox::new();
    let good = Filing::new(5, "2020-12-31").submission();
    let zeros = zstd::encode_all(&vec![0; 1 << 20][..], 1).unwrap();
    // 130 GB in all, in a thousand members.
    let tenfold = |extension: &str, bytes: &[u8]| {
        let names: Vec<_> = (0..10).map(|n| format!("{n}.{extension}")).collect();
        zip(&names.iter().map(|name| (name.as_str(), bytes)).collect::<Vec<_>>())
    };
    let bomb = tenfold("zip", &tenfold("zip", &tenfold("txt.zst", &zeros.repeat(130))));
    sandbox.write("in/bomb.zip", zip(&[("a.txt", good.as_bytes()), ("b.zip", &bomb)]));
    sandbox.write("in/deep.zip", (0..6).fold(zip(&[]), |inner, _| zip(&[("deep.zip", &inner)])));
    sandbox.write("in/named.tar.zst", tar_zst(&[(&"a".repeat(2 << 20), b"")]));

    let run = sandbox.run(&["import", "in"]);
    assert!(run.out.starts_with("1 new"), "{}", run.out);
    for refusal in ["in/bomb.zip: it unpacks to far more", "nested more than 5 deep", "header is larger than the limit"]
    {
        run.assert_fails_with(refusal);
    }
}

#[test]
fn extract_reads_a_compressed_file_as_the_plain_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.htm.GZ", gzip(&std::fs::read(SAMPLE).unwrap()));
    let extract = |path| sandbox.ok(&["extract", "--format", "json", path]);
    assert_eq!(extract("a.htm.GZ"), extract(SAMPLE));
    let json: Value = serde_json::from_str(&extract(SAMPLE)).unwrap();
    assert_eq!((&json["cik"], &json["sentences"][1]["index"]), (&json!(9999999001_i64), &json!(1)));
}

#[test]
fn the_downloaders_folders_supply_what_its_files_lack() {
    let sandbox = Sandbox::new();
    let [earliest, middle, latest] = ["2008-12-31", "2009-12-31", "2010-12-31"].map(|end| Filing::new(5, end));
    let place = |company: &str, filing: &Filing, name: &str| {
        format!("sec-edgar-filings/{company}/10-K/{}/{name}", filing.accession.as_ref().unwrap())
    };
    sandbox.write(&place("0000000005", &earliest, "primary-document.html"), earliest.html());
    sandbox.write(&place("EXM", &middle, "primary-document.html"), middle.html());
    sandbox.write(&place("EXM", &latest, "filing-details.html"), latest.html());
    sandbox.write(&place("EXM", &latest, "full-submission.txt"), latest.submission());

    assert!(sandbox.ok(&["import", "sec-edgar-filings"]).starts_with("3 new"));
    let years = &sandbox.serve().json("/companies/EXM/trend")["years"];
    assert_eq!(pluck(years, "/filing/accession"), json!([earliest.accession, middle.accession, latest.accession]));
}

#[test]
fn a_companys_repeated_sentences_are_encoded_once_and_score_as_in_a_cold_run() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let encoded = |path| {
        let run = Run::of(sandbox.command(&["import", path]).env("SDGLENS_LOG", "sdglens=debug"));
        run.log.split("new=").skip(1).map(|rest| rest.lines().next().unwrap().parse::<usize>().unwrap()).sum::<usize>()
    };
    for year in 2001..2009 {
        let filing = Filing::new(5, &format!("{year}-12-31")).saying(&[CLIMATE, PLAIN, CLIMATE]);
        sandbox.write(&format!("run/{year}.txt"), filing.submission());
    }
    let latest = Filing::new(5, "2009-12-31").saying(&[WATER, CLIMATE, PLAIN]).submission();
    sandbox.write("latest.txt", &latest);

    // Two in Item 1, and one in Item 7.
    assert_eq!((encoded("run"), encoded("latest.txt")), (3, 1));
    assert_eq!(pluck(&server.json("/companies/5/trend?to=2002")["years"], "/disclosures"), json!([2, 2]));
    assert_eq!(
        server.json("/filings/9/sentences")["items"],
        server.post("/classify?all=true", latest).json()["sentences"]
    );
}

#[test]
fn old_scores_answer_as_pending_until_score_replaces_them() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    Seeder::new(&sandbox).add(&Filing::new(5, "2020-12-31").saying(&[PLAIN, PLAIN, CLIMATE]), 2);
    let state = || -> Value {
        let years = server.json("/years");
        json!([years["models"], years["pending"], years["items"][0]["disclosures"]])
    };
    assert_eq!(state(), json!([["seeded"], 1, 2]));

    assert_eq!(sandbox.ok(&["score"]), "1 scored, 0 failed\n");
    assert_eq!(state(), json!([[server.json("/methods")["items"][0]["model"]], 0, 1]));
    assert_eq!(sandbox.sql("select text from disclosures"), [CLIMATE]);
    assert_eq!(sandbox.ok(&["score"]), "0 scored, 0 failed\n");
}
