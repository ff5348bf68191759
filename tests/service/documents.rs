//! Reports and other documents, and companies with no CIK.

use serde_json::{Value, json};

use crate::harness::{CLIMATE, Filing, PLAIN, Sandbox, Server, WATER, pluck};

fn column(server: &Server, path: &str, name: &str) -> Vec<String> {
    let text = server.get(path).text;
    let rows =
        csv::Reader::from_reader(text.as_bytes()).into_deserialize::<std::collections::HashMap<String, String>>();
    rows.map(|row| row.unwrap().remove(name).unwrap()).collect()
}

fn field(server: &Server, path: &str, list: &str, pointer: &str) -> Value {
    pluck(&server.json(path)[list], pointer)
}

#[test]
fn reports_add_up_apart_from_annual_reports_and_other_documents_are_not_counted() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    server.upload("ticker=EXM", Filing::new(5, "2020-12-31").submission());
    let annual =
        ["/companies/5/trend", "/years", "/export/panel", "/disclosures"].map(|path| (path, server.get(path).text));
    server.upload("document=report&company=EXM&year=2020&title=Climate", CLIMATE);
    server.upload("document=report&company=Example 5 Corporation&year=FY2020", format!("{WATER} {PLAIN} {CLIMATE}"));
    server.upload("document=other&company=5&year=2020", WATER);
    server.upload("document=other", Filing { form: "10-Q", ..Filing::new(5, "2021-03-31") }.submission());
    annual.iter().for_each(|(path, before)| assert_eq!(&server.get(path).text, before, "{path}"));

    let year = &server.json("/companies/5/trend?document=report")["years"][0];
    assert_eq!((&year["disclosures"], &year["sentences"], &year["filing"]["id"]), (&json!(3), &json!(4), &json!(3)));
    assert_eq!(pluck(&year["further_filings"], "/title"), json!(["Climate"]));
    assert_eq!(server.json("/years/2020?document=report")["mean"]["disclosures"], 3.0);
    assert_eq!(field(&server, "/screen?document=report", "items", "/disclosures"), json!([3]));
    assert_eq!(column(&server, "/export/panel?document=report", "disclosures"), ["3"]);
    assert_eq!(column(&server, "/export/panel?document=report", "filing_ids"), ["3;2"]);
    assert_eq!(column(&server, "/export/disclosures?document=report", "filing_id"), ["2", "3", "3"]);

    let first = server.json("/disclosures?document=report&limit=1");
    let rest = format!("/disclosures?document=report&cursor={}", first["next"].as_str().unwrap());
    assert_eq!((&first["total"], field(&server, &rest, "items", "/index")), (&json!(3), json!([0, 2])));
    assert_eq!(field(&server, "/search?q=water", "items", "/filing/document"), json!(["report", "other"]));
    assert_eq!(field(&server, "/search?q=water&document=other", "items", "/filing/id"), json!([4]));
    assert_eq!(field(&server, "/companies/5/filings", "items", "/form"), json!(["10-Q", "10-K", null, null, null]));
    assert_eq!(field(&server, "/companies/5/filings", "items", "/counted"), json!([false, true, false, true, true]));
    for path in ["/years?document=other", "/companies/5/trend?document=annual,report", "/export/panel?document=other"] {
        server.get(path).assert_problem(400, "other is not counted");
    }
    assert_eq!(server.json("/coverage")["years"][0]["stored"], 1);
}

#[test]
fn a_company_with_no_cik_has_an_id_that_every_route_takes() {
    let sandbox = Sandbox::new();
    sandbox.write("in/2021.txt", format!("{CLIMATE} {WATER}"));
    sandbox.write("in/2022 water.txt", format!("{WATER} {PLAIN}"));
    sandbox.write("in/2022 climate.txt", CLIMATE);
    sandbox.write("in/undated.txt", PLAIN);
    let manifest = "File;Company;Year\n2021.txt;Café Brûlé;2021\n2022 water.txt;CAFE BRULE S.A.;2022\n\
                    2022 climate.txt;Café Brûlé;2022\nundated.txt;Café Brûlé;\n";
    sandbox.write("manifest.csv", manifest);
    let server = sandbox.serve().loaded();
    let import = || sandbox.run(&["import", "in", "--document", "report", "--manifest", "manifest.csv"]);
    import().assert_fails_with("3 new, 0 updated, 0 already stored, 1 refused");
    import().assert_fails_with("undated.txt: it is stored only under a year that you give; give it with --year");

    let company = &server.json("/companies?q=cafe")["items"][0];
    assert_eq!(
        (&company["id"], &company["cik"], &company["filings"]),
        (&json!("co-cafe-brule"), &json!(null), &json!(3))
    );
    let path = |route: &str| format!("/companies/co-cafe-brule/{route}?document=report");
    assert_eq!(field(&server, &path("trend"), "years", "/disclosures"), json!([2, 2]));
    assert_eq!(field(&server, &path("trend"), "years", "/filing/url"), json!([null, null]));
    assert_eq!(field(&server, &path("map"), "years", "/disclosures"), json!([2, 1, 1]));
    // What moved to the year's other report was not removed.
    assert_eq!(
        server.json(&path("changes"))["summary"],
        json!({"added": 0, "removed": 0, "reworded": 0, "unclear": 0, "unchanged": 2})
    );
    let target = &server.json("/companies/co-cafe-brule/targets")["items"][0];
    assert_eq!((&target["document"], &target["status"]), (&json!("report"), &json!("restated")));
    let source = server.json(&format!("/filings/{}", target["years"][1]["filing_id"]));
    assert_eq!((&source["title"], &target["years"][1]["sentence"]["index"]), (&json!("2022 climate.txt"), &json!(0)));

    server
        .send(reqwest::Method::PUT, "/market-values", &[], "company,date,value\nco-cafe-brule,2022-12-31,7e9\n")
        .json();
    let panel = "/export/panel?document=report&companies=co-cafe-brule&from=2022";
    assert_eq!(
        ["cik", "company_id", "market_value"].map(|name| column(&server, panel, name)),
        [[""], ["co-cafe-brule"], ["7000000000.0"]]
    );
    server.post("/companies/co-cafe-brule/sync", "").assert_problem(400, "has no CIK");
}

