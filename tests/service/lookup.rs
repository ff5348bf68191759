use futures_util::TryStreamExt;
use serde_json::{Value, json};

use crate::harness::{Filing, Sandbox, Seeder, block_on, pluck};

#[test]
fn a_ticker_means_its_latest_holder_however_it_is_written() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    let listed = |cik, period_end, ticker| Filing { ticker: Some(ticker), ..Filing::new(cik, period_end) };
    seeder.add(&listed(21, "2020-12-31", "EX.B"), 1);
    assert_eq!(server.json("/companies/EX-B")["cik"], 21);

    seeder.add(&listed(12, "2023-12-31", "EX-B"), 1);
    seeder.add(&listed(12, "2019-12-31", "OLD"), 1);
    for name in ["EX.B", "ex-b", "old", "12", "0000000012"] {
        let company = json!({"id": "12", "cik": 12, "name": "Example 12 Corp.", "tickers": ["EX-B"], "sic": 3221, "division": "MF"});
        assert_eq!(server.json(&format!("/companies/{name}/trend"))["company"], company, "{name}");
    }
    for (query, ciks) in [("", json!([12, 21])), ("21", json!([21])), ("CORP 21", json!([21])), ("%25", json!([]))] {
        assert_eq!(pluck(&server.json(&format!("/companies?q={query}"))["items"], "/cik"), ciks, "{query}");
    }
    server.get("/companies/NONE").assert_problem(404, "NONE");
}

#[test]
fn pages_neither_repeat_nor_skip_while_companies_arrive() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    for cik in 2..=5 {
        seeder.add(&Filing::new(cik, "2020-12-31"), 1);
    }
    let first = server.json("/companies?limit=2");
    seeder.add(&Filing::new(1, "2020-12-31"), 1);
    let second = server.json(&format!("/companies?limit=2&cursor={}", first["next"].as_str().unwrap()));

    assert_eq!((pluck(&first["items"], "/cik"), pluck(&second["items"], "/cik")), (json!([2, 3]), json!([4, 5])));
    assert_eq!(second["next"], Value::Null);
    assert_eq!(pluck(&server.json("/goals")["items"], "/goal"), json!((1..=17).collect::<Vec<_>>()));
}

#[test]
fn csv_has_every_row_and_no_formula() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    let filing = Filing::new(1, "2020-12-31").saying(&["=SUM(A1), they said."]);
    seeder.add(&filing, 150);

    let sentences = server.get(&format!("/filings/{}/sentences?format=csv", filing.accession.unwrap()));
    let lines: Vec<_> = sentences.text.lines().collect();
    assert_eq!(sentences.headers["content-type"], "text/csv; charset=utf-8");
    assert_eq!(lines.len(), 152);
    assert_eq!(
        lines[0],
        "index,item,disclosure,score,class,pillar,kind,goals,text,section,section_label,page,theme,targets"
    );
    assert_eq!(lines[1], r#"0,1,true,0.9,EG,environment,target,13,"'=SUM(A1), they said.",business,Item 1,,,"#);

    for path in ["/companies/1/trend", "/industries/MF/trend", "/years"] {
        let text = server.get(&format!("{path}?format=csv")).text;
        let row: std::collections::HashMap<String, String> =
            csv::Reader::from_reader(text.as_bytes()).deserialize().next().unwrap().unwrap();
        assert_eq!([&row["year"], &row["by_goal_13"], &row["by_item_1A"]], ["2020", "150", "0"], "{path}");
    }
}

#[test]
fn the_store_streams_the_sentences_of_every_filing() {
    let sandbox = Sandbox::new();
    let seeder = Seeder::new(&sandbox);
    seeder.add(&Filing::new(1, "2020-12-31").saying(&["One.", "Two."]), 1);
    seeder.add(&Filing { ciks: vec![2, 3], ..Filing::new(2, "2020-12-31").saying(&["Three."]) }, 0);

    let (count, filings) = block_on(seeder.0.all_sentences()).unwrap();
    let mut texts: Vec<_> = block_on(filings.try_concat()).unwrap().into_iter().map(|sentence| sentence.text).collect();
    texts.sort();
    assert_eq!((count, texts.join(" ")), (2, "One. Three. Two.".to_owned()));
}
