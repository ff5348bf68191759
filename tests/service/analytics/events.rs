//! Events, over filings with pledges and themes of the test's own choosing.

use chrono::{Datelike, Utc};
use reqwest::Method;
use sdglens::domain::{MethodName, Theme};
use serde_json::{Value, json};

use super::news::{emissions, net_zero, women};
use super::{Market, filing, rows_of};
use crate::harness::{Filing, Sandbox, Seeder, eventually, model, on_theme, pluck};

const ON_DIVERSITY: [&str; 3] = [
    "We value a workforce of many backgrounds.",
    "Our <b>resource groups</b> welcome all & sundry.\u{1}",
    "Recruiters visit historically Black colleges.",
];
const ON_WATER: [&str; 3] =
    ["Cooling towers reuse their condensate.", "Each mill meters its intake.", "Droughts could idle two plants."];

impl Market {
    fn events(&self, query: &str) -> Value {
        self.items(&format!("/events?limit=2&{query}"), &["company/id", "year", "title"])
    }

    fn add_themes(&self, filing: Filing, themes: &[(Theme, &[&str])]) {
        let texts: Vec<_> = themes.iter().flat_map(|(_, texts)| *texts).copied().collect();
        let scored = themes.iter().flat_map(|&(theme, texts)| vec![on_theme(theme); texts.len()]);
        self.add_scored(filing.saying(&texts), scored.collect());
    }
}

#[test]
fn a_new_year_tells_its_targets_and_retreats_once_and_they_go_when_they_are_no_longer_true() {
    let market = Market::new();
    market.add_pledges(filing(1, 2022), &[emissions(50.0), women()]);
    assert_eq!(market.events(""), json!([]));
    market.add_pledges(filing(1, 2023), &[emissions(30.0), net_zero()]);
    let told = json!([
        ["1", 2023, "New target: Emissions: 100% by 2050"],
        ["1", 2023, "Target no longer stated: Women in senior management: 25% by 2028"],
        ["1", 2023, "Target lowered: Emissions: 50% by 2030"],
        ["1", 2023, "New 10-K for 2023"],
    ]);
    assert_eq!(market.events(""), told);
    assert_eq!(
        rows_of(&market.json("/events?type=retreat")["items"], &["retreat", "before/0/text", "after/0/text"]),
        json!([["no_longer_stated", women().text, null], ["lower_figure", emissions(50.0).text, emissions(30.0).text]])
    );

    // Old years, of this company and of another, and then a history derived anew.
    let latest = market.json("/events")["latest"].clone();
    market.add_pledges(filing(1, 2021), &[emissions(60.0), women()]);
    (2010..2013).for_each(|year| market.add_pledges(filing(2, year), &[emissions(f64::from(2060 - year))]));
    assert_eq!([market.events(&format!("since={latest}")), market.events("")], [json!([]), told.clone()]);

    // An earlier filing shows that the pledge was not new.
    market.add_pledges(filing(1, 2020), &[net_zero()]);
    assert_eq!(market.events("type=new_target"), json!([]));
    assert_eq!(market.server.send(Method::DELETE, "/filings/2", &[], "").status, 204);
    assert_eq!(market.events(""), json!([]));
}

#[test]
fn a_theme_needs_three_sentences_and_the_year_before_and_its_words_go_with_their_filing() {
    let market = Market::new();
    let diversity = |sentences| (Theme::Diversity, &ON_DIVERSITY[..sentences]);
    for (cik, year, sentences, on_water) in [(1, 2022, 3, 0), (2, 2022, 2, 1), (3, 2021, 3, 0)] {
        market.add_themes(filing(cik, year), &[diversity(sentences), (Theme::WaterUse, &ON_WATER[..on_water])]);
        market.add_themes(filing(cik, 2023), &[(Theme::WaterUse, &ON_WATER)]);
    }
    assert_eq!(
        market.events("type=theme_appeared,theme_vanished"),
        json!([
            ["1", 2023, "Theme vanished: Diversity (3 sentences)"],
            ["1", 2023, "Theme appeared: Water use (3 sentences)"]
        ])
    );
    assert_eq!(pluck(&market.json("/events?theme=diversity")["items"][0]["before"], "/text"), json!(ON_DIVERSITY));

    let reply = market.server.get("/events?format=atom&theme=diversity");
    let feed: atom_syndication::Feed = reply.text.parse().unwrap();
    assert!(
        reply.headers["content-type"].to_str().unwrap().starts_with("application/atom+xml")
            && !reply.text.contains('\u{1}')
    );
    assert_eq!(feed.entries[0].title.value, "Example 1 Corp.: Theme vanished: Diversity (3 sentences)");
    assert_eq!(feed.entries[0].links[0].href, format!("{}/#/companies/1/changes?year=2023", market.server.url));
    let html = feed.entries[0].content.as_ref().unwrap().value.as_ref().unwrap();
    assert!(html.contains("resource groups") && !html.contains("<b>"), "{html}");

    market.server.send(Method::DELETE, "/filings/1", &[], "");
    assert_eq!(market.events("companies=1"), json!([["1", 2023, "New 10-K for 2023"]]));
    market.server.get("/events?since=yesterday").assert_problem(400, "since: \"yesterday\" is not an event's id");
    assert_eq!(market.events("since=2000-01-01&industry=3221").as_array().unwrap().len(), 3);
    assert_eq!([market.events("since=2999-01-01"), market.events("document=report")], [json!([]), json!([])]);
}

