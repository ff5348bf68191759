//! Named lists of companies.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Edgar, Filing, Reply, Sandbox, Seeder, Server, pluck};

fn put(server: &Server, name: &str, body: impl ToString) -> Reply {
    server.send(Method::PUT, &format!("/watchlists/{name}"), &[], body.to_string())
}

/// Companies 5, 6 and 7 have that many disclosures, and the tickers FIVE, SIX and SEVEN.
fn stocked() -> (Sandbox, Server) {
    let sandbox = Sandbox::new();
    let seeder = Seeder::new(&sandbox);
    for (cik, ticker) in [(5, "FIVE"), (6, "SIX"), (7, "SEVEN")] {
        seeder.add(&Filing { ticker: Some(ticker), ..Filing::new(cik, "2020-12-31") }, cik as usize);
    }
    let server = sandbox.serve();
    (sandbox, server)
}

fn ids(watchlist: &Value) -> Value {
    pluck(&watchlist["companies"], "/id")
}

#[test]
fn a_watchlist_keeps_what_it_cannot_match_and_narrows_every_analysis() {
    let (sandbox, server) = stocked();
    let saved = put(&server, "Mine", json!({"companies": ["seven", 5, "Example 5", "NINE"]}));
    assert_eq!((saved.status, ids(&saved.json())), (201, json!(["7", "5"])));
    assert_eq!(pluck(&saved.json()["unmatched"], "/given"), json!(["NINE"]));

    let total = |query: &str| server.json(&format!("/disclosures?{query}"))["total"].clone();
    assert_eq!([total("watchlist=mine"), total("watchlist=MINE&companies=5,6"), total("")], [12, 5, 18]);
    assert_eq!(server.json("/years?watchlist=mine")["unmatched"], 1);
    assert_eq!(pluck(&server.json("/compare?watchlist=mine")["companies"], "/company/id"), json!(["7", "5"]));
    assert_eq!(ids(&server.json("/companies/6/peers?watchlist=mine")["group"]), json!(["5", "7"]));
    let panel = sandbox.ok(&["export", "panel", "--watchlist", "mine"]);
    assert!(panel.lines().count() == 3 && panel.matches(",watchlist=mine,").count() == 2, "{panel}");

    Seeder::new(&sandbox).add(&Filing { ticker: Some("NINE"), ..Filing::new(9, "2020-12-31") }, 9);
    assert_eq!(total("watchlist=mine"), 21);
    assert_eq!(server.json("/watchlists")["items"], json!([{"name": "mine", "holdings": 4}]));
}

#[test]
fn a_watchlist_that_matches_nothing_is_not_the_whole_market() {
    let (_sandbox, server) = stocked();
    put(&server, "mine", "FIVE");
    let replaced = put(&server, "mine", "Symbol;Description\nSIX;Swiss Infrastructure AG\n");
    assert_eq!((replaced.status, ids(&replaced.json())), (200, json!([])));
    assert!(replaced.json()["unmatched"][0]["reason"].as_str().unwrap().contains("Example 6 Corp."));
    assert_eq!(server.json("/disclosures?watchlist=mine")["total"], 0);

    put(&server, "mine", "FIVE,100\nSIX,7").assert_type(422, "bad-table");
    assert_eq!(server.json("/watchlists/mine")["unmatched"][0]["given"], "SIX");
    assert_eq!(server.send(Method::DELETE, "/watchlists/mine", &[], "").status, 204);
    for path in ["/watchlists/mine", "/years?watchlist=mine"] {
        server.get(path).assert_type(404, "no-such-watchlist");
    }
    put(&server, "%00", "FIVE").assert_type(400, "bad-request");
}

#[test]
fn one_request_syncs_the_holdings_that_are_not_stored() {
    let (sandbox, edgar) = (Sandbox::new(), Edgar::start());
    let holder = |cik| {
        (
            format!("{cik}"),
            json!({"cik_str": cik, "ticker": format!("EX-{cik}"), "title": format!("EXAMPLE {cik} CORP")}),
        )
    };
    edgar.put("/files/company_tickers.json", Value::Object((5..=8).map(holder).collect()).to_string());
    (5..=8).for_each(|cik| edgar.publish(cik, &Filing::series(cik, 2020..=2020)));
    edgar.run(&sandbox, &["sync", "5"]).ok();
    let server = edgar.serve(&sandbox, &[]);
    put(&server, "mine", "ex.5, EX-6, Example 7, 8, NOPE");
    edgar.take_paths();

    let accepted = server.post("/watchlists/mine/sync", "").json();
    assert_eq!(accepted["warnings"], json!(["EDGAR has no one company for \"NOPE\""]));
    assert_eq!(server.ended(&format!("/jobs/{}", accepted["job"]))["status"], "done");
    assert_eq!(ids(&server.json("/watchlists/mine")), json!(["5", "6", "7", "8"]));
    assert!(!edgar.take_paths().contains(&Edgar::list_path(5)));
    assert_eq!(server.post("/watchlists/mine/sync", "").status, 200);
}
