//! Reported figures, read by the real tagger from made-up filings.

use serde_json::{Value, json};

use crate::harness::{Filing, Sandbox, Server, pluck};
use crate::shared::FILINGS;

const PLEDGE: &str =
    "We have committed to reduce our absolute Scope 1 and 2 emissions by 50% by 2030 from a 2020 baseline.";

/// `emissions` has scopes 1 and 2 of each year, in thousands of tonnes.
fn filing(cik: i64, year: i32, staff: &str, emissions: &[(i32, u32, u32)]) -> String {
    let row = |label: &str, cell: fn(&(i32, u32, u32)) -> String| {
        format!("<tr><td>{label}</td><td>{}</td></tr>", Vec::from_iter(emissions.iter().map(cell)).join("</td><td>"))
    };
    let rows = [
        row("", |one| one.0.to_string()),
        row("Scope 1", |one| one.1.to_string()),
        row("Scope 2 (market-based)", |one| one.2.to_string()),
    ];
    let table = format!(
        "</p><p>Our emissions, in thousands of metric tons of CO2e, were:</p><table>{}</table><p>",
        rows.concat()
    );
    let staff = format!("As of December 31, {year}, we had {staff} employees.");
    Filing::new(cik, &format!("{year}-12-31")).saying(&[PLEDGE, &staff, &table]).submission()
}

/// The first company restates its scope 1 of 2022.
fn market() -> (Sandbox, Server) {
    let sandbox = Sandbox::new();
    let server = sandbox.serve().loaded();
    for file in [
        filing(1, 2022, "1,210", &[(2020, 601, 399), (2022, 551, 351)]),
        filing(1, 2023, "1,320", &[(2022, 571, 351), (2023, 502, 298)]),
        filing(2, 2023, "48,000", &[(2022, 31, 12), (2023, 33, 11)]),
        filing(3, 2023, "95", &[(2022, 912, 77), (2023, 905, 71)]),
    ] {
        server.upload("", file);
    }
    (sandbox, server)
}

