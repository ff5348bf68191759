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
fn peers_are_the_narrowest_group_that_can_rank_the_company() {
    let market = glassmakers();
    market.add(Filing { sic: 6021, ..filing(9, 2021) }, 1);
    let rank = ["value", "percentile", "q1", "median", "q3", "n"];

    let peers = market.json("/companies/1/peers");
    assert_eq!(
        (&peers["group"]["code"], pluck(&peers["group"]["companies"], "/cik")),
        (&json!("322"), json!([2, 3, 4, 5]))
    );
    let (lone, full) = (&peers["years"][0], &peers["years"][1]);
    assert_eq!(fields_of(&full["disclosures"], &rank), json!([3.0, 37.5, 2.5, 3.5, 5.25, 4]));
    assert_eq!(fields_of(&full["per_1000_sentences"], &rank), json!([750.0, 37.5, 687.5, 775.0, 825.0, 4]));
    assert_eq!(full["by_goal"]["13"]["disclosures"], full["disclosures"]);
    assert_eq!(fields_of(&full["by_kind"]["risk"]["disclosures"], &rank), json!([0.0, null, 0.0, 0.0, 0.0, 4]));
    assert_eq!(fields_of(&lone["disclosures"], &rank), json!([7.0, null, null, null, null, 0]));
    assert!(lone["reason"].is_string() && full["reason"].is_null());

    let given = market.json("/companies/1/peers?year=2021&companies=1,2,6");
    assert_eq!(rows_of(&given["years"], &["year", "peers", "disclosures/median"]), json!([[2021, 2, 4.0]]));
    assert!(market.json("/companies/9/peers")["group"]["reason"].as_str().unwrap().contains("two other companies"));
    let rows = csv_rows(&market.server.get("/companies/1/peers?year=2021&format=csv").text);
    assert_eq!(["facet", "measure", "percentile"].map(|column| &rows[0][column]), ["all", "disclosures", "37.5"]);
}

#[test]
fn each_year_has_its_own_group_and_lists_its_peers() {
    let market = Market::new();
    // Four airlines in 2021; in 2020 only one of them, beside two broadcasters.
    let airlines = [(1, 4512, 2021, 5), (2, 4512, 2021, 2), (3, 4512, 2021, 8), (4, 4512, 2021, 0), (1, 4512, 2020, 4)];
    let broadcasters = [(5, 4833, 2020, 1), (6, 4833, 2020, 3), (5, 4833, 2021, 1)];
    for (cik, sic, year, disclosures) in airlines.into_iter().chain(broadcasters) {
        market.add(Filing { sic, ..filing(cik, year) }, disclosures);
    }
    let years = &market.json("/companies/1/peers")["years"];
    assert_eq!(rows_of(years, &["year", "group/code", "peers"]), json!([[2020, "TCE", 2], [2021, "4512", 3]]));
    assert_eq!(rows_of(&years[1]["group"]["companies"], &["cik", "disclosures"]), json!([[2, 2], [3, 8], [4, 0]]));
    assert_eq!(market.json("/companies/4/peers")["years"][0]["disclosures"]["percentile"], 0.0);
}

#[test]
fn a_screen_has_the_percentile_of_the_peers_route_however_it_is_narrowed() {
    let market = glassmakers();
    market.add(Filing { sic: 3229, ..filing(7, 2021) }, 0);
    market.add(Filing { sic: 3229, ciks: vec![8, 9], ..filing(8, 2021) }, 2);
    for query in ["year=2021", "year=latest&industry=3221", "companies=9,6", "goal=1"] {
        let rows = market.items(&format!("/screen?{query}"), &["company/cik", "year", "peer_percentile"]);
        assert!(rows.as_array().unwrap().len() > 1);
        for row in rows.as_array().unwrap() {
            let goal = if query == "goal=1" { 1 } else { 13 };
            let peers = market.json(&format!("/companies/{}/peers?year={}&goal={goal}", row[0], row[1]));
            assert_eq!(row[2], peers["years"][0]["per_1000_sentences"]["percentile"], "{query}: {row}");
            assert_eq!(row[2].is_null(), goal == 1, "{query}: {row}");
        }
    }
}

#[test]
fn a_screen_ranks_one_year_against_the_year_before_unless_asked_otherwise() {
    let market = glassmakers();
    market.add(filing(7, 1993), 50);
    market.add(filing(3, 2022), 50);
    let rows = |query| market.items(&format!("/screen?{query}"), &["company/cik", "year", "change/against"]);
    assert_eq!(fields_of(&market.json("/screen"), &["year", "against", "total"]), json!([2021, 2020, 6]));
    assert_eq!(rows("min=disclosures_change:-99"), json!([[1, 2021, 2020]]));
    assert_eq!(rows("min=disclosures_change:-99&against=latest"), json!([[1, 2021, 2020], [2, 2021, 2019]]));
    assert_eq!(rows("min=50&year=latest"), json!([[3, 2022, 2021], [7, 1993, null]]));
    // Only these two have ten disclosures.
    assert_eq!(pluck(&rows("year=latest&sort=substance_share&min=0"), "/0"), json!([3, 7]));
}

#[test]
fn a_year_is_compared_with_the_one_before_among_the_same_companies() {
    let fields =
        ["year", "mean/disclosures", "like_for_like/companies", "like_for_like/before", "like_for_like/change"];
    let years = glassmakers().items("/years?from=2019", &fields);
    assert_eq!(years, json!([[2019, 0.0, null, null, null], [2020, 7.0, null, null, null], [2021, 4.5, 1, 7.0, -4.0]]));
}

#[test]
fn a_screen_ranks_and_filters_by_measures_and_their_changes() {
    let market = glassmakers();
    let ciks = |query| pluck(&market.items(&format!("/screen?{query}"), &["company/cik"]), "/0");
    assert_eq!(ciks("limit=2"), json!([5, 6, 4, 1, 3, 2]));
    assert_eq!(ciks("order=asc&min=3&max=sentences:8"), json!([1, 3, 4, 6]));
    assert_eq!(ciks("sort=disclosures_change&against=latest&limit=1"), json!([2, 1, 3, 4, 5, 6]));
    assert_eq!(ciks("sort=disclosures_change&against=latest&order=asc&limit=1"), json!([1, 2, 3, 4, 5, 6]));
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
    let filtered = market.json("/compare?companies=1&goal=8");
    assert_eq!(pluck(&filtered["companies"][0]["moved"]["goals"], "/key"), json!(["8"]));
    market.server.get("/compare").assert_problem(400, "companies=");
}
