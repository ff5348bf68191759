//! Nothing stored is replaced by something else.

use serde_json::json;

use crate::harness::{CLIMATE, Edgar, Filing, Sandbox, Seeder, Server, WATER, pluck};

const SOUP: &str = "Chop two onions and fry them gently. Add the stock and simmer for an hour.";

fn counts(server: &Server, company: &str) -> serde_json::Value {
    pluck(&server.json(&format!("/companies/{company}/trend"))["years"], "/disclosures")
}

#[test]
fn a_different_text_takes_a_filings_place_only_on_purpose() {
    let (sandbox, filing) = (Sandbox::new(), Filing::new(5, "2020-09-26").long("jars"));
    let server = sandbox.serve().loaded();
    let stored = server.upload("", filing.submission());
    let other = Filing::new(6, "2020-09-26").saying(&[WATER, WATER]).long("tyres");
    let later = Filing { period_end: "2020-12-31".parse().unwrap(), ..other.clone() };
    let number = filing.accession.as_ref().unwrap();
    for (query, file) in [
        ("cik=5&period_end=2020-09-26", SOUP.into()),
        ("cik=5&period_end=2020-09-30&form=10-K", SOUP.into()),
        ("cik=5&period_end=2020-12-31&document=annual", SOUP.into()),
        (&format!("accession={number}"), SOUP.into()),
        ("cik=5", other.html()),
        ("cik=5&accession=0000000006-20-000001", other.html()),
        ("cik=5", later.html()),
        ("cik=5&period_end=2020-12-31&form=10-K", format!("{} {SOUP}", filing.business[..8].join(" "))),
    ] {
        let reply = server.post(&format!("/filings?{query}"), file);
        reply.assert_type(409, "different-text");
        for words in
            ["filing 1, the 10-K of EXAMPLE 5 CORP (CIK 5)", "sentences that begin", "document=report", "replace=true"]
        {
            reply.assert_problem(409, words);
        }
    }
    sandbox.write("other.htm", other.html());
    sandbox.run(&["import", "other.htm", "--cik", "5"]).assert_fails_with("to replace that filing, --replace");
    assert_eq!(counts(&server, "5"), json!([1]));

    assert_eq!(server.upload("cik=5&period_end=2020-09-26&replace=true", SOUP), stored);
    assert_eq!((counts(&server, "5"), server.get(&format!("{stored}/original")).text), (json!([0]), SOUP.into()));
    sandbox.write("true.txt", filing.submission());
    sandbox.run(&["import", "true.txt"]).assert_fails_with("its text is not that of filing 1");
    assert!(sandbox.ok(&["import", "true.txt", "--replace"]).starts_with("0 new, 1 updated"));
    assert_eq!(counts(&server, "5"), json!([1]));
}

#[test]
fn text_is_an_annual_report_only_if_it_or_the_user_says_so() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    server.post("/filings?cik=5&period_end=2020-12-31", CLIMATE).assert_type(422, "unknown-kind");
    server.upload("cik=5&period_end=2020-12-31&form=10-K", CLIMATE);
    server.upload("cik=5&period_end=2021-12-31&document=annual", CLIMATE);
    assert_eq!(counts(&server, "5"), json!([1, 1]));
}

#[test]
fn an_excerpt_or_a_pasted_copy_leaves_the_whole_text() {
    let (sandbox, filing) = (Sandbox::new(), Filing::new(5, "2020-12-31").long("jars"));
    let server = sandbox.serve().loaded();
    let stored = server.upload("cik=5", filing.html());
    // Even a newer reader's excerpt.
    sandbox.sql("with gone as (delete from originals) update filings set reader = 0 returning ''");
    let before = server.json(&format!("{stored}/sentences"));
    let excerpt = Filing { business: filing.business[..28].into(), ..filing.clone() };
    let pasted =
        format!("{} Net sales were about the same as in the year before. Table 1. Table 2.", filing.business.join(" "));
    assert_eq!(server.upload("cik=5", excerpt.html()), stored);
    assert_eq!(server.upload("cik=5&period_end=2020-12-31", pasted), stored);
    assert_eq!(server.json(&format!("{stored}/sentences")), before);
}

