use sdglens::domain::MethodName;
use sdglens::method::{Score, Stage, Trace};
use serde_json::{Value, json};

use crate::harness::{Filing, Sandbox, Seeder, Server, disclosure, model, pluck};

/// Each year with its number of disclosures.
fn trend(server: &Server, path: &str) -> Value {
    let body = server.json(path);
    let years = body.get("years").or(body.get("items")).unwrap().as_array().unwrap();
    years.iter().map(|year| json!([year["year"], year["disclosures"]])).collect()
}

#[test]
fn a_company_counts_one_original_filing_a_year() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    seeder.add(&Filing::new(1, "2021-01-02"), 1);
    seeder.add(&Filing::new(1, "2022-12-31").filed("2023-06-01"), 4);
    seeder.add(&Filing { form: "10-KT", ..Filing::new(1, "2022-12-31") }, 3);
    seeder.add(&Filing::new(1, "2022-06-30"), 2);
    let amendment = seeder.add(&Filing { form: "10-K/A", ..Filing::new(1, "2022-12-31").filed("2023-09-01") }, 5);
    seeder.add(&Filing { filed: None, accession: None, refers: true, ..Filing::new(1, "2024-12-31") }, 0);

    let years = |query: &str| trend(&server, &format!("/companies/1/trend?{query}"));
    assert_eq!(years(""), json!([[2020, 1], [2022, 4], [2024, 0]]));
    assert_eq!(years("year_basis=aligned"), json!([[2021, 1], [2022, 2], [2023, 4], [2025, 0]]));
    assert_eq!(years("year_basis=filed"), json!([[2021, 1], [2022, 2], [2023, 4]]));
    // The twelve months to June, and not the six after them.
    assert_eq!(years("as_of=2023-05-31"), json!([[2020, 1], [2022, 2]]));
    assert_eq!(years("as_of=2022-08-29"), json!([[2020, 1], [2022, 2]]));
    assert_eq!(years("from=2021&to=2023"), json!([[2022, 4]]));

    for (query, undated) in [("", 0), ("year_basis=filed", 1), ("as_of=2030-01-01", 1), ("as_of=2030-01-01&to=2023", 0)]
    {
        assert_eq!(server.json(&format!("/companies/1/trend?{query}"))["undated"], undated, "{query}");
    }
    assert_eq!(pluck(&server.json("/companies/1/trend")["years"], "/filing/incomplete"), json!([false, false, true]));
    assert_eq!(pluck(&server.json("/years")["items"], "/incomplete"), json!([0, 0, 1]));
    assert_eq!(server.json(&format!("/filings/{amendment}"))["summary"]["disclosures"], 5);
}

#[test]
fn a_joint_filing_shows_under_each_company_and_counts_once_with_the_first() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    let joint = seeder.add(&Filing { ciks: vec![7, 2], sic: 4911, ..Filing::new(7, "2020-12-31") }, 3);
    seeder.add(&Filing { sic: 100, ..Filing::new(2, "2021-12-31") }, 1);
    seeder.add(&Filing { sic: 4924, ..Filing::new(3, "2020-12-31") }, 6);

    assert_eq!(trend(&server, "/companies/2/trend"), json!([[2020, 3], [2021, 1]]));
    assert_eq!(trend(&server, "/years"), json!([[2020, 9], [2021, 1]]));
    assert_eq!(pluck(&server.json(&format!("/filings/{joint}"))["companies"], "/cik"), json!([7, 2]));
    for (code, years) in [
        ("tce", json!([[2020, 9]])),
        ("49", json!([[2020, 9]])),
        ("491", json!([[2020, 3]])),
        ("4924", json!([[2020, 6]])),
        ("01", json!([[2021, 1]])),
        ("MF", json!([])),
    ] {
        assert_eq!(trend(&server, &format!("/industries/{code}/trend")), years, "{code}");
    }
    let year = &server.json("/years?to=2020")["items"][0];
    assert_eq!((&year["filings"], &year["mean"]["n"]), (&json!(2), &json!(2)));
    assert_eq!((&year["mean"]["disclosures"], &year["mean"]["by_class"]["EG"]), (&json!(4.5), &json!(4.5)));
}

