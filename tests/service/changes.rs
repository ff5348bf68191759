//! One company's changes and targets, on filings with scores of the tests' own choosing and the tagger's own targets.

use sdglens::domain::MethodName;
use sdglens::method::{MethodInfo, Score};
use serde_json::json;

use crate::harness::{Filing, Sandbox, Seeder, Server, disclosure, model, pluck};

const NET_ZERO: &str = "Our goal is to reach net zero emissions across our value chain by 2045.";
const NARROWER: &str = "Our goal is to reach net zero emissions across our operations by 2050.";
const WOMEN: &str = "We aim for women to hold 40% of senior roles by 2023.";
const HOTLINE: &str = "Staff can report misconduct through an anonymous hotline.";
const WELLS: &str = "We drilled village wells near two mines.";

/// Filings for 2021 to 2023, with the ids 1 to 3. Goal 0 stands for no disclosure.
fn serve(sandbox: &Sandbox, method: MethodName) -> Server {
    let years: [(&str, &[(&str, u8)]); 3] = [
        ("2021-12-31", &[(NET_ZERO, 13), (WOMEN, 5), (HOTLINE, 16)]),
        ("2022-12-31", &[(HOTLINE, 16), (WOMEN, 5), (NET_ZERO, 0)]),
        ("2023-12-31", &[(NARROWER, 13), (HOTLINE, 0), (WELLS, 6)]),
    ];
    let seeder = Seeder::new(sandbox);
    let kind = if method == MethodName::Paper { "none" } else { "action" };
    for (period_end, sentences) in years {
        let score = |&(_, goal): &(&str, u8)| match goal {
            0 => ("1", Score { score: 0.4, ..Score::default() }),
            goal => disclosure("1", &[goal], kind),
        };
        let texts: Vec<_> = sentences.iter().map(|&(text, _)| text).collect();
        let filing = Filing::new(7, period_end).saying(&texts);
        let untagged = MethodInfo { tagger: None, ..model(method, "seeded") };
        seeder.add_scored(&filing, untagged, sentences.iter().map(score).collect());
    }
    sandbox.serve().loaded()
}

#[test]
fn changes_compare_the_latest_filing_with_the_one_before_or_a_chosen_year() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox, MethodName::Standard);
    let changes = server.json("/companies/7/changes");
    assert_eq!((&changes["year"], &changes["against"]["year"]), (&json!(2023), &json!(2022)));
    assert_eq!(changes["summary"], json!({"added": 1, "removed": 1, "reworded": 1, "unclear": 0, "unchanged": 1}));
    let items = &changes["items"];
    assert_eq!([&items[0]["after"]["text"], &items[1]["before"]["text"]], [WELLS, WOMEN]);
    assert_eq!(items[2]["numbers"], json!([{"before": "2045", "after": "2050", "rolled_forward": false}]));
    assert_eq!(items[2]["diff"][1], json!({"op": "delete", "text": "value chain"}));
    assert_eq!((&items[3]["after"]["text"], &items[3]["after"]["disclosure"]), (&json!(HOTLINE), &json!(false)));
    assert_eq!(server.json("/filings/3/changes"), changes);

    let statuses = |query: &str| pluck(&server.json(&format!("/companies/7/changes?{query}"))["items"], "/status");
    assert_eq!(statuses("year=2022"), json!(["unchanged", "unchanged", "unchanged"]));
    assert_eq!(statuses("as_of=2023-12-31"), statuses("year=2022"));
    assert_eq!(statuses("against=2021&goal=5,13"), json!(["removed", "reworded"]));
    assert_eq!(statuses("status=added,unchanged"), json!(["added", "unchanged"]));
    let cursor = server.json("/companies/7/changes?limit=3")["next"].as_str().unwrap().to_owned();
    assert_eq!(statuses(&format!("cursor={cursor}")), json!(["unchanged"]));
    let csv = server.get("/companies/7/changes?format=csv&status=added").text;
    let row = format!("added,false,,,,,,,,,,2,1,true,0.9,ES,environment,action,6,{WELLS},,,3,");
    assert!(csv.lines().nth(1).unwrap().starts_with(&row), "{csv}");
    let consecutive = |query: &str| server.json(&format!("/companies/7/changes?{query}"))["consecutive"].take();
    assert_eq!([consecutive("against=2022"), consecutive("against=2021")], [true, false]);
}

#[test]
fn changes_say_why_there_is_nothing_to_compare() {
    let sandbox = Sandbox::new();
    let server = serve(&sandbox, MethodName::Standard);
    let first = server.json("/companies/7/changes?year=2021");
    assert_eq!([&first["against"], &first["summary"], &first["items"]], [&json!(null), &json!(null), &json!([])]);
    assert!(first["reason"].as_str().unwrap().contains("no earlier filing"));
    server.get("/companies/7/changes?against=2019").assert_problem(404, "2021, 2022, 2023");
    server.get("/companies/7/changes?against=2023").assert_problem(400, "own year");
    server.get("/companies/7/changes?status=gone").assert_problem(400, "reworded");
    server.get("/filings/3/changes?method=paper").assert_problem(404, "has not been scored");
    server.get("/filings/3/changes?as_of=2023-12-31").assert_problem(404, "made by 2023-12-31");
}

#[test]
fn targets_are_followed_through_the_years_under_either_method() {
    for method in MethodName::ALL {
        let sandbox = Sandbox::new();
        let server = serve(&sandbox, method);
        let targets =
            |query: &str| server.json(&format!("/companies/7/targets?method={method}{query}"))["items"].take();
        let all = targets("");
        assert_eq!(pluck(&all, "/weakened"), json!([true, false]));
        assert_eq!(pluck(&all[0]["years"], "/status"), json!(["stated", "restated", "changed"]));
        let changes = &all[0]["years"][2]["changes"];
        assert_eq!(changes[0], json!({"term": "deadline", "before": "2045", "after": "2050", "direction": "weaker"}));
        assert_eq!([&changes[1]["term"], &changes[1]["direction"]], ["scope", "weaker"]);
        assert_eq!(all[1]["figure"], json!({"text": "40%", "value": 40.0, "unit": "percent"}));
        let last = &all[1]["years"][2];
        assert_eq!((&last["status"], &last["deadline_passed"]), (&json!("not_restated"), &json!(true)));

        assert_eq!(targets("&goal=13"), json!([all[0]]));
        assert_eq!((targets("&weakened=true"), targets("&status=not_restated")), (json!([all[0]]), json!([all[1]])));
        assert_eq!(pluck(&targets("&as_of=2023-12-31"), "/status"), json!(["restated", "restated"]));
        let csv = server.get(&format!("/companies/7/targets?method={method}&format=csv")).text;
        let row = "1,net_zero,2023,3,changed,deadline: 2045 -> 2050;scope: ";
        assert!(csv.lines().count() == 7 && csv.lines().nth(3).unwrap().starts_with(row), "{csv}");
    }
}