#[test]
fn a_report_is_not_given_to_the_wrong_company() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    for (cik, facts) in
        [(5, "company=Forward Glass Inc.&ticker=FORD"), (6, "company=Twin Corp"), (7, "company=Twin Inc")]
    {
        server.upload(&format!("cik={cik}&{facts}"), Filing::new(cik, "2020-12-31").html());
    }
    let post =
        |facts: &str| server.post(&format!("/filings?document=report&year=2020&{facts}"), format!("{WATER} {facts}."));
    for (facts, id) in [
        ("company=FORD", "5"),
        ("company=Forward&ticker=FORD", "5"),
        ("company=Fjord Fisk&ticker=FORD", "co-fjord-fisk"),
        ("company=twin corp.", "6"),
        ("company=0000000042", "42"),
        ("company=Ford", "co-ford"),
    ] {
        assert_eq!(post(facts).json()["company"], id, "{facts}");
    }
    assert_eq!(server.json("/companies/FORD")["name"], "Forward Glass Inc.");
    post("company=Twin").assert_type(422, "ambiguous-company");
    post("title=Ours").assert_type(422, "missing-company");
}

#[test]
fn a_report_is_neither_counted_twice_nor_lost_to_another_edition() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let text = Filing::new(5, "2020-12-31").long("jars").business.join(" ");
    let (query, edition) = ("document=report&company=Larch&year=2020", format!("{text} {WATER}"));
    let stored = server.upload(query, &text);
    assert_eq!(server.upload(query, text.replace(". ", ".\r\n")), stored);
    server.post(&format!("/filings?{query}"), &edition).assert_type(409, "other-edition");
    server.post("/filings?document=report&company=Larch&year=2021", &text).assert_type(409, "contradiction");
    assert_eq!(server.upload(&format!("{query}&replace=true"), &edition), stored);
    server.upload(query, WATER);
    server.post(&format!("/filings?{query}&replace=true"), PLAIN).assert_type(409, "ambiguous-replacement");
    assert_eq!(field(&server, "/companies/co-larch/trend?document=report", "years", "/disclosures"), json!([3]));
}

#[test]
fn a_sentence_has_its_section_by_both_names() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let path = server.upload("", Filing::new(5, "2020-12-31").submission());
    let last = &server.json(&format!("{path}/sentences?section=management_discussion"))["items"][0];
    let place = ["index", "section", "section_label", "item", "page"].map(|name| &last[name]);
    assert_eq!(json!(place), json!([2, "management_discussion", "Item 7", "7", null]));
    assert_eq!(field(&server, "/disclosures?section=business", "items", "/section_label"), json!(["Item 1"]));
    assert_eq!(server.json("/years/2020?section=risk_factors,other")["disclosures"], 0);
}

#[test]
fn reports_join_the_company_whose_annual_reports_come_in_the_same_manifest() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", CLIMATE);
    sandbox.write("in/b.txt", WATER);
    sandbox.write("in/c.txt", WATER);
    sandbox.write("in/z.txt", Filing::new(5, "2020-12-31").submission());
    let rows =
        "a.txt,report,FIVE,2020,\nb.txt,report,Example 5,2020,\nc.txt,report,Example 5 Ltd,2020,\nz.txt,annual,,,FIVE";
    sandbox.write("manifest.csv", format!("file,document,company,year,ticker\n{rows}"));
    sandbox.ok(&["import", "in", "--manifest", "manifest.csv"]);
    let server = sandbox.serve();
    let companies = &server.json("/companies")["items"];
    assert_eq!([pluck(companies, "/id"), pluck(companies, "/filings")], [json!(["5", "co-example-5"]), json!([3, 1])]);
}