#[test]
fn a_reader_that_polls_while_others_write_gets_each_event_once() {
    let market = Market::new();
    let (year, mut seen, mut since) = (Utc::now().year(), Vec::new(), json!(0));
    market.server.send(Method::PUT, "/watchlists/all", &[], json!({"companies": Vec::from_iter(1..=24)}).to_string());
    std::thread::scope(|scope| {
        let market = &market;
        let write = |first| scope.spawn(move || (first..first + 6).for_each(|cik| market.add(filing(cik, year), 1)));
        let writers = [1, 7, 13, 19].map(write);
        eventually(|| {
            let is_last = writers.iter().all(|writer| writer.is_finished());
            let page = market.json(&format!("/events?watchlist=all&since={since}"));
            seen.extend(
                page["items"].as_array().unwrap().iter().map(|event| event["company"]["cik"].as_i64().unwrap()),
            );
            since = page["latest"].clone();
            is_last
        });
    });
    seen.sort_unstable();
    assert_eq!(seen, Vec::from_iter(1..=24));
}

#[test]
fn a_token_opens_its_own_feed_and_nothing_else() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve_with(&["--api-key", "open-sesame"]));
    (1..=2).for_each(|cik| _ = seeder.add(&filing(cik, Utc::now().year()), 1));
    let listed =
        server.send(Method::GET, "/events?companies=1&type=filing&limit=5", &[("x-api-key", "open-sesame")], "");
    let feed = listed.json()["feed"].as_str().unwrap().to_owned();
    let token = feed.split_once("token=").unwrap().1;
    for own in [feed.clone(), format!("/events?token={token}&type=filing&limit=1&companies=%31&format=atom")] {
        assert_eq!(server.get(&own).text.parse::<atom_syndication::Feed>().unwrap().entries.len(), 1);
    }
    for other in [
        feed.replace("companies=1", "companies=2"),
        feed.replace("companies=1&", ""),
        feed.replace("format=atom", "format=json"),
        feed.replace("/events", "/disclosures"),
        format!("{feed}&document=report"),
        format!("{feed}0"),
    ] {
        server.get(&other).assert_problem(401, "API key");
    }
    eventually(|| server.log().contains("/disclosures"));
    assert!(!server.log().contains(token));
}

#[test]
fn one_import_of_many_years_and_scores_by_another_model_tell_nothing() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve().loaded());
    for filing in Filing::series(1, 2020..=2022) {
        sandbox.write(&format!("in/{}.txt", filing.period_end), filing.submission());
    }
    sandbox.ok(&["import", "in"]);
    assert_eq!(server.json("/events")["items"], json!([]));

    // These scores miss the pledge, which the real model then finds.
    let pledging = filing(1, 2023).saying(&[crate::harness::CLIMATE, "We aim to send zero waste to landfill by 2030."]);
    let id = seeder.add_scored(&pledging, model(MethodName::Standard, "seeded"), vec![on_theme(Theme::Emissions); 2]);
    let latest = server.json("/events")["latest"].clone();
    server.ended(&server.submit(&format!("/filings/{id}/score"), ""));
    assert_eq!(server.json("/targets?new=true")["items"][0]["topic"], "waste");
    assert_eq!(server.json(&format!("/events?since={latest}"))["items"], json!([]));
    assert_eq!(pluck(&server.json("/events")["items"], "/type"), json!(["filing"]));
}