fn rows(items: &Value, fields: &[&str]) -> Value {
    let row = |item: &Value| Value::from_iter(fields.iter().map(|field| item.pointer(&format!("/{field}")).cloned()));
    items.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_series_uses_the_later_value_shows_the_earlier_and_sees_nothing_past_as_of() {
    let (_sandbox, server) = market();
    let series = |query: &str| {
        rows(
            &server.json(&format!("/companies/1/figures?metric=scope_1&{query}"))["items"],
            &["year", "value", "restates/0/value"],
        )
    };
    assert_eq!(series(""), json!([[2020, 601e3, null], [2022, 571e3, 551e3], [2023, 502e3, null]]));
    assert_eq!(series("as_of=2023-12-31"), json!([[2020, 601e3, null], [2022, 551e3, null]]));
    assert_eq!([series("year=2022"), series("restated=true")], [(); 2].map(|()| json!([[2022, 571e3, 551e3]])));

    let events = &server.json("/events?type=restated_figure")["items"];
    assert_eq!(
        rows(events, &["title", "before/0/year", "after/0/year"]),
        json!([["Figure restated: scope 1 for 2022, from 551000 to 571000 tCO2e", 2022, 2023]])
    );

    let staff = &server.json("/companies/1/figures?metric=employees&from=2023")["items"][0];
    let sentences = server.json(&format!("/filings/{}/sentences?all=true", staff["filing_id"]));
    assert_eq!(sentences["items"][staff["sentence_index"].as_u64().unwrap() as usize]["text"], staff["text"]);
    server.get("/figures?metric=water").assert_problem(400, "scope_1");
}

#[test]
fn the_list_the_screen_the_peers_and_the_exports_agree() {
    let (sandbox, server) = market();
    let page = server.json("/figures?metric=scope_1&year=2023&limit=2");
    assert_eq!((&page["total"], pluck(&page["items"], "/value")), (&json!(3), json!([502e3, 33e3])));
    let rest = server.json(&format!("/figures?metric=scope_1&year=2023&cursor={}", page["next"].as_str().unwrap()));
    assert_eq!(pluck(&rest["items"], "/value"), json!([905e3]));

    let screen = server.json("/screen?year=2023&sort=scope_1&min=employees:1000");
    assert_eq!(
        rows(&screen["items"], &["figures/scope_1", "change/figures/scope_1"]),
        json!([[502e3, -69e3], [33e3, null]])
    );
    let rank = &server.json("/companies/1/peers?year=2023")["years"][0]["figures"]["scope_1"];
    assert_eq!([&rank["value"], &rank["percentile"], &rank["n"]], [&json!(502e3), &json!(50.0), &json!(2)]);

    let column = |path: &str, name: &str| {
        let text = server.get(path).text;
        let table = sdglens::input::Table::parse(text.as_bytes(), &[name]).unwrap();
        Vec::from_iter(table.rows().map(|row| row.required::<f64>(name).unwrap()))
    };
    assert_eq!(column("/export/panel?from=2023", "scope_2_market"), [298e3, 11e3, 71e3]);
    assert_eq!(column("/export/figures?basis=market&from=2023", "value"), [298e3, 11e3, 71e3]);
    assert_eq!(sandbox.ok(&["export", "figures"]), server.get("/export/figures").text);
}

#[test]
fn a_pledge_stands_beside_its_figures_or_says_what_is_missing() {
    let (_sandbox, server) = market();
    let fields =
        ["missing", "baseline/value", "latest/year", "change", "path_change"].map(|field| format!("progress/{field}"));
    let progress = |path: &str| rows(&server.json(path)["items"], &fields.each_ref().map(String::as_str));
    assert_eq!(
        progress("/targets?companies=1,2"),
        json!([[null, 1e6, 2023, -20.0, -15.0], ["baseline_value", null, null, null, null]])
    );
    assert_eq!(progress("/companies/1/targets?as_of=2023-12-31"), json!([[null, 1e6, 2022, -9.8, -10.0]]));
    let sources = &server.json("/companies/1/targets")["items"][0]["progress"]["baseline"]["figures"];
    assert_eq!(
        rows(sources, &["metric", "printed", "document_year"]),
        json!([["scope_1", "601", 2022], ["scope_2", "399", 2022]])
    );
}

#[test]
fn classify_gives_figures_and_a_corrected_table_replaces_the_stored_ones() {
    let (_sandbox, server) = market();
    let corrected = filing(3, 2023, "95", &[(2022, 912, 77), (2023, 805, 71)]);
    let classified = server.post("/classify", &corrected).json();
    assert_eq!(
        rows(&classified["figures"], &["metric", "value", "unit", "year", "page"])[1],
        json!(["scope_1", 805e3, "tCO2e", 2023, null])
    );
    server.upload("replace=true", corrected);
    assert_eq!(server.json("/companies/3/figures?metric=scope_1&year=2023")["items"][0]["value"], 805e3);
}

#[test]
#[ignore = "needs ../shared"]
fn the_figures_of_the_shared_test_set_hold_their_accuracy() {
    let archives = ["series", "recent", "older", "../reports/pdf"].map(|name| format!("{FILINGS}/{name}.tar.zst"));
    let labels = format!("{FILINGS}/../labels/figures.csv");
    let arguments =
        [&["evaluate", &labels, "--format", "json", "--filings"][..], &archives.each_ref().map(String::as_str)]
            .concat();
    let measured: Value = serde_json::from_str(&Sandbox::new().ok(&arguments)).unwrap();
    for (format, precision, recall) in [("filings", 0.94, 0.85), ("pdf", 0.70, 0.49)] {
        let own = &measured["by_format"][format];
        assert!(
            own["precision"].as_f64() >= Some(precision) && own["recall"].as_f64() >= Some(recall),
            "{format}: {own}"
        );
    }
}
