use serde_json::json;

use super::{Market, csv_rows, fields_of, filing, plain, rows_of};
use crate::harness::{Filing, disclosure};

#[test]
fn a_disclosure_comes_with_its_neighbours_its_source_and_its_place_on_the_map() {
    let market = Market::new();
    let scored = vec![disclosure("1", &[6], "risk"), plain("1"), disclosure("1A", &[13, 7], "target"), plain("7")];
    market.add_scored(filing(1, 2020).saying(&["Zero.", "One.", "Two.", "Three."]), scored);
    market.add(Filing { accession: None, ..filing(1, 2021) }.saying(&["=1+1"]), 1);

    let page = market.json("/companies/1/disclosures?goal=7");
    assert_eq!(page["total"], 1);
    assert_eq!(
        fields_of(
            &page["items"][0],
            &["year", "index", "item", "score", "kind", "goals/1/goal", "before", "text", "after"]
        ),
        json!([2020, 2, "1A", 0.9, "target", 7, ["One."], "Two.", ["Three."]])
    );
    assert_eq!(
        market.items("/companies/1/disclosures?index=0&context=2&limit=1", &["before", "after", "filing/url"]),
        json!([
            [[], ["=1+1"], "https://www.sec.gov/cgi-bin/browse-edgar?action=getcompany&CIK=1&type=10-K"],
            [
                [],
                ["One.", "Two."],
                "https://www.sec.gov/Archives/edgar/data/1/000000000121000301/0000000001-21-000301-index.htm"
            ],
        ])
    );
    assert_eq!(csv_rows(&market.server.get("/companies/1/disclosures?year=2021&format=csv").text)[0]["text"], "'=1+1");

    let year = &market.json("/companies/1/map")["years"][0];
    assert_eq!(fields_of(year, &["year", "sentences", "disclosures"]), json!([2020, 4, 2]));
    assert_eq!(rows_of(&year["marks"], &["index", "class", "goals"]), json!([[0, "ES", [6]], [2, "EG", [13, 7]]]));
    assert_eq!(rows_of(&market.json("/companies/1/map?kind=risk")["years"], &["disclosures"]), json!([[1], [0]]));
}

#[test]
fn a_search_finds_inflections_and_phrases_and_marks_them_in_characters() {
    let market = Market::new();
    let texts = [
        "Our café’s <b>emission</b> is net-zero & falling.",
        "We aim for net zero emissions.",
        "Net water use was not zero.",
        "Air/water permits apply.",
    ];
    let scored = ["result", "target", "result", "risk"].map(|kind| disclosure("1", &[13], kind));
    market.add_scored(filing(1, 2020).saying(&texts), scored.into());
    market.add(Filing { form: "10-K/A", ..filing(1, 2020).filed("2021-06-01") }.saying(&texts), 4);

    for (query, indexes) in [
        ("emissions", json!([[0], [1]])),
        ("%22net+zero%22", json!([[0], [1]])),
        ("“net-zero”", json!([[0], [1]])),
        ("net+zero+-water&limit=1", json!([[0], [1]])),
        ("water", json!([[2], [3]])),
        ("permit+or+aims", json!([[1], [3]])),
        ("zero&kind=result", json!([[0], [2]])),
        ("zero&as_of=2020-12-31", json!([])),
        ("it's+(50%25)+%26+:*", json!([])),
    ] {
        assert_eq!(market.items(&format!("/search?q={query}"), &["index"]), indexes, "{query}");
    }
    let hit = &market.json("/search?q=emissions+zero")["items"][0];
    assert_eq!(hit["text"], texts[0]);
    assert_eq!(hit["highlights"], json!([{"start": 14, "end": 22}, {"start": 34, "end": 38}]));

    for (query, cause) in [("", "q=water"), ("q=the", "no word"), ("q=a%00b", "text"), ("q=air&context=11", "0 to 10")]
    {
        market.server.get(&format!("/search?{query}")).assert_problem(400, cause);
    }
}

#[test]
fn pages_run_on_through_many_filings_in_order_for_common_and_rare_words() {
    let market = Market::new();
    let (mut common, mut rare) = (Vec::new(), Vec::new());
    for (year, cik) in [2021, 2020].into_iter().flat_map(|year| (1..=25).map(move |cik| (year, cik))) {
        let mut texts = vec!["We plant trees."; 60];
        if cik % 8 == 0 {
            texts[1] = "We save wetlands.";
            common.push(json!([year, cik, 1]));
        }
        if year == 2020 && cik > 23 {
            texts[2] = "We save mangroves.";
            rare.push(json!([year, cik, 2]));
        }
        market.add(filing(cik, year).saying(&texts), 60);
    }
    for (limit, (word, expected)) in
        [1, 4, 100].into_iter().flat_map(|limit| [(limit, ("wetland", &common)), (limit, ("mangrove", &rare))])
    {
        let found = market.items(&format!("/search?q={word}&limit={limit}"), &["year", "company/cik", "index"]);
        assert_eq!(found, json!(expected), "{word} {limit}");
    }
}

/// Copies filing 1, with its scores, to 2,100 more companies.
const COPIES: &str = "
    with filing as (
             insert into filings overriding system value
             select (jsonb_populate_record(f, jsonb_build_object('id', n, 'accession', null))).*
             from filings f, generate_series(1001, 3100) n where id = 1
             returning id),
         registrant as (insert into registrants (filing_id, company, position, tickers) select id, id, 0, '{}' from filing),
         company as (insert into companies select id, number from filing, revision),
         scoring as (insert into scorings select id, method, model, counts, scores, serial, counting from filing, scorings where filing_id = 1)
    insert into disclosures (filing_id, index, score, method, class, pillar, goals, text)
    select id, index, score, method, class, pillar, goals, case when id % 1000 = 0 then 'We save mangroves.' else text end
    from filing, disclosures where filing_id = 1
    returning ''";

#[test]
fn a_rare_word_that_is_looked_up_in_all_filings_at_once_is_found_only_in_those_that_count() {
    let market = Market::new();
    let (common, rare) = (["We plant trees."], ["We save mangroves."]);
    market.add(filing(1, 2020).saying(&common), 1);
    market.add(Filing { form: "10-K/A", ..filing(1, 2020).filed("2021-06-01") }.saying(&rare), 1);
    market.add(filing(2, 2019).saying(&rare), 1);
    market.add(filing(2, 2022).saying(&rare), 1);
    // Enough rows with no match to show that the word is rare.
    (3..35).for_each(|cik| market.add(filing(cik, 2021).saying(&common), 60));
    market.sandbox.sql(COPIES);
    // A server reloads once the revision has risen.
    market.sandbox.sql("with next as (update revision set number = number + 1 returning number) update companies set revision = number from next returning ''");

    let find = |query: &str| market.items(&format!("/search?q=mangrove&{query}"), &["year", "company/cik"]);
    for limit in [1, 100] {
        assert_eq!(find(&format!("limit={limit}")), json!([[2022, 2], [2020, 2000], [2020, 3000], [2019, 2]]));
    }
    assert_eq!(find("from=2020&to=2021"), json!([[2020, 2000], [2020, 3000]]));
}