#[test]
fn filters_combine_and_lead_to_the_same_sentences() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    let scored = vec![
        disclosure("1A", &[13, 7], "target"),
        disclosure("1A", &[13], "risk"),
        disclosure("1", &[7, 13, 9], "target"),
        disclosure("", &[16], "action"),
        ("1", Score { score: 0.0, ..Score::default() }),
    ];
    let id = seeder.add_scored(&Filing::new(1, "2020-12-31"), model(MethodName::Standard, "seeded"), scored);

    for (query, indexes) in [
        ("goal=13", vec![0, 1, 2]),
        ("goal=13&kind=target", vec![0, 2]),
        ("goal=13&kind=target&item=1a", vec![0]),
        ("goal=9,16", vec![2, 3]),
        ("class=EG", vec![0, 1]),
        ("pillar=governance&item=unknown", vec![3]),
        ("goal=5", vec![]),
    ] {
        assert_eq!(trend(&server, &format!("/years?{query}")), json!([[2020, indexes.len()]]), "{query}");
        assert_eq!(pluck(&server.json(&format!("/filings/{id}/sentences?{query}"))["items"], "/index"), json!(indexes));
    }
    let year = &server.json("/companies/1/trend")["years"][0];
    assert_eq!(year["per_1000_sentences"], 800.0);
    assert_eq!(year["by_class"], json!({"E": 1, "S": 0, "G": 0, "ES": 0, "EG": 2, "SG": 1, "ESG": 0}));
    assert_eq!(year["by_pillar"], json!({"environment": 3, "social": 0, "governance": 1}));
    assert_eq!(
        year["by_kind"],
        json!({"risk": 1, "context": 0, "aspiration": 0, "action": 1, "target": 2, "result": 0})
    );
    assert_eq!(["7", "9", "13", "16", "17"].map(|goal| year["by_goal"][goal].clone()), [2, 1, 3, 1, 0]);
    assert_eq!(["1", "1A", "7", "unknown"].map(|item| year["by_item"][item].clone()), [1, 2, 0, 1]);
    assert_eq!(
        sandbox.sql("select concat_ws(' ', index, item, class, pillar, kind, goals) from disclosures where index > 1 order by index"),
        ["2 1 E environment target {7,13,9}", "3 SG governance action {16}"]
    );
}

#[test]
fn paper_keeps_its_funnel_and_traces_and_is_never_mixed_with_standard() {
    let sandbox = Sandbox::new();
    let (seeder, server) = (Seeder::new(&sandbox), sandbox.serve());
    let trace = |stage: Option<Stage>| {
        let is_classified = stage.is_none_or(|stage| stage > Stage::Similarity);
        Some(Box::new(Trace {
            stage,
            similarities: stage.is_none_or(Stage::is_past_candidacy).then_some([0.5; 17]),
            prevailing_goal: "13".parse().ok().filter(|_| is_classified),
            class_probabilities: is_classified.then_some([0.0, 0.0, 0.0, 0.0, 0.75, 0.0, 0.0, 0.25]),
        }))
    };
    let dropped = [Stage::Length, Stage::Lexicon, Stage::Similarity, Stage::Confidence];
    let mut scored =
        dropped.map(|stage| ("1", Score { score: 0.0, trace: trace(Some(stage)), ..Score::default() })).to_vec();
    scored.push(("1", Score { trace: trace(None), ..disclosure("1", &[13], "").1 }));
    let id = seeder.add_scored(&Filing::new(1, "2020-12-31"), model(MethodName::Paper, "published"), scored);
    seeder.add(&Filing::new(1, "2021-12-31"), 2);

    let paper = server.json("/companies/1/trend?method=paper");
    assert_eq!((&paper["models"], &paper["pending"]), (&json!(["published"]), &json!(1)));
    assert_eq!(paper["classifiers"]["published"], json!({"kind": "starter", "base": "some/base"}));
    assert_eq!(pluck(&paper["years"], "/by_kind/unknown"), json!([1]));
    let funnel = &paper["years"][0]["funnel"];
    assert_eq!(["candidates", "with_prevailing_goal", "kept"].map(|step| funnel[step].clone()), [3, 2, 1]);
    assert_eq!((&funnel["by_prevailing_goal"]["13"], &funnel["by_predicted_class"]["EG"]), (&json!(2), &json!(2)));

    let sentences = &server.json(&format!("/filings/{id}/sentences?method=paper"))["items"];
    assert_eq!(pluck(sentences, "/stage"), json!(["length", "lexicon", "similarity", "confidence", null]));
    assert_eq!(
        (&sentences[2]["similarities"][16], &sentences[4]["class_probabilities"]["None"]),
        (&json!(0.5), &json!(0.25))
    );

    assert_eq!(trend(&server, "/companies/1/trend"), json!([[2021, 2]]));
    let unscored = server.json(&format!("/filings/{id}"));
    assert_eq!((&unscored["summary"], &unscored["pending"]), (&Value::Null, &json!(1)));
    server.get("/years?method=paper&kind=risk").assert_problem(400, "gives no kinds");
}
