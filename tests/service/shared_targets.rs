//! What three airlines and Alphabet pledged, and how it changed, in their real filings.

use std::fs::File;

use serde_json::{Value, json};

use crate::harness::{Sandbox, pluck};
use crate::shared::FILINGS;

/// Imports only those years of the company's series.
fn targets(ticker: &str, years: &[i32]) -> Vec<Value> {
    let sandbox = Sandbox::new();
    let archive = zstd::Decoder::new(File::open(format!("{FILINGS}/series.tar.zst")).unwrap()).unwrap();
    for mut entry in tar::Archive::new(archive).entries().unwrap().map(Result::unwrap) {
        if years.iter().any(|year| entry.path().unwrap().ends_with(format!("{ticker}-10k-{year}.htm"))) {
            entry.unpack_in(sandbox.path("")).unwrap();
        }
    }
    let server = sandbox.serve();
    sandbox.ok(&["import", "series", "--manifest", &format!("{FILINGS}/manifest.csv")]);
    serde_json::from_value(server.json(&format!("/companies/{ticker}/targets"))["items"].take()).unwrap()
}

/// The years of the one target on that topic with that figure and deadline.
#[track_caller]
fn years<'a>(targets: &'a [Value], topic: &str, figure: Option<f64>, deadline: i32) -> &'a Value {
    let fits = |target: &&Value| {
        target["topic"] == topic && target["figure"]["value"].as_f64() == figure && target["deadline"] == deadline
    };
    let found: Vec<_> = targets.iter().filter(fits).collect();
    assert_eq!(found.len(), 1, "{targets:#?}");
    &found[0]["years"]
}

#[test]
#[ignore = "needs ../shared"]
fn delta_narrowed_its_net_zero_and_fell_silent_on_2035() {
    let targets = targets("dal", &[2022, 2023]);
    let change = &years(&targets, "net_zero", Some(0.0), 2050)[1]["changes"][0];
    assert_eq!([&change["term"], &change["direction"]], ["scope", "weaker"]);
    assert!(change["before"].as_str().unwrap().contains("value chain"));
    let interim = years(&targets, "emissions", Some(45.0), 2035);
    assert_eq!(pluck(interim, "/status"), json!(["stated", "not_restated"]));
    assert_eq!((&interim[0]["baseline"], &interim[1]["deadline_passed"]), (&json!(2019), &json!(false)));
    assert!(targets.iter().all(|target| !target["text"].as_str().unwrap().contains("industry")));
}

#[test]
#[ignore = "needs ../shared"]
fn southwest_stated_its_2050_and_2030_goals_in_2021_only() {
    let targets = targets("luv", &[2021, 2022, 2023]);
    for (topic, figure, deadline) in [("net_zero", 0.0, 2050), ("emissions", 20.0, 2030)] {
        let statuses = pluck(years(&targets, topic, Some(figure), deadline), "/status");
        assert_eq!(statuses, json!(["stated", "not_restated", "not_restated"]));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn alaskas_goal_became_an_aim_then_an_ambition_and_its_diversity_goals_went() {
    let targets = targets("alk", &[2021, 2022, 2023, 2024, 2025]);
    let net_zero = years(&targets, "net_zero", Some(0.0), 2040);
    let last = &net_zero[4];
    assert_eq!(
        [&last["changes"][0]["before"], &last["wording"], &last["retreat"]],
        ["aim", "ambition", "softer_wording"]
    );
    let statuses = pluck(years(&targets, "diversity", None, 2025), "/status");
    assert_eq!(statuses, json!(["stated", "restated", "restated", "not_restated", "not_restated"]));
}

#[test]
#[ignore = "needs ../shared"]
fn alphabet_fell_silent_on_net_zero_by_2030() {
    let targets = targets("googl", &[2024, 2025]);
    assert_eq!(pluck(years(&targets, "net_zero", Some(0.0), 2030), "/retreat"), json!([null, "no_longer_stated"]));
}
