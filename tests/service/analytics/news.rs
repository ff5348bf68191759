//! Targets and changes over many companies, which come from stored histories.

use reqwest::Method;
use sdglens::domain::{Pledge, Topic};
use serde_json::json;

use super::{Market, csv_rows, filing};
use crate::harness::{Filing, disclosure, pledge};

pub fn emissions(value: f64) -> Pledge {
    pledge(Topic::Emissions, "emissions", value, 2030)
}

pub fn women() -> Pledge {
    pledge(Topic::Diversity, "women in senior management", 25.0, 2028)
}

pub fn net_zero() -> Pledge {
    pledge(Topic::NetZero, "emissions", 100.0, 2050)
}

impl Market {
    pub fn add_pledges(&self, filing: Filing, pledges: &[Pledge]) {
        let score = |pledge: &Pledge| {
            let (item, mut score) = disclosure("1", &[if pledge.topic == Topic::Diversity { 5 } else { 13 }], "target");
            score.targets.push(pledge.clone());
            (item, score)
        };
        let texts: Vec<_> = pledges.iter().map(|pledge| &*pledge.text).collect();
        self.add_scored(filing.saying(&texts), pledges.iter().map(score).collect());
    }
}

/// In 2023 the first company lowers a figure, and the second drops a pledge. The third skips 2022.
fn market() -> Market {
    let market = Market::new();
    market.add_pledges(filing(1, 2022), &[emissions(50.0), net_zero()]);
    market.add_pledges(filing(1, 2023), &[emissions(30.0), net_zero()]);
    market.add_pledges(Filing { sic: 4512, ..filing(2, 2022) }, &[women(), net_zero()]);
    market.add_pledges(Filing { sic: 4512, ..filing(2, 2023) }, &[net_zero()]);
    market.add_pledges(filing(3, 2021), &[emissions(10.0)]);
    market.add_pledges(filing(3, 2023), &[emissions(10.0), women()]);
    market
}

#[test]
fn retreats_come_first_and_the_gravest_first_among_them() {
    let market = market();
    let targets = |query: &str| market.items(&format!("/targets?limit=1&{query}"), &["company/id", "title", "retreat"]);
    let retreats = json!([
        ["2", "Women in senior management: 25% by 2028", "no_longer_stated"],
        ["1", "Emissions: 30% by 2030", "lower_figure"],
    ]);
    assert_eq!(targets("retreat=true"), retreats);
    assert_eq!(targets("").as_array().unwrap()[..2], retreats.as_array().unwrap()[..]);
    assert_eq!(targets("retreat=lower_figure"), json!([retreats[1]]));
    for query in
        ["status=not_restated", "retreat=true&industry=4512", "retreat=true&goal=5", "companies=2&topic=diversity"]
    {
        assert_eq!(targets(query), json!([retreats[0]]), "{query}");
    }
    assert_eq!(market.items("/targets?interim=absent", &["company/id", "topic"]), json!([["2", "net_zero"]]));
    assert_eq!(
        targets("new=true"),
        json!([]),
        "the third company may have added its target in the year that is missing"
    );
    market.add_pledges(filing(3, 2022), &[emissions(10.0)]);
    assert_eq!(targets("new=true&year=2023"), json!([["3", "Women in senior management: 25% by 2028", null]]));
    market.server.get("/targets?retreat=sometimes").assert_problem(400, "lower_figure");
}

#[test]
fn the_market_has_the_companys_own_rows_and_neither_sees_past_as_of() {
    let market = market();
    for query in ["", "as_of=2023-12-31", "to=2022"] {
        let fields = ["id", "key", "status", "retreat", "years"];
        let own = market.items(&format!("/companies/1/targets?{query}"), &fields);
        assert_eq!(market.items(&format!("/targets?companies=1&{query}"), &fields), own, "{query}");
    }
    assert_eq!(market.json("/targets?retreat=true&as_of=2023-12-31")["total"], 0);
    assert_eq!(market.json("/changes?as_of=2023-12-31")["items"], json!([]));
}

#[test]
fn a_key_outlasts_new_filings_and_other_ranges() {
    let market = market();
    let keys = |query: &str| market.items(&format!("/companies/1/targets?topic=emissions&{query}"), &["key"]);
    let first = keys("");
    market.add_pledges(filing(1, 2021), &[women(), emissions(60.0)]);
    assert_eq!([keys(""), keys("from=2023")], [first.clone(), first]);
}

#[test]
fn changes_are_listed_over_companies_and_say_if_the_years_are_apart() {
    let market = market();
    let changes =
        |query: &str| market.items(&format!("/changes?limit=1&{query}"), &["company/id", "status", "consecutive"]);
    assert_eq!(changes(""), json!([["1", "reworded", true], ["2", "removed", true], ["3", "added", false]]));
    assert_eq!(changes("status=removed&goal=5&year=2023"), json!([["2", "removed", true]]));
    assert_eq!(changes("retreat=lower_figure"), json!([["1", "reworded", true]]));
    assert_eq!(changes("consecutive=false"), json!([["3", "added", false]]));
    assert_eq!(market.json("/changes?status=removed")["items"][0]["before"]["text"], women().text);
    market.server.get("/changes?status=unchanged").assert_problem(400, "one company at a time");
}

#[test]
fn the_panel_the_screen_and_the_exports_agree_with_the_lists() {
    let market = market();
    let columns = |path: &str, names: &[&str]| {
        let rows = csv_rows(&market.server.get(path).text).into_iter();
        Vec::from_iter(rows.map(|row| Vec::from_iter(names.iter().map(|&name| &*row[name])).join(",")))
    };
    let counts = ["added", "removed", "reworded", "targets", "retreats"];
    assert_eq!(columns("/export/panel?from=2023", &counts), ["0,0,1,2,1", "0,1,0,1,1", ",,,2,0"]);
    assert_eq!(
        market.items("/screen?sort=removed&companies=1,2", &["company/id", "removed"]),
        json!([["2", 1], ["1", 0]])
    );
    let retreats = columns("/export/targets?retreat=true", &["year", "retreat"]);
    assert_eq!(retreats, ["2023,lower_figure", "2023,no_longer_stated"]);
    assert_eq!(columns("/export/changes", &["status"]), ["reworded", "removed", "added"]);
    assert_eq!(market.sandbox.ok(&["export", "changes"]), market.server.get("/export/changes").text);
}

#[test]
fn a_deleted_filing_leaves_no_word_in_a_history() {
    let market = market();
    assert_eq!(market.json("/targets?retreat=true")["total"], 2);
    assert_eq!(market.server.send(Method::DELETE, "/filings/3", &[], "").status, 204);
    assert!(market.sandbox.sql("select company from quotes where filing_id = 3").is_empty());
    assert_eq!(market.json("/targets?retreat=true")["total"], 1);
}
