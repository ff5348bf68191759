use serde_json::json;

use super::{Market, csv_rows, fields_of, filing, plain, rows_of};
use crate::harness::{Filing, disclosure, pluck};

/// Company 1 shares three digits with four others, and has 3 disclosures to their 1, 3, 4 and 9.
fn glassmakers() -> Market {
    let market = Market::new();
    for (cik, sic, disclosures) in [(1, 3221, 3), (2, 3221, 1), (3, 3229, 3), (4, 3229, 4), (5, 3220, 9), (6, 3241, 7)]
    {
        market.add(Filing { sic, ..filing(cik, 2021) }, disclosures);
    }
    market.add(filing(1, 2020), 7);
    market.add(filing(2, 2019), 0);
    market
}

#[test]
fn peers_are_the_narrowest_group_of_five_and_the_same_in_all_years() {
    let market = glassmakers();
    market.add(Filing { sic: 6021, ..filing(9, 2021) }, 1);
    let standing = ["value", "percentile", "q1", "median", "q3", "n"];

    let peers = market.json("/companies/1/peers");
    assert_eq!(
        (&peers["group"]["code"], pluck(&peers["group"]["companies"], "/cik")),
        (&json!("322"), json!([2, 3, 4, 5]))
    );
    let (lone, full) = (&peers["years"][0], &peers["years"][1]);
    assert_eq!(fields_of(&full["disclosures"], &standing), json!([3.0, 37.5, 2.5, 3.5, 5.25, 4]));
    assert_eq!(fields_of(&full["per_1000_sentences"], &standing), json!([750.0, 37.5, 687.5, 775.0, 825.0, 4]));
    assert_eq!(full["by_goal"]["13"]["disclosures"], full["disclosures"]);
    assert_eq!(fields_of(&full["by_kind"]["risk"]["disclosures"], &standing), json!([0.0, 50.0, 0.0, 0.0, 0.0, 4]));
    assert_eq!(fields_of(&lone["disclosures"], &standing), json!([7.0, null, null, null, null, 0]));
    assert!(lone["reason"].is_string() && full["reason"].is_null());

    let given = market.json("/companies/1/peers?year=2021&companies=1,2,6");
    assert_eq!(rows_of(&given["years"], &["year", "peers", "disclosures/median"]), json!([[2021, 2, 4.0]]));
    assert!(market.json("/companies/9/peers")["group"]["reason"].as_str().unwrap().contains("five companies"));
    let rows = csv_rows(&market.server.get("/companies/1/peers?year=2021&format=csv").text);
    assert_eq!(["facet", "measure", "percentile"].map(|column| &rows[0][column]), ["all", "disclosures", "37.5"]);
}

#[test]
fn a_screen_ranks_and_filters_by_measures_and_their_changes() {
    let market = glassmakers();
    let ciks = |query| pluck(&market.items(&format!("/screen?{query}"), &["company/cik"]), "/0");
    assert_eq!(ciks("limit=2"), json!([5, 6, 4, 1, 3, 2]));
    assert_eq!(ciks("order=asc&min=3&max=sentences:8"), json!([1, 3, 4, 6]));
    assert_eq!(ciks("sort=disclosures_change&limit=1"), json!([2, 1, 3, 4, 5, 6]));
    assert_eq!(ciks("sort=disclosures_change&order=asc&limit=1"), json!([1, 2, 3, 4, 5, 6]));
    assert_eq!(ciks("min=disclosures_change:-9&against=2019"), json!([2]));
    assert_eq!(
        (ciks("year=2020"), ciks("as_of=2020-12-31"), ciks("industry=324")),
        (json!([1]), json!([2]), json!([6]))
    );

    let fields =
        ["rank", "year", "peer_percentile", "change/against", "change/disclosures", "change/per_1000_sentences"];
    assert_eq!(market.items("/screen?year=2021", &fields)[3], json!([4, 2021, 37.5, 2020, -4, -125.0]));
    assert_eq!(csv_rows(&market.server.get("/screen?format=csv").text)[3]["change_disclosures"], "-4");
    for (query, cause) in [
        ("sort=size", "per_1000_sentences"),
        ("min=sentences:many", "not a bound"),
        ("year=2020&against=2021", "before"),
        ("method=paper&sort=substance_share", "no kinds"),
    ] {
        market.server.get(&format!("/screen?{query}")).assert_problem(400, cause);
    }
}

#[test]
fn a_comparison_names_the_goals_and_items_that_moved_most() {
    let market = Market::new();
    let (water, work) = (disclosure("1A", &[6], "risk"), disclosure("1", &[8, 5], "action"));
    market.add_scored(filing(1, 2019), vec![water.clone(), water.clone(), water.clone(), work.clone()]);
    market.add_scored(filing(1, 2020), vec![plain("1")]);
    market.add_scored(filing(1, 2021), vec![work.clone(), work]);
    market.add_scored(Filing { ticker: Some("TWO"), ..filing(2, 2021) }, vec![water]);

    let companies = &market.json("/compare?companies=two,1")["companies"];
    assert_eq!(
        rows_of(companies, &["company/cik", "moved/from", "moved/to"]),
        json!([[2, null, null], [1, 2019, 2021]])
    );
    assert_eq!(rows_of(&companies[1]["moved"]["goals"], &["key", "change"]), json!([["6", -3], ["5", 1], ["8", 1]]));
    assert_eq!(
        rows_of(&companies[1]["moved"]["items"], &["key", "before", "after"]),
        json!([["1A", 3, 0], ["1", 1, 2]])
    );
    assert_eq!(pluck(&companies[1]["years"], "/substance_share"), json!([0.25, null, 1.0]));
    assert_eq!(csv_rows(&market.server.get("/compare?companies=2,1&format=csv").text).len(), 4);
    market.server.get("/compare").assert_problem(400, "companies=");
}