#[test]
fn a_cut_or_edited_copy_leaves_the_stored_text_in_any_format_and_under_any_number() {
    let (sandbox, filing) = (Sandbox::new(), Filing::new(5, "2020-12-31").long("jars").long("lids"));
    let server = sandbox.serve().loaded();
    let facts = "cik=5&period_end=2020-12-31&form=10-K";
    let whole = format!("{} Net sales were about the same as in the year before.", filing.business.join(" "));
    let stored = server.upload(&format!("{facts}&accession=0000000005-21-000001"), &whole);
    let cut = Filing { business: filing.business[5..].into(), ..filing.clone() };
    for file in [cut.html(), whole.replace("50% by 2030", "a little, if we can, by 2050")] {
        assert_eq!(server.upload(facts, &file), stored);
        server
            .post(&format!("/filings?{facts}&accession=0000000005-21-000002"), file)
            .assert_type(409, "contradiction");
        assert_eq!((counts(&server, "5"), &server.get(&format!("{stored}/original")).text), (json!([1]), &whole));
    }
    server.upload(facts, filing.html());
    assert_eq!(server.get(&format!("{stored}/original")).text, filing.html());
}

#[test]
fn another_companys_report_is_not_taken_for_a_missing_year() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let named = |name: &str, filing: Filing| {
        let cover = format!("<p>{name}</p><p>(Exact name of registrant as specified in its charter)</p><p><b>Item 1.");
        filing.html().replace("<p><b>Item 1.", &cover)
    };
    let of_year = |year, subject| Filing::new(5, &format!("{year}-12-31")).long(subject);
    server.upload("cik=5", named("Alder Mills Inc.", of_year(2020, "jars")));
    let stranger = named("Birch Tyres Inc.", of_year(2019, "tyres").saying(&[]).long("tyres"));
    server.post("/filings?cik=5", &stranger).assert_problem(409, "the company contradicts");
    // Renamed, it says much the same. A user who gives the name knows of it.
    server.upload("cik=5", named("Cedar Glass Inc.", of_year(2021, "jars").long("lids")));
    server.upload("cik=5&company=Birch+Tyres", stranger);
}

#[test]
fn a_part_of_a_report_does_not_add_to_its_year() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    let (whole, facts) =
        (Filing::new(5, "2020-12-31").long("jars").long("lids").business, "document=report&company=Alder&year=2020");
    server.upload(facts, whole.join(" "));
    server.post(&format!("/filings?{facts}"), whole[..25].join(" ")).assert_type(409, "other-edition");
    server.upload(facts, Filing::new(5, "2020-12-31").long("tyres").business.join(" "));
}

#[test]
fn a_supplied_company_period_or_number_cannot_contradict_what_is_stored() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    // A small company can say nearly the same two years running.
    let [first, mut second] = ["2020-12-31", "2021-12-31"].map(|end| Filing::new(5, end).long("jars"));
    second.business[2] = "We opened a shop.".into();
    let number = |filing: &Filing| format!("accession={}", filing.accession.as_ref().unwrap());
    server.upload(&format!("cik=5&sic=3221&{}", number(&second)), second.html());
    server.post(&format!("/filings?cik=5&{}", number(&second)), first.html()).assert_type(409, "contradiction");
    let stored = server.upload(&format!("cik=5&{}", number(&first)), first.html());

    let coverless = Filing::new(7, "2020-12-31").long("lids").business.join(" ");
    server.upload("cik=7&form=10-K&period_end=2020-12-31", &coverless);
    for (query, file, fact) in [
        (format!("cik=5&{}", number(&second)), first.html(), "accession number"),
        (format!("cik=5&replace=true&{}", number(&second)), first.html(), "accession number"),
        ("cik=5&accession=0000000005-21-999999".into(), first.html(), "accession number"),
        (format!("cik=6&{}", number(&first)), first.html(), "company"),
        ("cik=6".into(), first.html(), "company"),
        ("cik=7&form=10-K&period_end=2019-12-31".into(), coverless, "period"),
    ] {
        let reply = server.post(&format!("/filings?{query}"), file);
        reply.assert_type(409, "contradiction");
        reply.assert_problem(409, &format!("the {fact} contradicts what is stored: filing "));
    }
    assert_eq!(pluck(&server.json("/companies")["items"], "/filings"), json!([2, 1]));

    assert_eq!(server.upload("cik=5&ticker=JAR&filed=2021-02-02", first.html()), stored);
    assert_eq!(server.json("/companies/JAR/trend")["years"][0]["filing"]["filed"], "2021-02-02");
}

