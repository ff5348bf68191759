use serde_json::{Value, json};

use crate::harness::{CLIMATE, Filing, PLAIN, Sandbox, WATER, pluck};

#[test]
fn copies_of_a_filing_merge_to_the_same_in_either_order() {
    let filing = Filing { ciks: vec![5, 6], form: "10-K405", refers: true, ..Filing::new(5, "2000-12-31") };
    let full = Filing { exhibit_13: Some(WATER), ..filing.clone() };
    let manifest = "file,cik,ticker,filed\nprimary.htm,6,SUB,2001-01-15\n";

    let [forwards, backwards] = [["primary.htm", "full.txt"], ["full.txt", "primary.htm"]].map(|files| {
        let sandbox = Sandbox::new();
        let server = sandbox.serve().loaded();
        sandbox.write("primary.htm", filing.html());
        sandbox.write("full.txt", full.submission());
        sandbox.write("manifest.csv", manifest);
        sandbox.ok(&["import", files[0], "--manifest", "manifest.csv"]);
        assert_eq!(server.json("/filings/1")["incomplete"], files[0] == "primary.htm");
        assert!(sandbox.ok(&["import", files[1], "--manifest", "manifest.csv"]).starts_with("0 new, 1 updated"));
        assert_eq!(sandbox.sql("select text from disclosures order by index"), [CLIMATE, WATER]);
        server.json("/filings/1")
    });

    assert_eq!(forwards, backwards);
    assert_eq!(
        json!(["accession", "form", "filed", "incomplete", "pending"].map(|fact| &forwards[fact])),
        json!([filing.accession, "10-K405", "2001-03-01", false, 0])
    );
    assert_eq!(pluck(&forwards["companies"], "/tickers"), json!([[], ["SUB"]]));
}

#[test]
fn amendments_differ_by_their_text_and_a_file_overrules_its_manifest() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve();
    let original = Filing::new(5, "2010-12-31");
    let amendment = Filing { form: "10-K/A", ..original.clone() };
    sandbox.write("in/original.htm", original.html());
    sandbox.write("in/first.htm", amendment.html());
    sandbox.write("in/first again.htm", amendment.html());
    sandbox.write("in/second.htm", amendment.saying(&[PLAIN]).html());
    sandbox.write("manifest.csv", "file,period_end,sic\noriginal.htm,2009-12-31,1311\n");

    let run = sandbox.run(&["import", "in", "--cik", "5", "--manifest", "manifest.csv"]);
    assert!(run.log.contains("states the period end 2010-12-31, which is used in place of 2009-12-31"), "{}", run.log);
    assert_eq!(run.ok(), "3 new, 0 updated, 1 already stored, 0 refused\n");
    assert_eq!(pluck(&server.json("/companies/5/trend")["years"], "/year"), json!([2010]));

    sandbox.write("manifest.csv", "file,cik,sic\noriginal.htm,5,2911\n");
    sandbox.ok(&["import", "in/original.htm", "--manifest", "manifest.csv"]);
    assert_eq!(server.json("/companies/5")["sic"], 2911);
}

#[test]
fn imports_side_by_side_store_each_filing_once() {
    let sandbox = Sandbox::new();
    for year in 2011..2017 {
        let filing = Filing::new(5, &format!("{year}-12-31"));
        sandbox.write(&format!("primary/{year}.htm"), filing.html());
        sandbox.write(&format!("full/{year}.txt"), filing.submission());
    }
    let import = |folder| sandbox.ok(&["import", folder, "--cik", "5"]);
    let reports = std::thread::scope(|scope| {
        ["primary", "full", "primary"].map(|folder| scope.spawn(move || import(folder))).map(|run| run.join().unwrap())
    });
    assert_eq!(reports.iter().map(|report| report[..1].parse::<u8>().unwrap()).sum::<u8>(), 6, "{reports:?}");

    let server = sandbox.serve();
    let years = &server.json("/companies/5/trend")["years"];
    assert_eq!(pluck(years, "/disclosures"), json!([1, 1, 1, 1, 1, 1]));
    assert!(!pluck(years, "/filing/accession").as_array().unwrap().contains(&Value::Null));
    assert_eq!(
        sandbox.sql("select count(*)::text from filings union all select count(*)::text from disclosures"),
        ["6", "6"]
    );
}
