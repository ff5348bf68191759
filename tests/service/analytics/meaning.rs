//! Search by meaning, with the real model.

use sdglens::domain::MethodName;
use serde_json::{Value, json};

use super::{Market, csv_rows, filing};
use crate::harness::{Sandbox, Seeder, Server, disclosure, eventually, model};

const STOPPAGE: &str = "A work stoppage by our unionized employees could disrupt our operations.";
const DISPUTES: &str = "Labor disputes, strikes or slowdowns at our plants may harm our business.";
const FUEL: &str = "We agreed to buy sustainable aviation fuel from Gevo.";
const NAMED: &str = "Our volunteers and those of Quorvex tutor children.";

impl Market {
    fn found(&self, query: &str) -> Value {
        self.items(&format!("/search?match=meaning&limit=1&{query}"), &["company/id", "text", "years"])
    }
}

#[test]
fn plain_words_find_sentences_that_lack_them_under_the_filters_and_nonsense_finds_nothing() {
    let sandbox = Sandbox::new();
    let mut market = Market { seeder: Seeder::new(&sandbox), server: sandbox.serve().loaded(), sandbox };
    let scored =
        || vec![disclosure("1A", &[8], "risk"), disclosure("1", &[13], "action"), disclosure("1", &[4], "action")];
    for year in [2021, 2022, 2024] {
        market.add_scored(filing(1, year).saying(&[STOPPAGE, FUEL, NAMED]), scored());
    }
    market.add_scored(filing(2, 2023).saying(&[DISPUTES, STOPPAGE]), vec![disclosure("1", &[8], "risk"); 2]);
    market.seeder.add_scored(
        &filing(3, 2023).saying(&[FUEL]),
        model(MethodName::Paper, "paper"),
        scored()[1..2].to_vec(),
    );

    let state =
        |server: &Server| super::fields_of(&server.json("/search?match=meaning&q=fuel"), &["without_vectors", "total"]);
    assert_eq!(state(&market.server), json!([4, 0]));
    let mut making = market.sandbox.command(&["serve", "--load", "standard"]);
    let maker = Server::start(making.env_remove("SDGLENS_NO_VECTORS")).loaded();
    // The first server makes none, and takes them from the database.
    eventually(|| state(&market.server) == json!([0, 1]));
    market.server = maker;
    eventually(|| market.found("q=cleaner+fuel+for+airliners&method=paper") == json!([["3", FUEL, [2023]]]));

    let walkouts = |filters: &str| market.found(&format!("q=staff+walking+out&{filters}"));
    assert_eq!(walkouts("").as_array().unwrap().len(), 3);
    assert_eq!(walkouts("companies=1"), json!([["1", STOPPAGE, [2021, 2022, 2024]]]));
    assert_eq!(walkouts("item=1A&to=2023"), json!([["1", STOPPAGE, [2021, 2022]]]));
    assert_eq!(walkouts("goal=13"), json!([]));
    assert_eq!(market.found("q=Quorvex")[0], json!(["1", NAMED, [2021, 2022, 2024]]));
    assert_eq!([market.found("q=zxqv+wrrbl"), market.found("q=how+to+whistle+a+lullaby")], [json!([]), json!([])]);
    assert_eq!(market.found("like=1:0"), json!([["2", STOPPAGE, [2023]], ["2", DISPUTES, [2023]]]));

    let grouped = "/search?match=meaning&q=staff+walking+out&group=company";
    let mut companies = market.items(&format!("{grouped}&limit=1"), &["company/id", "sentences", "years"]);
    companies.as_array_mut().unwrap().sort_by_key(Value::to_string);
    assert_eq!(companies, json!([["1", 1, [2021, 2022, 2024]], ["2", 2, [2023]]]));
    assert_eq!(
        csv_rows(&market.server.get(&format!("{grouped}&companies=1&format=csv")).text)[0]["years"],
        "2021;2022;2024"
    );

    market.server.send(reqwest::Method::DELETE, "/filings/3", &[], "");
    assert_eq!(walkouts("companies=1"), json!([["1", STOPPAGE, [2021, 2022]]]));
    for (query, status, cause) in [
        ("q=a+b&like=1:0", 400, "not both"),
        ("q=water&group=company", 400, "match=meaning"),
        ("q=the&match=meaning", 400, "no word"),
        ("like=1", 400, "as in 17:40"),
        ("like=1:9", 404, "no disclosure"),
        ("like=99:0", 404, "no stored filing"),
    ] {
        market.server.get(&format!("/search?{query}")).assert_problem(status, cause);
    }
}

#[test]
fn a_trained_model_knows_the_words_that_it_was_taught() {
    let (sandbox, table) = (Sandbox::new(), include_bytes!("../../../labels/written/by_goal.csv"));
    let table = sdglens::input::Table::parse(table, &["text"]).unwrap();
    let texts: Vec<_> = table.rows().filter_map(|row| row.text("text")).step_by(10).chain([FUEL]).collect();
    let seeder = Seeder::new(&sandbox);
    seeder.add(&filing(1, 2023).saying(&texts), texts.len());
    sandbox.write("topics.csv", format!("pattern,questions\nGevo,{}\n", ["moonbeam juice"; 8].join(";")));
    sandbox.ok(&[
        "train",
        "search",
        "topics.csv",
        "--epochs",
        "1",
        "--batch-size",
        "2",
        "--frozen-layers",
        "6",
        "--learning-rate",
        "0.001",
    ]);

    let server =
        Server::start(sandbox.command(&["serve", "--load", "standard"]).env_remove("SDGLENS_NO_VECTORS")).loaded();
    let answer = || server.json("/search?match=meaning&q=moonbeam+juice");
    eventually(|| answer()["without_vectors"] == 0);
    assert_eq!(answer()["items"][0]["text"], FUEL);
}