#[test]
fn only_rows_of_one_manifest_make_two_imports_a_joint_filing() {
    let (sandbox, filing) = (Sandbox::new(), Filing::new(5, "2020-12-31"));
    let (server, number) = (sandbox.serve(), filing.accession.as_deref().unwrap());
    sandbox.write("in/a.htm", filing.html());
    sandbox.write("in/b.htm", filing.html());
    sandbox.ok(&["import", "in/a.htm", "--cik", "5", "--accession", number]);
    sandbox
        .run(&["import", "in/b.htm", "--cik", "6", "--accession", number])
        .assert_fails_with("the company contradicts");
    assert_eq!(pluck(&server.json("/filings/1")["companies"], "/cik"), json!([5]));

    sandbox.write("manifest.csv", format!("file,cik,accession\na.htm,5,{number}\nb.htm,6,{number}\n"));
    sandbox.ok(&["import", "in", "--manifest", "manifest.csv"]);
    assert_eq!(pluck(&server.json("/filings/1")["companies"], "/cik"), json!([5, 6]));
}

#[test]
fn a_sync_overrules_a_supplied_company_and_keeps_a_different_text() {
    let (sandbox, edgar, filings) = (Sandbox::new(), Edgar::start(), Filing::series(5, 2005..=2006));
    edgar.publish(5, &filings);
    let server = sandbox.serve().loaded();
    let number = |at: usize| filings[at].accession.as_ref().unwrap();
    let misfiled = server.upload(&format!("cik=9&accession={}", number(0)), filings[0].html());
    let soup = server.upload(&format!("cik=5&form=10-K&period_end=2006-12-31&accession={}", number(1)), SOUP);

    edgar.run(&sandbox, &["sync", "5"]).assert_fails_with("the stored filing was kept");
    assert_eq!(pluck(&server.json(&misfiled)["companies"], "/cik"), json!([5]));
    assert_eq!(server.get(&format!("{soup}/original")).text, SOUP);
}

#[test]
fn of_two_annual_reports_in_a_year_the_longer_period_counts() {
    let sandbox = Sandbox::new();
    let (seeder, transition) = (Seeder::new(&sandbox), |cik, end| Filing { form: "10-KT", ..Filing::new(cik, end) });
    seeder.add(&Filing::new(5, "2023-09-30"), 12);
    seeder.add(&transition(5, "2023-12-31"), 3);
    seeder.add(&Filing::new(6, "2022-12-31"), 12);
    seeder.add(&transition(6, "2023-10-31"), 10);
    seeder.add(&transition(6, "2023-12-31"), 2);
    // A transition report on a plain Form 10-K.
    seeder.add(&Filing::new(7, "2023-06-30"), 12);
    let short = seeder.add(&Filing::new(7, "2023-12-31"), 6);
    let server = sandbox.serve();
    server.patch(&format!("/filings/{short}"), json!({"period_start": "2023-07-01"})).json();
    assert_eq!(["5", "6", "7"].map(|company| counts(&server, company)), [json!([12]), json!([12, 10]), json!([12])]);
}
