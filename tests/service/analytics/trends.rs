use serde_json::json;

use super::{Market, csv_rows, fields_of, filing};
use crate::harness::{Filing, disclosure};

#[test]
fn a_balanced_trend_keeps_only_the_companies_of_every_year() {
    let market = Market::new();
    for (cik, year, disclosures) in [(1, 2020, 2), (1, 2021, 3), (1, 2022, 6), (2, 2021, 9), (2, 2022, 10)] {
        market.add(filing(cik, year), disclosures);
    }
    let years =
        |query| market.items(&format!("/years?{query}"), &["year", "mean/disclosures", "normalised/by_class/EG"]);
    assert_eq!(years("limit=1"), json!([[2020, 2.0, 0.0], [2021, 6.0, 4.0 / 6.0], [2022, 8.0, 1.0]]));
    assert_eq!(years("balanced=true"), json!([[2020, 2.0, 0.0], [2021, 3.0, 0.25], [2022, 6.0, 1.0]]));
    assert_eq!(years("balanced=true&from=2021"), json!([[2021, 6.0, 0.0], [2022, 8.0, 1.0]]));
    assert_eq!(years("to=2020"), json!([[2020, 2.0, null]]));
    assert!(market.json("/years?to=2020")["items"][0]["normalised"]["reason"].is_string());
    assert_eq!(market.json("/industries/MF/trend?balanced=true")["industry"]["companies"], 1);

    let year = |query| fields_of(&market.json(&format!("/years/2021?{query}")), &["filings", "disclosures"]);
    assert_eq!([year(""), year("balanced=true"), year("companies=2")], [json!([2, 12]), json!([1, 3]), json!([1, 9])]);
    market.server.get("/years/2019").assert_problem(404, "2019");
    market.server.get("/years?companies=1,NOPE").assert_problem(404, "NOPE");
}

#[test]
fn each_industry_has_its_share_of_each_class() {
    let market = Market::new();
    let (climate, health) = (disclosure("1", &[13], "risk"), disclosure("1", &[3], "action"));
    market.add_scored(Filing { sic: 1311, ..filing(1, 2020) }, vec![climate.clone(); 3]);
    market.add_scored(filing(2, 2020), vec![climate, health.clone()]);
    market.add_scored(Filing { sic: 100, ..filing(3, 2021) }, vec![health; 4]);

    let fields = ["code", "share/by_class/EG", "share/by_class/S", "share/by_class/G", "normalised/disclosures"];
    assert_eq!(
        market.items("/industries?limit=1", &fields),
        json!([["AGR", 0.0, 0.8, null, 1.0], ["MN", 0.75, 0.0, null, 0.5], ["MF", 0.25, 0.2, null, 0.0]])
    );
    assert_eq!(market.items("/industries?digits=2&limit=1", &["code"]), json!([["01"], ["13"], ["32"]]));
    assert_eq!(market.items("/industries?year=2020", &["code", "substance_share"]), json!([["MN", 0.0], ["MF", 0.5]]));
    assert_eq!(csv_rows(&market.server.get("/industries?format=csv").text)[1]["share_by_class_EG"], "0.75");
    market.server.get("/industries?digits=5").assert_problem(400, "2, 3 or 4");
}

#[test]
fn a_joint_filing_counts_once_among_named_companies_and_all_filings_are_listed() {
    let market = Market::new();
    market.add(Filing { ciks: vec![7, 2, 3], ..filing(7, 2020) }, 3);
    market.add(Filing { form: "10-K/A", ..filing(2, 2020).filed("2021-06-01") }, 1);

    for (companies, owner) in [("2,7", 7), ("3,2,2", 2), ("3", 3)] {
        let found = market.items(&format!("/disclosures?companies={companies}"), &["company/cik"]);
        assert_eq!(found, json!([[owner], [owner], [owner]]), "{companies}");
    }
    let listed = |query| market.items(&format!("/companies/2/filings?{query}"), &["form", "counted", "disclosures"]);
    assert_eq!(listed("limit=1"), json!([["10-K/A", false, 1], ["10-K", true, 3]]));
    assert_eq!(listed("as_of=2021-05-31"), json!([["10-K", true, 3]]));
}

#[test]
fn every_analysis_of_an_empty_database_answers_in_both_formats() {
    let market = Market::new();
    for route in ["industries?", "size/trend?", "size/correlation?", "screen?", "disclosures?", "search?q=water&"] {
        assert_eq!(market.json(&format!("/{route}method=paper"))["models"], json!([]), "{route}");
        assert_eq!(market.server.get(&format!("/{route}format=csv")).status, 200, "{route}");
    }
    assert_eq!(market.server.get("/export/panel").text.lines().count(), 1);
}
