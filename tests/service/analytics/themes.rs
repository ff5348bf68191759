use sdglens::domain::{MethodName, Theme};
use serde_json::json;

use super::{Market, csv_rows, fields_of, filing};
use crate::harness::{disclosure, model, on_theme};

/// Three companies in 2022, and the first in 2021 too.
fn market() -> Market {
    use Theme::{BusinessEthics, EsgOversight, Privacy, Waste};
    let market = Market::new();
    for (cik, year, themes) in [
        (1, 2021, &[Waste][..]),
        (1, 2022, &[Privacy, Privacy, BusinessEthics, EsgOversight, Waste]),
        (2, 2022, &[Privacy]),
        (3, 2022, &[Waste]),
    ] {
        market.add_scored(filing(cik, year), themes.iter().copied().map(on_theme).collect());
    }
    market
}

#[test]
fn the_pillar_follows_from_the_theme() {
    let market = market();
    let year = &market.json("/companies/1/trend")["years"][1];
    assert_eq!(year["by_pillar"], json!({"environment": 1, "social": 2, "governance": 2}));
    assert_eq!(fields_of(year, &["by_theme/privacy", "by_theme/waste", "by_goal/16"]), json!([2, 1, 3]));
    assert_eq!(
        market.items("/disclosures?pillar=governance", &["theme"]),
        json!([["business_ethics"], ["esg_oversight"]])
    );
    let themes = market.json("/themes")["items"].take();
    let privacy = themes.as_array().unwrap().iter().find(|one| one["theme"] == "privacy").unwrap();
    assert_eq!(fields_of(privacy, &["goal", "pillar", "un_targets"]), json!([16, "social", ["16.10"]]));
}

#[test]
fn a_theme_filters_and_splits_every_analysis() {
    let market = market();
    assert_eq!(market.json("/years/2022?theme=privacy,waste")["disclosures"], 5);
    assert_eq!(
        market.items("/screen?theme=Privacy", &["company/id", "disclosures"]),
        json!([["1", 2], ["2", 1], ["3", 0]])
    );
    assert_eq!(market.items("/search?q=emissions&theme=privacy", &["company/id"]), json!([["1"]]));
    let moved = &market.json("/compare?companies=1")["companies"][0]["moved"]["themes"][0];
    assert_eq!(*moved, json!({"key": "privacy", "before": 0, "after": 2, "change": 2}));
    let peers = market.json("/companies/1/peers");
    assert_eq!(peers["years"][1]["by_theme"]["privacy"]["disclosures"]["value"], 2.0, "{peers}");

    let column = |path: &str, name: &str| {
        Vec::from_iter(csv_rows(&market.server.get(path).text).into_iter().map(|mut row| row.remove(name).unwrap()))
    };
    assert_eq!(column("/export/panel", "by_theme_privacy"), ["0", "2", "1", "0"]);
    assert_eq!(column("/export/disclosures?companies=2,3", "theme"), ["privacy", "waste"]);
    market.server.get("/years?theme=secrecy").assert_problem(400, "privacy");
}

#[test]
fn under_paper_the_theme_is_unknown_and_the_pillar_is_the_goals() {
    let market = Market::new();
    market.seeder.add_scored(
        &filing(1, 2022),
        model(MethodName::Paper, "published"),
        vec![disclosure("1", &[16], "none")],
    );
    assert_eq!(market.items("/disclosures?method=paper", &["theme", "pillar"]), json!([[null, "governance"]]));
    market.server.get("/years?method=paper&theme=privacy").assert_problem(400, "theme");
}
