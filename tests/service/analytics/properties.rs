//! What must hold of any market. A case has its own databases, so each test draws one.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use super::{Market, csv_rows, plain};
use crate::harness::{Filing, disclosure};

/// Company, year and month; then each disclosure's Item, first goal, distance to its second goal, and kind.
type Drawn = ((i64, i32, u32), Vec<(&'static str, u8, u8, &'static str)>);

const QUERIES: [&str; 5] = [
    "from=2018",
    "goal=3,13",
    "kind=risk&item=1A",
    "balanced=true&year_basis=aligned&from=2020&to=2021",
    "as_of=2021-01-01",
];

fn filings() -> impl Strategy<Value = Vec<Drawn>> {
    let one = (select(&["1", "1A", ""][..]), 1..=17_u8, 0..3_u8, select(&["risk", "action", "target"][..]));
    let key = (1..=9_i64, 2019..=2021, select(&[6, 9, 12][..]));
    prop::collection::btree_map(key, prop::collection::vec(one, 0..12), 30..40).prop_map(Vec::from_iter)
}

fn market(filings: &[Drawn]) -> Market {
    let market = Market::new();
    for &((cik, year, month), ref disclosures) in filings {
        let scored = disclosures.iter().map(|&(item, goal, distance, kind)| {
            disclosure(item, &[goal, (goal + distance - 1) % 17 + 1][..1 + usize::from(distance > 0)], kind)
        });
        let filing = Filing {
            sic: if cik % 3 == 0 { 6021 } else { 3221 },
            public_float: Some(1e6 * f64::from(month + cik as u32 % 4)),
            ..Filing::new(cik, &format!("{year}-{month:02}-30"))
        };
        market.add_scored(filing, scored.chain([plain("1")]).collect());
    }
    market
}

fn sum<'a>(values: impl IntoIterator<Item = &'a Value>) -> u64 {
    values.into_iter().map(|value| value.as_u64().unwrap()).sum()
}

/// Ids, which a cursor holds too, are the one thing that depends on the order of import.
fn without_ids(body: &str) -> String {
    regex::Regex::new(r#""(filing_)?id":\d+|"next":"\w+""#).unwrap().replace_all(body, "").into()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn parts_sum_to_totals_and_every_count_leads_to_its_sentences(filings in filings()) {
        let market = market(&filings);
        for query in QUERIES {
            let totals = ["years", "industries"].map(|route| {
                let body = market.json(&format!("/{route}?{query}"));
                let rows = body["items"].as_array().unwrap();
                for (row, facet) in rows.iter().flat_map(|row| ["by_class", "by_pillar", "by_kind", "by_item"].map(|facet| (row, facet))) {
                    assert_eq!(sum(row[facet].as_object().unwrap().values()), row["disclosures"]);
                }
                sum(rows.iter().map(|row| &row["disclosures"]))
            });
            let export = |table| csv_rows(&market.server.get(&format!("/export/{table}?{query}")).text);
            let in_panel: u64 = export("panel").iter().map(|row| row["disclosures"].parse::<u64>().unwrap()).sum();
            let listed = market.items(&format!("/disclosures?{query}&limit=37"), &[]).as_array().unwrap().len() as u64;
            let stated = market.json(&format!("/disclosures?{query}"))["total"].as_u64().unwrap();
            prop_assert!(listed > 0, "{}", query);
            prop_assert_eq!([totals[0], totals[1], in_panel, export("disclosures").len() as u64, stated], [listed; 5], "{}", query);
        }
    }

    #[test]
    fn the_order_of_import_does_not_matter(
        (filings, shuffled) in filings().prop_flat_map(|filings| (Just(filings.clone()), Just(filings).prop_shuffle()))
    ) {
        let markets = [market(&filings), market(&shuffled)];
        let routes = [
            "years?", "industries?", "size/trend?share=0.3&", "size/correlation?", "screen?", "disclosures?",
            "companies/1/peers?", "companies/1/map?", "compare?companies=2,1&",
        ];
        for (route, query) in routes.into_iter().flat_map(|route| QUERIES.map(|query| (route, query))) {
            if query.contains("balanced") && (route.contains("map") || route.contains("compare")) {
                continue;
            }
            let [mut first, mut second] = markets.each_ref().map(|market| market.json(&format!("/{route}{query}")));
            // It depends on whether the server has loaded its own model yet.
            (first["pending"], second["pending"]) = (Value::Null, Value::Null);
            prop_assert_eq!(without_ids(&first.to_string()), without_ids(&second.to_string()));
        }
    }
}
