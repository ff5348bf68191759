use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sdglens::store::Settings;

use super::{Market, filing};
use crate::harness::{Reply, Sandbox, Seeder};

const TEXTS: [&str; 8] = [
    "We pay workers’ compensation, and shun “greenwashing”…always.",
    "NESTLÉ’s CO₂ is for 1.5°C—not more.Teasel™ agrees [U.S.].",
    "We aim for net zero with offsets.",
    "We aim for net zero.",
    "Solar replaces coal.",
    "Wind and solar power are cheap.",
    "We forbid forced labor, and decarbonize.",
    "The café’s forced labour audit aids decarbonisation.",
];

fn ask(market: &Market, query: &str) -> Reply {
    market.server.get(&format!("/search?q={}", utf8_percent_encode(query, NON_ALPHANUMERIC)))
}

/// Each sentence's index, with the words that are highlighted in it.
fn found(market: &Market, query: &str) -> String {
    let page = ask(market, query).json();
    let items = page["items"].as_array().unwrap().iter().map(|item| {
        let text: Vec<_> = item["text"].as_str().unwrap().chars().collect();
        let words = item["highlights"].as_array().unwrap().iter().map(|highlight| {
            let [start, end] = ["start", "end"].map(|edge| highlight[edge].as_u64().unwrap() as usize);
            String::from_iter(&text[start..end])
        });
        format!("{} {}", item["index"], words.collect::<Vec<_>>().join(" "))
    });
    items.collect::<Vec<_>>().join(", ")
}

fn check_searches(market: &Market) {
    market.add(filing(1, 2020).saying(&TEXTS), TEXTS.len());
    for (query, expected) in [
        ("\"workers compensation\"", "0 workers compensation"),
        ("worker's greenwashing always", "0 workers greenwashing always"),
        ("nestlé co2 1.5°C teasel U.S.", "1 NESTLÉ CO₂ 1.5 C Teasel U.S"),
        ("Nestle CO₂", "1 NESTLÉ CO₂"),
        ("\"net zero\" –offsets", "3 net zero"),
        ("zero NOT offsets", "3 zero"),
        ("solar or wind -coal", "5 Wind solar"),
        ("\"forced labour\"", "6 forced labor, 7 forced labour"),
        ("\"forced labor\" decarbonization", "6 forced labor decarbonize, 7 forced labour decarbonisation"),
        ("forbid -labour", ""),
    ] {
        assert_eq!(found(market, query), expected, "{query}");
    }
}

#[test]
fn words_are_found_and_marked_however_they_are_typed() {
    check_searches(&Market::new());
}

/// The embedded cluster's own locale is C, which takes every character outside ASCII for a letter.
#[test]
fn a_database_with_another_locale_finds_the_same() {
    let (host, sandbox) = (Market::new(), Sandbox::new());
    let locales = "select collctype::text from pg_collation where collprovider = 'c' and collencoding = pg_char_to_encoding('UTF8')";
    let locale = host.sandbox.sql(locales).pop().expect("the system has a UTF-8 locale");
    host.sandbox.sql(format!("create database other template template0 locale '{locale}'").leak());
    let url = host.sandbox.database_url().replace("/postgres?", "/other?");
    let seeder = Seeder::with(&sandbox, &Settings { database_url: Some(url.clone()), ..Settings::default() });
    check_searches(&Market { server: sandbox.serve_with(&["--database-url", &url]), seeder, sandbox });
}

#[test]
fn no_query_makes_the_server_fail() {
    let market = Market::new();
    market.add(filing(1, 2020).saying(&TEXTS), TEXTS.len());
    for piece in "-|!|(|-(|(a or |)|\"|'|\\|%L|%|<->|:*|not |a-|a/|the |labour-|.|½|水|\u{1}".split('|') {
        let run = piece.repeat(490 / piece.chars().count());
        for query in [format!("{run} wind"), format!("wind {run}")] {
            let reply = ask(&market, &query);
            assert_eq!(reply.status, 200, "{piece}: {}", reply.text);
        }
    }
    assert_eq!(found(&market, &format!("solar {}coal", "-".repeat(40))), "5 solar");
    ask(&market, "- ( \"\" ) or").assert_problem(400, "no word");
}
