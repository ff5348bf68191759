use serde_json::json;

use super::{Market, fields_of, filing, rows_of};
use crate::harness::Filing;

#[test]
fn size_groups_are_chosen_once_at_the_latest_value_or_each_year() {
    let market = Market::new();
    for (cik, floats) in [(1, [9e9, 1e6]), (2, [2e6, 2e6]), (3, [3e6, 3e6]), (4, [1e6, 9e9]), (5, [0.0, 0.0])] {
        for (year, float) in (2020..).zip(floats) {
            market.add(Filing { public_float: Some(float), ..filing(cik, year) }, cik as usize);
        }
    }
    let fields = ["year", "ranked", "top/companies", "top/mean/disclosures", "bottom/mean/disclosures"];
    let years = |query| rows_of(&market.json(&format!("/size/trend?{query}"))["years"], &fields);
    assert_eq!(years("share=0.25"), json!([[2020, 4, [4], 4.0, 1.0], [2021, 4, [4], 4.0, 1.0]]));
    assert_eq!(years("share=0.25&groups=yearly"), json!([[2020, 4, [1], 1.0, 4.0], [2021, 4, [4], 4.0, 1.0]]));
    assert_eq!(years("share=0.5&as_of=2021-12-31"), json!([[2020, 4, [1, 3], 2.0, 3.0]]));

    let too_few = market.json("/size/trend");
    assert_eq!(too_few["market_values"], json!({"public_float": 4, "user": 0, "missing": 1}));
    assert_eq!(
        fields_of(&too_few["years"][0], &["top", "reason"]),
        json!([null, "a share of 0.05 needs 20 companies with a market value, and there are 4"])
    );
    market.put_values("company,date,value\n5,2022-09-30,1e12").json();
    assert_eq!(years("share=0.2")[0], json!([2020, 5, [5], 5.0, 1.0]));
    assert_eq!(years("share=0.25&as_of=2022-09-29")[0], json!([2020, 4, [4], 4.0, 1.0]));
    market.server.get("/size/trend?share=5").assert_problem(400, "5% is 0.05");
}

#[test]
fn the_correlation_is_with_the_logarithm_and_needs_three_companies() {
    let market = Market::new();
    for (cik, sic, disclosures) in [(1, 3221, 1), (2, 3221, 3), (3, 3221, 2), (4, 6021, 4)] {
        market.add(Filing { sic, public_float: Some(10_f64.powi(5 + cik as i32)), ..filing(cik, 2020) }, disclosures);
    }
    market.add(filing(1, 2021), 1);

    let body = market.json("/size/correlation");
    assert_eq!(body["year"], 2020);
    // With four points p is 1 - |r|, and with three it is 1 - asin(|r|) / (pi / 2).
    for (found, [r, p]) in [(&body["overall"], [0.8, 0.2]), (&body["divisions"][0], [0.5, 2.0 / 3.0])] {
        assert!((found["r"].as_f64().unwrap() - r).abs() < 1e-9 && (found["p"].as_f64().unwrap() - p).abs() < 1e-9);
    }
    assert_eq!(
        fields_of(&body["divisions"][1], &["division", "n", "r", "reason"]),
        json!(["FIR", 1, null, "fewer than 3 companies have a market value"])
    );
    assert_eq!(fields_of(&body["points"][3], &["cik", "disclosures", "market_value/value"]), json!([4, 4, 1e9]));
    assert_eq!(market.json("/size/correlation?year=2021")["market_values"]["missing"], 1);
    assert!(market.json("/size/correlation?goal=1")["overall"]["reason"].as_str().unwrap().contains("all the same"));
}
